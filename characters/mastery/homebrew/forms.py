"""The forms for a campaign's own masteries, progressions and classes."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, ClassVar

from django import forms

from characters import limits
from rules.mastery.attributes import ATTRIBUTES
from rules.mastery.bundled import rulebook_from
from rules.mastery.homebrew import Entry, flaws, overlaid
from rules.mastery.kit import GRIPS
from rules.mastery.ranks import RANKS
from rules.mastery.rulebook import LAST_PRINTED_LEVEL, Kind, Pool, Rulebook
from rules.words import folded, new_key

RATE_ROWS = 6


def _menu(names: Iterable[tuple[str, str]], none: str = "", **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[*([("", none)] if none else []), *names], required=not none, **options)


def _ticks(names: Iterable[tuple[str, str]], **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        choices=list(names), required=False, widget=forms.CheckboxSelectMultiple, **options
    )


def _as_is(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


class EntryForm(forms.Form):
    """Once valid, `changed` is the campaign's rulebook with the entry in it."""

    part: ClassVar[str]
    name = forms.CharField(max_length=limits.HOMEBREW_NAME_LENGTH)

    def __init__(self, rulebook: Rulebook, entry: Entry | None, data: Any, like: Entry | None = None) -> None:
        """A new entry can start out `like` another."""
        shown = asdict(entry) if entry else asdict(like) | {"name": ""} if like else {}
        super().__init__(data, initial=shown)
        self.rulebook = self.changed = rulebook
        self.entry, self.entries = entry, getattr(rulebook, self.part)
        self.add_fields()

    def add_fields(self) -> None:
        raise NotImplementedError

    def values(self) -> dict[str, Any]:
        return dict(self.cleaned_data)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not any(letter.isalnum() for letter in name):
            raise forms.ValidationError("A name needs a letter or a digit.")
        if any(folded(each.name) == folded(name) and each != self.entry for each in self.entries.values()):
            raise forms.ValidationError("That name is in use.")
        return name

    def clean(self) -> None:
        if self.errors:
            return
        values = self.values()
        values["key"] = self.entry.key if self.entry else new_key(values["name"], self.entries)
        values["archived"] = bool(self.entry and self.entry.archived)
        made = rulebook_from(**{"masteries": [], "progressions": [], "classes": [], self.part: [values]})
        self.changed = overlaid(self.rulebook, made)
        for flaw in flaws(self.changed):
            self.add_error(None, flaw)


class MasteryForm(EntryForm):
    part = "masteries"

    def add_fields(self) -> None:
        kinds = [(kind.value, kind.label.capitalize()) for kind in Kind]
        hint = "An entropic form is open only to the classes that list it. The kind cannot change later."
        self.fields["kind"] = _menu(kinds, initial=Kind.SKILL, disabled=bool(self.entry), help_text=hint)
        if self.initial.get("kind") not in (Kind.WEAPON_TYPE, Kind.COMBAT_STYLE):
            self.fields["attribute"] = _menu(
                _as_is(ATTRIBUTES),
                "The casting attribute",
                label="Usual attribute",
                help_text="For a skill or form.",
                initial=next(iter(self.initial.get("attributes", ())), "" if self.entry else "Intelligence"),
            )

    def values(self) -> dict[str, Any]:
        values = super().values()
        first, others = values.pop("attribute", ""), self.initial.get("attributes", ())
        is_rolled = values["kind"] not in (Kind.WEAPON_TYPE, Kind.COMBAT_STYLE)
        return values | {"attributes": list(dict.fromkeys([first, *others])) if first and is_rolled else []}


class ProgressionForm(EntryForm):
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
        super().clean()

    def values(self) -> dict[str, Any]:
        rates = sorted([level, rate] for level, rate in self._rates() if level is not None)
        return {"name": self.cleaned_data["name"], "starting": self.cleaned_data["starting"], "rates": rates}


class ClassForm(EntryForm):
    part = "classes"

    def add_fields(self) -> None:
        def on_offer(entries: Mapping[str, Entry], *held: str) -> list[tuple[str, str]]:
            return [(key, each.name) for key, each in entries.items() if not each.archived or key in held]

        def masteries(kind: Kind, field: str) -> list[tuple[str, str]]:
            of_kind = {key: each for key, each in self.rulebook.masteries.items() if each.kind == kind}
            return on_offer(of_kind, *self.initial.get(field, ()))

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
                help_text="A class ability with its own DC.",
            ),
            "hallmark_attribute": _menu(_as_is(ATTRIBUTES), "None"),
            "barred_grips": _ticks(_as_is(GRIPS), label="Grips that it cannot wield"),
        }

    def values(self) -> dict[str, Any]:
        """A list that was left as it was keeps its order, so that the class still equals the official one."""
        values = super().values()
        for name, value in values.items():
            if isinstance(value, list):
                was = self.initial.get(name, ())
                values[name] = list(was if set(was) == set(value) else dict.fromkeys(value))
        return values
