"""A player's two answers to a clash between their homebrew and the campaign's."""

from collections.abc import Sequence

from django.db import transaction

from characters.core.choices.operations import Notice, apply_to, what_broke
from characters.core.choices.state import load, state_of
from characters.core.db.locks import locked
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_character
from characters.core.questions import Question, ask
from characters.core.seating import own_homebrew, seats
from characters.models import Character
from rules.homebrew import without


@transaction.atomic
def keep_own(character: Character, clash: str) -> Sequence[Notice]:
    state = load(locked(character))
    held = own_homebrew.holdings(state)
    name = own_homebrew.holding(state, clash).own.name
    kept = [each.id for each in held if each.is_kept or each.id == clash]
    save_fields(seats.seat_of(state), kept_own=kept)
    bump_character(state.character)
    return [Notice(f"You keep your own {name}. The GM sees that, and can adopt it.")]


@transaction.atomic
def use_campaigns(character: Character, clash: str, agreed: str) -> Sequence[Notice]:
    state = load(locked(character))
    held = own_homebrew.holding(state, clash)
    own = held.own
    if not (own.rival and own.hides_rival):
        return apply_to(state, state.character.owner, lambda state: own_homebrew.switch(state, own)).notices
    # The two share a key, so no choice changes and there is no step to undo.
    lines = [f"Yours, {own.name}: {held.mine}", f"The campaign’s, {own.rival.name}: {held.theirs}"]
    ask(
        Question(f"Give up your own {own.name}?", "Use the campaign’s", lines, "This cannot be undone."),
        agreed,
    )
    seats.set_own_entries(state.character, without(state.own_entries, {(own.part, own.key)}))
    broken = what_broke(state, state_of(state.character, state.choices))
    return [Notice(f"{own.name} is now the campaign’s {own.rival.name}."), *broken]
