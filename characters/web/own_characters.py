"""How a game's views get at the user's characters of that game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from characters.core import access
from characters.core.choices.operations import Change, Outcome
from characters.core.choices.state import State, load
from characters.core.games.values import C, E, R
from characters.web import form_handling

# For a field that was refused, what was typed and why.
Wrong = dict[str, tuple[str, str]]


@dataclass(frozen=True)
class OwnCharacters(Generic[R, C, E]):
    game: str

    def load(self, request: HttpRequest, slug: str) -> State[R, C, E]:
        return load(access.own_character(request.user, slug, self.game))

    def perform(
        self,
        request: HttpRequest,
        slug: str,
        operation: Callable[[State[R, C, E]], Change[C]],
        *,
        once: bool = False,
        as_shown: bool = False,
    ) -> Outcome:
        if as_shown:
            operation = form_handling.as_shown(request, operation)
            once = True
        return form_handling.perform(request, slug, operation, game=self.game, once=once)

    def set_number(
        self,
        request: HttpRequest,
        slug: str,
        place: str,
        field: forms.IntegerField,
        operation: Callable[[State[R, C, E], int | None], Change[C]],
    ) -> tuple[State[R, C, E], Wrong]:
        """For a form whose one field, "value", saves itself. `place` is how its page knows that field."""
        typed = request.POST.get("value", "")[:40]
        try:
            number = field.clean(typed)
        except forms.ValidationError as error:
            state = self.load(request, slug)
            messages.error(request, "Not saved. See the message beside the field.")
            return state, {place: (typed, error.messages[0])}
        outcome = self.perform(request, slug, lambda state: operation(state, number))
        return outcome.state, {place: (typed, outcome.notices[0].text)} if outcome.refused else {}
