from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from characters.core import limits
from characters.games.mastery.classes.cards import POOL_TITLES
from characters.games.mastery.forms import level_field
from characters.web.fields import OneLine
from rules.mastery.choices import Choices
from rules.mastery.evaluation import evaluate
from rules.mastery.quick.concepts import Concept
from rules.mastery.rulebook import CharacterClass, Rulebook

_PLACES = ("First", "Second", "Third", "Fourth")


class QuickBuildForm(forms.Form):
    def __init__(
        self,
        data: Mapping[str, Any] | None,
        rulebook: Rulebook,
        character_class: CharacterClass,
        concept: Concept | None,
        can_hide: bool,
    ) -> None:
        super().__init__(data)
        levels = range(1, rulebook.house_rules.max_level + 1)
        menu = forms.Select(choices=[(each, each) for each in levels])
        self.fields["level"] = level_field(levels[-1], initial=1, widget=menu)
        unnamed = forms.TextInput({"placeholder": (concept or character_class).name})
        self.fields["name"] = OneLine(max_length=limits.NAME_LENGTH, required=False, widget=unnamed)
        if can_hide:
            self.fields["hidden"] = forms.BooleanField(
                label="Hidden from players", required=False, initial=True
            )

        with_every_form = replace(Choices(character_class.key), entropic_forms=character_class.entropic_forms)
        masteries = [each.mastery for each in evaluate(rulebook, with_every_form).standings(1)]
        on_offer = [each for each in masteries if not each.archived]
        groups = [
            (title, [(each.key, each.name) for each in on_offer if each.pool == pool])
            for pool, title in POOL_TITLES.items()
        ]
        # A campaign may have closed part of a concept to its class.
        usual = iter(
            key for key in (concept.focus if concept else ()) if key in {each.key for each in on_offer}
        )
        for place in _PLACES:
            self.fields[place.lower()] = forms.ChoiceField(
                label=place,
                choices=[("", "Anything"), *(group for group in groups if group[1])],
                initial=next(usual, ""),
                required=False,
            )

    @property
    def focus_fields(self) -> list[forms.BoundField]:
        return [self[place.lower()] for place in _PLACES]

    @property
    def focus(self) -> list[str]:
        return [key for place in _PLACES if (key := self.cleaned_data[place.lower()])]
