"""The forms for a campaign's own masteries, progressions and classes."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from django import forms

from characters.core import limits
from characters.core.games.parts import EditablePart
from characters.web.fields import Checkboxes, OneLine
from characters.web.homebrew_forms import EntryForm
from rules.homebrew import Entry
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.bundled import rulebook_from
from rules.mastery.equipment.catalog import ARMOR_WEIGHTS
from rules.mastery.equipment.grips import GRIPS, UNARMED
from rules.mastery.masteries.ranks import RANKS
from rules.mastery.rulebook import (
    LAST_PRINTED_LEVEL,
    MAGAN_BASES,
    VITALS,
    CharacterClass,
    Kind,
    Pool,
    Rulebook,
)

RATE_ROWS = 6


def _menu(names: Iterable[tuple[str, str]], none: str = "", **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[*([("", none)] if none else []), *names], required=not none, **options)


def _ticks(names: Iterable[tuple[str, str]], **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(choices=list(names), required=False, widget=Checkboxes, **options)


def _as_is(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def _vital(name: str, label: str, most: int) -> forms.IntegerField:
    usual = getattr(CharacterClass, name)
    return forms.IntegerField(label=label, min_value=0, max_value=most, initial=usual, required=False)


def _line() -> OneLine:
    return OneLine(
        label="What it does",
        max_length=limits.REASON_LENGTH,
        required=False,
        help_text="A sentence or two, which players see when they choose.",
    )


class _Form(EntryForm):
    part: ClassVar[str]
    rulebook: Rulebook

    def values(self) -> dict[str, Any]:
        return dict(self.cleaned_data)

    def build(self, key: str, archived: bool) -> Entry:
        values = self.values() | {"key": key, "archived": archived}
        made = rulebook_from(**{"masteries": [], "progressions": [], "classes": [], self.part: [values]})
        return getattr(made, self.part)[key]


class MasteryForm(_Form):
    part = "masteries"

    def add_fields(self) -> None:
        self.fields["line"] = _line()
        kinds = [(kind.value, kind.label.capitalize()) for kind in Kind]
        hint = "An entropic form is open only to the classes that list it. The kind cannot change later."
        self.fields["kind"] = _menu(kinds, initial=Kind.SKILL, disabled=bool(self.entry), help_text=hint)
        if self.initial.get("kind") not in (Kind.WEAPON_TYPE, Kind.COMBAT_STYLE):
            self.fields["attribute"] = _menu(
                _as_is(ATTRIBUTES),
                "Not set",
                label="Usual attribute",
                help_text="If not set, a form uses the casting attribute, and a skill Intelligence.",
                initial=next(iter(self.initial.get("attributes", ())), ""),
            )

    def values(self) -> dict[str, Any]:
        values = super().values()
        first = values.pop("attribute", "")
        had = self.initial.get("attributes", ())
        # Where the rules allow several, choosing among them keeps the rest. Any other choice replaces them.
        others = had if first in had else ()
        is_rolled = values["kind"] not in (Kind.WEAPON_TYPE, Kind.COMBAT_STYLE)
        if values["kind"] == Kind.SKILL:
            first = first or "Intelligence"
        return values | {"attributes": list(dict.fromkeys([first, *others])) if first and is_rolled else []}


class ProgressionForm(_Form):
    part = "progressions"

    def add_fields(self) -> None:
        points: dict[str, Any] = {"min_value": 0, "max_value": limits.POINTS_A_LEVEL}
        self.fields["starting"] = forms.IntegerField(label="Starting points", **points)
        rates = self.initial.get("rates") or [(2, 1)]
        for row in range(RATE_ROWS):
            level, rate = rates[row] if row < len(rates) else (None, None)
            self.fields[f"from{row}"] = forms.IntegerField(
                label="From level", min_value=2, max_value=LAST_PRINTED_LEVEL, required=False, initial=level
            )
            self.fields[f"rate{row}"] = forms.IntegerField(
                label="Points a level", required=False, initial=rate, **points
            )

    def _rates(self) -> list[tuple[Any, Any]]:
        return [
            (self.cleaned_data.get(f"from{row}"), self.cleaned_data.get(f"rate{row}"))
            for row in range(RATE_ROWS)
        ]

    def clean(self) -> None:
        for row, (level, rate) in enumerate(self._rates()):
            missing = f"from{row}" if level is None else f"rate{row}"
            if (level is None) != (rate is None) and missing not in self.errors:
                self.add_error(missing, "Fill in both, or neither.")

    def values(self) -> dict[str, Any]:
        rates = sorted([level, rate] for level, rate in self._rates() if level is not None)
        return {"name": self.cleaned_data["name"], "starting": self.cleaned_data["starting"], "rates": rates}


class ClassForm(_Form):
    part = "classes"

    def add_fields(self) -> None:
        def on_offer(entries: Mapping[str, Entry], *held: str) -> list[tuple[str, str]]:
            return [(key, each.name) for key, each in entries.items() if not each.archived or key in held]

        def masteries(kind: Kind, field: str) -> list[tuple[str, str]]:
            of_kind = {key: each for key, each in self.rulebook.masteries.items() if each.kind == kind}
            return on_offer(of_kind, *self.initial.get(field, ()))

        self.fields["line"] = _line()
        for pool in Pool:
            field = f"{pool}_progression"
            progressions = on_offer(self.rulebook.progressions, self.initial.get(field, ""))
            self.fields[field] = _menu(progressions, "None: casts no spells" if pool == Pool.SPELL else "")
        self.fields |= {
            "weapon_cap": _menu((rank.name, f"{rank.name} ({rank.points})") for rank in reversed(RANKS[1:])),
            "free_styles": forms.BooleanField(label="Free combat styles", required=False),
            "granted_skills": _ticks(masteries(Kind.SKILL, "granted_skills")),
            "barred_skills": _ticks(masteries(Kind.SKILL, "barred_skills")),
            "casting_attribute": _menu(_as_is(ATTRIBUTES), "None"),
            "entropic_forms": _ticks(
                masteries(Kind.ENTROPIC_FORM, "entropic_forms"), label="Entropic forms on offer"
            ),
            "entropic_count": forms.IntegerField(
                label="How many of them it has",
                min_value=0,
                initial=0,
                help_text="With fewer, the player chooses.",
            ),
            "hallmark": forms.CharField(
                max_length=limits.HOMEBREW_NAME_LENGTH,
                required=False,
                help_text="A class ability that grows with level.",
            ),
            "hallmark_attribute": _menu(_as_is(ATTRIBUTES), "None: it has no DC"),
            "barred_grips": _ticks(
                _as_is(name for name in GRIPS if name != UNARMED.name), label="Grips that it cannot wield"
            ),
            "health_per_3_levels": _vital(
                "health_per_3_levels", "Health every third level", limits.HEALTH_PER_3_LEVELS
            ),
            "magan_base": forms.ChoiceField(
                choices=[(key, text.capitalize()) for key, text in MAGAN_BASES.items()],
                label="The casting attribute adds to magan",
                initial=CharacterClass.magan_base,
                required=False,
            ),
            "xp_step": _vital("xp_step", "Experience from level 2 to 3", limits.XP_STEP),
            "heaviest_armor": forms.ChoiceField(
                choices=_as_is(ARMOR_WEIGHTS), initial=CharacterClass.heaviest_armor, required=False
            ),
            "shield": forms.BooleanField(
                label="May use a shield", initial=CharacterClass.shield, required=False
            ),
            "small": forms.BooleanField(label="Small: 1 less speed", required=False),
        }

    def values(self) -> dict[str, Any]:
        """A list that was left as it was keeps its order, so that the class still equals the official one."""
        values = super().values()
        for name in VITALS:
            if values[name] in ("", None):
                values[name] = self[name].initial
        for name, value in values.items():
            if isinstance(value, list):
                was = self.initial.get(name, ())
                values[name] = list(was if set(was) == set(value) else dict.fromkeys(value))
        return values


PARTS = {
    "classes": EditablePart(ClassForm, needed_by="class_key"),
    "masteries": EditablePart(MasteryForm),
    "progressions": EditablePart(ProgressionForm),
}
