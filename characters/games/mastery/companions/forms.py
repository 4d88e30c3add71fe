"""What a player chooses about a companion."""

from typing import Any

from django import forms

from characters.core import limits
from characters.core.games.parts import FormData
from characters.core.games.values import Json
from characters.games.mastery.form_views import one_of
from characters.web.fields import OneLine, WholeNumber
from rules.mastery.companions.active import ActiveCompanion
from rules.mastery.companions.armor import wearable
from rules.mastery.companions.bonds import SPEED_BY_SIZE, WAYS_OF_MOVING, health_dice
from rules.mastery.equipment.catalog import DAMAGE_TYPES


class CompanionForm(forms.Form):
    """It has only the fields that apply to this companion."""

    name = OneLine(max_length=limits.PLAY_NAME_LENGTH, required=False, label="Its name")

    def __init__(self, active: ActiveCompanion, data: FormData = None) -> None:
        self.companion = companion = active.companion
        initial = {name: getattr(companion, name) for name in ("name", "size", "moves", "damage", "armor")}
        super().__init__(data, initial=initial, label_suffix="")
        self.fields["name"].widget.attrs |= {"placeholder": active.creature.name, "autocomplete": "off"}
        if active.bond and active.bond.is_shaped_by_player:
            self.fields["size"] = one_of(SPEED_BY_SIZE, label="Size")
            if not active.bond.is_humanoid:
                self.fields["moves"] = one_of(WAYS_OF_MOVING, label="How it moves")
            self.fields["damage"] = one_of(DAMAGE_TYPES, label="Its attack’s type of damage")
        if armors := wearable(active.unarmored, active.bond):
            choices = [("", "None"), *((name, name) for name in armors)]
            label = "Armor" if active.bond else "Barding, which is armor for an animal"
            self.fields["armor"] = forms.ChoiceField(choices=choices, required=False, label=label)
        if active.bond and not active.shares_health:
            for tier, dice in enumerate(health_dice(active.owner.choices.level), 1):
                field = WholeNumber(2, 2 * dice.sides, label=f"Health from {dice.short}")
                field.widget.attrs["placeholder"] = f"{dice.sides + 1}, the average"
                self.fields[f"health{tier}"] = field
                self.initial[f"health{tier}"] = companion.health_roll(tier) or None

    @property
    def chosen(self) -> Json:
        """The fields of the `Companion`."""
        found: dict[str, Any] = dict(self.cleaned_data)
        totals = [found.pop(name) or 0 for name in self.fields if name.startswith("health")]
        return found | {"health_rolls": self.companion.with_health_rolls(totals).health_rolls}
