import re
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from characters.core import limits
from characters.core.games.values import Json
from characters.games.competencies.results import TRIALS
from characters.web.fields import OneLine, WholeNumber
from characters.web.homebrew_forms import EntryForm
from rules.competencies.evaluation import Evaluation
from rules.competencies.names import distinct, maneuver_named, near_miss
from rules.competencies.rulebook import (
    ABILITIES,
    COLUMN_NAMED,
    COLUMNS,
    GROUPS,
    LAST_LEVEL,
    Background,
    CharacterClass,
    Group,
    on_offer,
)
from rules.competencies.workings import Situation
from rules.words import count, listed, signed

POINTS = WholeNumber(0, limits.POINTS_IN_ONE_WEAPON)
BONUSES = dict.fromkeys(ABILITIES, WholeNumber(-limits.ABILITY_BONUS, limits.ABILITY_BONUS)) | {
    "Shield": WholeNumber(0, limits.ARMOR)
}
COLUMN_CHOICES = [(name, name) for name in COLUMN_NAMED]


def rate_of(group: Group) -> str:
    often = "a level" if group.levels == 1 else f"every {group.levels} levels"
    return f"{count(group.points, 'combat point')} {often}"


class WeaponList(forms.CharField):
    """Names with commas, semicolons or line ends between them."""

    def __init__(
        self, *, required: bool = False, help_text: str = "With commas between them.", **options: Any
    ) -> None:
        super().__init__(required=required, help_text=help_text, **options)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        parts = re.split(r"[,;\n，、،]", super().clean(value))
        if len(parts) > limits.WEAPONS:
            raise forms.ValidationError(f"List at most {limits.WEAPONS} weapons.")
        names = distinct(name for part in parts if (name := " ".join(part.replace("\u200b", "").split())))
        if self.required and not names:
            raise forms.ValidationError(self.error_messages["required"])
        for name in names:
            if len(name) > limits.HOMEBREW_NAME_LENGTH:
                raise forms.ValidationError(
                    f"A weapon’s name can have at most {limits.HOMEBREW_NAME_LENGTH} characters."
                )
            if maneuver := maneuver_named(name):
                raise forms.ValidationError(f"{maneuver} is a maneuver, which everyone has. It is no weapon.")
        return names


class AsksAboutTypos(forms.Form):
    """A near miss in `proficiencies` gets a question. Sending the same names again answers it."""

    asked = forms.CharField(required=False, widget=forms.HiddenInput)
    known: Sequence[str] = ()

    def clean(self) -> None:
        names = self.cleaned_data.get("proficiencies", ())
        answered = self.cleaned_data.pop("asked", "")
        fresh = [name for name in names if name not in self.initial.get("proficiencies", ())][:30]
        typos = [f"{near} by “{name}”" for name in fresh if (near := near_miss(name, self.known))]
        if typos and answered != ",".join(names):
            self.data = {**dict(self.data.items()), self.add_prefix("asked"): ",".join(names)}
            self.add_error("proficiencies", f"Did you mean {listed(typos)}? If not, press the button again.")


class AddWeaponsForm(AsksAboutTypos):
    proficiencies = WeaponList(required=True, error_messages={"required": "Type a weapon’s name first."})


class BackgroundForm(AsksAboutTypos):
    name = OneLine(label="Background name", max_length=limits.HOMEBREW_NAME_LENGTH)
    proficiencies = WeaponList(label="Weapons that it adds")


class ClassForm(forms.Form):
    name = OneLine(label="Class name", max_length=limits.HOMEBREW_NAME_LENGTH)
    group = forms.ChoiceField(choices=[(name, f"{name}: {rate_of(each)}") for name, each in GROUPS.items()])
    column = forms.ChoiceField(
        label="Attack Matrix column",
        choices=COLUMN_CHOICES,
        initial="Familiar",
        help_text="Where the weapons that it is proficient with start.",
    )


class CampaignClassForm(ClassForm, AsksAboutTypos, EntryForm):
    proficiencies = WeaponList(
        label="Its weapons", help_text="With commas between. If none, players enter their own."
    )

    def build(self, key: str, archived: bool) -> CharacterClass:
        return CharacterClass(key, archived=archived, **self.cleaned_data)


class CampaignBackgroundForm(BackgroundForm, EntryForm):
    def build(self, key: str, archived: bool) -> Background:
        return Background(key, archived=archived, **self.cleaned_data)


class NewCharacterForm(AsksAboutTypos):
    name = forms.CharField(
        label="Character name",
        max_length=limits.NAME_LENGTH,
        required=False,
        help_text="You can decide later.",
    )
    level = WholeNumber(1, LAST_LEVEL, label="Starting level", initial=1, required=True)
    proficiencies = WeaponList(
        label="Weapons that the class is proficient with",
        help_text="With commas between. The game publishes no lists, so ask your GM. You can add more later.",
    )
    hidden = forms.BooleanField(label="Hidden from players", required=False, initial=True)


class LevelForm(forms.Form):
    level = WholeNumber(1, LAST_LEVEL, required=True)
    plan_seen = forms.CharField(required=False)
    up = forms.BooleanField(required=False)


class SituationForm(forms.Form):
    """Only what one maneuver asks for. Its values are also the page's address."""

    hit_dice = WholeNumber(0, 99, label="Their level or Hit Dice")
    initiative = WholeNumber(-99, 99, label="Your Initiative")
    their_initiative = WholeNumber(-99, 99, label="Their Initiative")
    armor = WholeNumber(0, limits.ARMOR, label="Their points of armor")
    their_shield = WholeNumber(0, limits.ARMOR, label="Their shield")
    their_con = WholeNumber(-limits.ABILITY_BONUS, limits.ABILITY_BONUS, label="Their CON bonus")
    their_column = forms.ChoiceField(
        label="Their skill with their weapon", choices=[("", "Pick one"), *COLUMN_CHOICES], required=False
    )
    margin = WholeNumber(0, 99, label="How much you beat the target by")

    def __init__(self, evaluation: Evaluation, asks: Sequence[str], data: Mapping[str, str]) -> None:
        self.columns = {each.weapon.name: each.column for each in evaluation.best_weapons} | {"": COLUMNS[0]}
        weapon = data.get("column", next(iter(self.columns)))
        super().__init__({**data, "column": weapon})
        level = evaluation.choices.level
        options = [
            (name, f"{name or 'Any other'} ({signed(each.attack_bonus(level))})")
            for name, each in self.columns.items()
        ]
        self.fields["column"] = forms.ChoiceField(label="Your weapon", choices=options, required=False)
        most = self.columns.get(weapon, COLUMNS[0]).attack_bonus(level)
        self.fields["parried"] = WholeNumber(0, most, label="Points moved to AC")
        self.fields = {name: self.fields[name] for name in asks}

    @property
    def situation(self) -> Situation:
        data = self.cleaned_data
        columns: dict[str, Any] = {
            "column": self.columns[data.get("column", "")],
            "their_column": COLUMN_NAMED.get(data.get("their_column", "")),
        }
        return Situation(**data | columns)


class TrialForm(forms.Form):
    trial = forms.ChoiceField(label="Roll", choices=TRIALS.items())
    weapon = OneLine(
        label="Attack with",
        max_length=limits.HOMEBREW_NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": "Their best"}),
    )
    modifier = WholeNumber(-99, 99, label="Add to the d20")


def details_context(evaluation: Evaluation) -> Json:
    choices = evaluation.choices
    rulebook = evaluation.rulebook
    own = evaluation.character_class
    held = choices.backgrounds_in(rulebook)
    return {
        "own_class": own,
        "rate": rate_of(GROUPS[own.group]),
        "classes": [each for each in on_offer(rulebook.classes) if each != own],
        "class_form": ClassForm(
            initial={"name": own.name, "group": own.group, "column": own.column}, auto_id="class-%s"
        ),
        "levels": range(1, LAST_LEVEL + 1),
        "backgrounds": held,
        "backgrounds_on_offer": [each for each in on_offer(rulebook.backgrounds) if each not in held],
        "background_form": BackgroundForm(auto_id="background-%s"),
        "bonuses": {name: choices.abilities.get(name, 0) for name in ABILITIES} | {"Shield": choices.shield},
        "wrong": {},
    }
