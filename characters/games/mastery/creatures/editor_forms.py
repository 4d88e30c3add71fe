"""The fields of the creature editor: one form for the creature, and one for each attack and each trait."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from characters.web.fields import Checkboxes, OneLine, WholeNumber
from characters.web.notes_forms import NotesField
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.creatures import formulas
from rules.mastery.creatures.checking import HIGHEST_SCORE, LINE_LENGTH, NAME_LENGTH
from rules.mastery.creatures.creature import (
    HIGHEST_TIER,
    HIT_TYPES,
    KINDS,
    MOST_HEADS,
    NO_DEFENSE,
    PHASES,
    RANKS,
    SIZES,
)
from rules.mastery.creatures.rolls import typed_roll
from rules.mastery.dice.roll import LARGEST_NUMBER, RollKind
from rules.mastery.equipment.catalog import WEAPONS
from rules.problem import Refused
from rules.words import sentence

NONE = "none"  # In a menu whose empty choice means "worked out", this one means that there is none.
FORMS_OF_MAGIC = ("connected", "immune", "vulnerable")
_MOVES = dict(zip(formulas.MOVES, ("Walking", "Four legs", "Flying", "Swimming"), strict=True))


def _text(label: str, length: int = NAME_LENGTH, **options: Any) -> OneLine:
    # A validator, because `max_length` would have the browser cut pasted text without a word.
    return OneLine(label=label, required=False, validators=[MaxLengthValidator(length)], **options)


def _number(label: str, least: int = 0, most: int = LARGEST_NUMBER) -> WholeNumber:
    return WholeNumber(least, most, label=label)


def _choices(options: Iterable[str], empty: str | None = None) -> list[tuple[str, str]]:
    named = [(each, sentence(each)) for each in dict.fromkeys(options) if each]
    return named if empty is None else [("", empty), *named]


def _menu(label: str, options: Iterable[str], empty: str | None = None) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=_choices(options, empty))


class _Dice(OneLine):
    def __init__(self, label: str, *, of_a_head: bool = False) -> None:
        super().__init__(label=label, required=False, validators=[MaxLengthValidator(NAME_LENGTH)])
        self.widget.attrs |= {"autocapitalize": "none", "spellcheck": "false"}
        self.of_a_head = of_a_head

    def validate(self, value: str) -> None:
        if not value or len(value) > NAME_LENGTH:
            return
        try:
            pools = typed_roll(RollKind.TRIAL, value).pools
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        if self.of_a_head and [each.dice.number for each in pools] != [1]:
            raise forms.ValidationError("A minion rolls one die for each head, such as d2.")


class _DefenseWithAttack(_Dice):
    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return NO_DEFENSE if text.casefold() == NO_DEFENSE else text

    def validate(self, value: str) -> None:
        if value != NO_DEFENSE:
            super().validate(value)


class _Paragraph(NotesField):
    widget = forms.Textarea({"rows": 3})


class Part(forms.Form):
    use_required_attribute = False

    @property
    def typed(self) -> dict[str, Any]:
        """The fields that hold a valid value. An empty or a refused one is left out."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "", [])}

    def suggest(self, worked_out: Mapping[str, object]) -> None:
        """Shows in each field what it comes to if it is left empty."""
        for name, value in worked_out.items():
            field = self.fields[name]
            if isinstance(field, forms.ChoiceField):
                others = [each for each in field.widget.choices if each[0]]
                field.choices = [("", f"Auto: {value or 'none'}"), *others]
            else:
                field.widget.attrs["placeholder"] = str(value)


class CreatureForm(Part):
    def __init__(self, data: Mapping[str, Any], own_shield: str) -> None:
        super().__init__(data, auto_id="creature-%s")
        as_typed = bool(data.get("as_typed"))
        is_group = data.get("rank") == "Minion"
        tiers = map(str, range(1, HIGHEST_TIER + 1))
        magic = HIT_TYPES if as_typed else (NONE, *HIT_TYPES)
        self.fields = {
            "as_typed": forms.BooleanField(required=False, widget=forms.HiddenInput),
            "name": _text("Name"),
            "tier": _menu("Tier", tiers, "None" if as_typed else None),
            "rank": _menu("Rank", RANKS, "None" if as_typed else None),
            "kind": _menu("Kind", KINDS, "None"),
            "size": _menu("Size", SIZES),
            "element": _menu("Element", formulas.OPPOSITE_ELEMENTS),
            "moves": forms.ChoiceField(label="Built for", required=False, choices=_MOVES),
            "is_armored": forms.BooleanField(label="It wears armor", required=False),
            "health": _number("Heads", 1, MOST_HEADS) if is_group else _number("Health", 1),
            "defense": _Dice("Defense of a head" if is_group else "Defense", of_a_head=is_group),
            "never_defends": forms.BooleanField(label="It never defends", required=False),
            "trial": _Dice("Trial dice"),
            "dc": _number("DC"),
            "ap": _number("AP"),
            "speed": _number("Speed"),
            "fly": _number("Flying speed"),
            "swim": _number("Swimming speed"),
            "climbs": forms.BooleanField(label="It climbs", required=False),
            "phases": forms.MultipleChoiceField(
                label="It gets its AP anew in these phases",
                required=False,
                choices=_choices(PHASES),
                widget=Checkboxes,
            ),
            "senses": _text("Senses", LINE_LENGTH),
            "armor": _text("Armor’s name"),
            "durability": _number("Armor’s durability"),
            "shield": _menu("Shield", (*formulas.HELD_SHIELDS, own_shield), "None"),
            "shield_durability": _number("Shield’s durability"),
            "immune": _menu("Immune to", magic, "None"),
            "vulnerable": _menu("Weak against", magic, "None"),
            "connected": _menu("Connected form", magic, "None"),
            **{name: _number(name, 0, HIGHEST_SCORE) for name in ATTRIBUTES},
            **{name: _number(name) for name in HIT_TYPES},
        }

    def clean(self) -> None:
        typed = self.cleaned_data
        if "save" in self.data and typed.get("name") == "":
            self.add_error("name", "Give it a name.")
        empty = [name for name in ATTRIBUTES if name in typed and typed[name] is None]
        if typed.get("as_typed") and len(empty) < len(ATTRIBUTES):
            for name in empty:
                self.add_error(name, "Fill in all eight attributes, or none.")


class AttackForm(Part):
    def __init__(self, data: Mapping[str, Any], prefix: str) -> None:
        super().__init__(data, prefix=prefix, auto_id="%s")
        is_group = data.get("rank") == "Minion"
        weapon, grip = data.get(f"{prefix}-weapon", ""), data.get(f"{prefix}-grip", "")
        if weapon in WEAPONS:
            grips = _choices(formulas.grips_of(weapon))
            # The grip that was sent may be that of the weapon that was chosen before.
            self.arms = formulas.Arms(weapon, grip if grip in dict(grips) else grips[0][0])
        else:
            self.arms = formulas.Arms("", grip[:NAME_LENGTH])
            grips = _choices((*formulas.STYLE_STEPS, self.arms.grip), "None")
        self.fields = {
            "as_typed": forms.BooleanField(required=False, widget=forms.HiddenInput),
            "arms": forms.CharField(required=False, widget=forms.HiddenInput),  # As they were last drawn.
            "weapon": _menu("Weapon", sorted(WEAPONS), "Natural"),
            "grip": _text("Grip", widget=forms.Select(choices=grips)),
            "name": _text("Name"),
            "dice": _Dice("Die of a head" if is_group else "Dice", of_a_head=is_group),
            "damage": _menu("Damage", HIT_TYPES, ""),
            "phase": _menu("Phase", PHASES, "Any"),
            "reach": _number("Reach in feet"),
            "range": _text("Range in feet"),
            "defense": _DefenseWithAttack("Defense, or “none”", of_a_head=is_group),
            "note": _text("Note", LINE_LENGTH),
        }


class TraitForm(Part):
    name = _text("Name")
    kind = _text("Kind", widget=forms.TextInput({"list": "trait-kinds"}))
    ap = _number("AP")
    line = _Paragraph(label="What it does", required=False, validators=[MaxLengthValidator(LINE_LENGTH)])

    def __init__(self, data: Mapping[str, Any], prefix: str) -> None:
        super().__init__(data, prefix=prefix, auto_id="%s")

    def clean(self) -> None:
        if "save" in self.data and self.cleaned_data.get("name") == "" and self.cleaned_data.get("line"):
            self.add_error("name", "Give the trait a name.")
