"""The controls that tune a roll. Their values are also the page's address, so it can be bookmarked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django import forms

from characters.web.fields import WholeNumber
from rules.mastery.combat.attacking import aiming_dc
from rules.mastery.dice.chart import chart_entry
from rules.mastery.dice.roll import LARGEST_NUMBER, Bonus, DicePool, Modifier, Roll, RollKind
from rules.mastery.dice.trials import TARGETS, miscast_dc
from rules.mastery.equipment.attacks import AIMING_TARGETS
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.play.catalog import CONDITIONS
from rules.mastery.rulebook import PRINTINGS
from rules.problem import Refused
from rules.words import matching

POOL_ROWS = 4
BONUS_ROWS = 8
MOST_EXTRA_DICE = 2


class _DiceField(forms.CharField):
    def clean(self, value: str) -> object:
        try:
            return chart_entry(value)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class _DifficultyField(forms.CharField):
    def clean(self, value: str) -> str:
        if name := matching(value, TARGETS[PRINTINGS[0]]):
            return name
        raise forms.ValidationError(f"There is no difficulty called “{value[:20]}”.")


_SIGNED = WholeNumber(-LARGEST_NUMBER, LARGEST_NUMBER)
_COST = WholeNumber(0, LARGEST_NUMBER)
_SWITCH = forms.BooleanField(required=False)
_DICE = _DiceField()
_EXTRA = WholeNumber(0, MOST_EXTRA_DICE)
_EXTRA.error_messages["max_value"] = f"A pool can have at most {MOST_EXTRA_DICE} extra dice."

# Not a Django form: that would copy all 50 fields at every toggle, and few of them are ever filled in.
FIELDS: dict[str, forms.Field] = {
    "kind": forms.ChoiceField(choices=[(each.value, each.value) for each in RollKind]),
    "printing": forms.ChoiceField(choices=[(each, each) for each in PRINTINGS]),
    **{f"pool{row}": _DICE for row in range(POOL_ROWS)},
    "two_handed": _SWITCH,
    **{modifier.value: _SWITCH for modifier in Modifier},
    **{f"replace{row}": _DICE for row in range(POOL_ROWS)},
    **{f"extra{row}": _EXTRA for row in range(POOL_ROWS)},
    **{f"source{row}": forms.CharField(max_length=60) for row in range(BONUS_ROWS)},
    **{f"bonus{row}": _SIGNED for row in range(BONUS_ROWS)},
    **{f"stacks{row}": _SWITCH for row in range(BONUS_ROWS)},
    "damage_type": forms.ChoiceField(choices=[(each, each) for each in DAMAGE_TYPES]),
    "difficulty": _DifficultyField(),
    "target": _COST,
    "cost": _COST,
    "cost_before": _COST,
    "dc_change": _SIGNED,
    "range": WholeNumber(1, len(AIMING_TARGETS)),
    "allies": WholeNumber(0, 8),
    "cover": WholeNumber(0, 2),
    "concealed": _SWITCH,
    "group": _SWITCH,
}


@dataclass(frozen=True)
class Tuning:
    typed: dict[str, str]
    values: dict[str, Any]
    errors: dict[str, str]

    @classmethod
    def read(cls, data: Mapping[str, object]) -> "Tuning":
        typed = {name: text for name in FIELDS if name in data and (text := str(data[name])).strip()}
        values = {}
        errors = {}
        for name, text in typed.items():
            try:
                values[name] = FIELDS[name].clean(text.replace("−", "-"))
            except forms.ValidationError as error:
                errors[name] = error.messages[0]
        return cls(typed, values, errors)

    def query(self, **more: object) -> str:
        return urlencode(more | {name: text[:100] for name, text in self.typed.items()})

    @property
    def bonus_rows(self) -> range:
        """Those in use, and an empty one."""
        used = [row for row in range(BONUS_ROWS) if {f"source{row}", f"bonus{row}"} & set(self.typed)]
        return range(min(BONUS_ROWS, max(used, default=-1) + 2))

    @property
    def _picked_rows(self) -> list[int]:
        return [row for row in range(POOL_ROWS) if f"pool{row}" in self.values]

    def by_row(self, base: Roll) -> dict[int, DicePool]:
        """A pool keeps its row when an earlier one is removed, and so keeps its own changes."""
        rows = self._picked_rows if len(self._picked_rows) == len(base.pools) else range(len(base.pools))
        return dict(zip(rows, base.pools, strict=True))

    def picked_pools(self, base: Roll) -> Roll:
        """For a roll whose pools are the player's to pick. Until they do, it has the base's."""
        picked = {row: self.values[f"pool{row}"] for row in self._picked_rows}
        labels = {row: pool.label for row, pool in enumerate(base.pools) if picked.get(row) == pool.dice}
        pools = [DicePool(dice, labels.get(row, "")) for row, dice in picked.items()] or list(base.pools)
        pools[-1] = pools[-1]._replace(two_handed=self.values.get("two_handed", False))
        return replace(base, pools=tuple(pools))

    @property
    def aiming_dc(self) -> int | None:
        """None until the player has said something about the shot."""
        value = self.values.get
        if not any(map(value, ("range", "allies", "cover", "concealed", "group"))):
            return None
        tiers = {"Cover": value("cover", 0), "Concealed": int(value("concealed", False))}
        effects = [CONDITIONS[name].tiers[tier - 1] for name, tier in tiers.items() if tier]
        return aiming_dc(value("range", 1), value("allies", 0), effects, is_group=value("group", False))

    def applied_to(self, base: Roll, printing: str, *, miscast: bool = False) -> Roll:
        value = self.values.get
        pools = tuple(
            pool._replace(replacement=value(f"replace{row}"), extra_dice=value(f"extra{row}", 0))
            for row, pool in self.by_row(base).items()
        )
        bonuses = tuple(
            Bonus(amount, value(f"source{row}", ""), value(f"stacks{row}", False))
            for row in range(BONUS_ROWS)
            if (amount := value(f"bonus{row}"))
        )
        named = TARGETS[printing].get(value("difficulty", "")) if base.kind == RollKind.TRIAL else None
        target = value("target", named)
        if miscast and "cost" in self.values:
            target = miscast_dc(self.values["cost"], value("cost_before", 0))
        modifiers = base.modifiers.union(modifier for modifier in Modifier if value(modifier))
        return replace(base, pools=pools, modifiers=modifiers, bonuses=base.bonuses + bonuses, target=target)
