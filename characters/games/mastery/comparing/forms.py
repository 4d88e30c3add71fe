"""What Compare is asked. Whatever it cannot read falls back to the usual, so an old bookmark still works."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.http import urlencode

from characters.core import access
from characters.core.namesakes import tell_apart
from characters.games.mastery.odds.against import armed, foes_by_tier, remembered
from characters.games.mastery.state import MasteryState
from rules.mastery.equipment.attacks import weapon_name, wielded
from rules.mastery.equipment.catalog import ARMOR, SHIELDS, WEAPONS
from rules.mastery.equipment.fitting import fitted
from rules.mastery.equipment.grips import TWO_WEAPON
from rules.mastery.equipment.kit import Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.odds.builds import NOTHING, THE_SAME, equipped, in_one_hand, listed_weapon, usual_foe
from rules.words import a

SIDES = ("a", "b")
PARTS = {"weapon": "Weapon", "hand": "Other hand", "armor": "Armor"}
WITH_EQUIPMENT = "equipment"


def _pairs(names: list[str]) -> list[tuple[str, str]]:
    return [(each, each) for each in sorted(names)]


def _equipment_options(state: MasteryState) -> dict[str, list[Any]]:
    own = [(each.id, weapon_name(state.rulebook, each)) for each in wielded(state.evaluation)]
    one_handed = [name for name in WEAPONS if in_one_hand(listed_weapon(name), TWO_WEAPON)]
    shields = [name for name, each in SHIELDS.items() if each.defense]
    usual = ("", "As it is")
    return {
        "weapon": [usual, *([("Carried", own)] if own else []), ("Listed", _pairs(list(WEAPONS)))],
        "hand": [
            usual,
            (NOTHING, "Nothing"),
            ("A shield", _pairs(shields)),
            ("A second weapon", [(THE_SAME, "Its twin"), *_pairs(one_handed)]),
        ],
        "armor": [usual, (NOTHING, "None"), *_pairs(list(ARMOR))],
    }


class CompareForm(forms.Form):
    def __init__(self, request: HttpRequest, state: MasteryState) -> None:
        self.state = state
        usual = remembered(request, state.character.slug) or usual_foe(state.choices.level)
        asked = {"foe": usual} | request.GET.dict()
        super().__init__(asked)
        mine = access.owned(request.user).filter(deleted=None, game="mastery")
        tell_apart(characters := list(mine.order_by("name", "pk")))
        self.labels = {each.slug: each.label for each in characters}
        others = [each for each in characters if each.pk != state.character.pk]
        classes = [each for each in state.rulebook.classes_on_offer if each.key != state.choices.class_key]
        groups = {
            "Itself": [("", "Another level"), (WITH_EQUIPMENT, "Other gear")],
            "Another character": [(f"character:{each.slug}", each.label) for each in others],
            "In another class": [(f"class:{each.key}", f"As {a(each.name)}") for each in classes],
        }
        rivals = [(title, options) for title, options in groups.items() if options]
        levels = [(each, str(each)) for each in range(1, state.evaluation.last_level + 1)]
        now = ("", f"{state.choices.level} (now)")
        self.fields = {
            "foe": forms.ChoiceField(label="Against", choices=foes_by_tier()),
            "with": forms.ChoiceField(label="Compared with", choices=rivals),
            "level": forms.TypedChoiceField(label="At level", choices=[now, *levels], coerce=int),
            "other_level": forms.TypedChoiceField(
                label="At its level", choices=[("", "Usual"), *levels], coerce=int
            ),
        }
        self.basics = list(self.fields)
        for part, options in _equipment_options(state).items():
            for side, which in zip(SIDES, ("first", "second"), strict=True):
                menu = forms.Select({"aria-label": f"{PARTS[part]} of the {which} side"})
                self.fields[f"{part}_{side}"] = forms.ChoiceField(choices=options, widget=menu)
        for field in self.fields.values():
            field.required = False
        self.is_valid()
        self.data = self.asked = {name: value for name, value in self.cleaned_data.items() if value}
        self.asked.setdefault("foe", usual)
        self.errors.clear()

    @property
    def changes_equipment(self) -> bool:
        return any(f"{part}_{side}" in self.asked for part in PARTS for side in SIDES)

    def _weapon(self, evaluation: Evaluation, name: str) -> Weapon | None:
        return fitted(evaluation, WEAPONS[name]) if name in WEAPONS else self.state.choices.kit.weapon(name)

    def equip(self, evaluation: Evaluation, side: str) -> Evaluation:
        weapon, hand, armor = (self.asked.get(f"{part}_{side}", "") for part in PARTS)
        return equipped(armed(evaluation), self._weapon(evaluation, weapon), hand, armor)

    @property
    def shield_or_second_weapon(self) -> str:
        """The query that asks that question, or nothing for a class that uses no shield."""
        if not self.state.evaluation.character_class.shield:
            return ""
        query = {
            "foe": self.asked["foe"],
            "with": WITH_EQUIPMENT,
            "level": self.asked.get("level", ""),
            "hand_a": self.state.choices.kit.shield_name if self.state.evaluation.shield[0] else "Heater",
            "hand_b": THE_SAME,
        }
        held = wielded(armed(self.state.evaluation))
        if not (held and in_one_hand(held[0], TWO_WEAPON)):
            fitting = [name for name in WEAPONS if in_one_hand(listed_weapon(name), TWO_WEAPON)]
            best = max(fitting, key=lambda name: _promise(self.state.evaluation, name))
            query |= {"weapon_a": best, "weapon_b": best}
        return urlencode({name: value for name, value in query.items() if value})


def _promise(evaluation: Evaluation, name: str) -> tuple[int, bool]:
    """The best trained type, and in it a heavy weapon before a light one."""
    listed = WEAPONS[name]
    return len(evaluation.counted.get(listed.type, ())), "Light one-handed" not in listed.grips
