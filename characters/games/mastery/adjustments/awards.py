"""A GM's awards, which are adjustments that name their campaign."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from characters.core.games.parts import Awards
from characters.core.games.values import Award, Json
from characters.games.mastery.adjustments.forms import AdjustmentForm
from characters.games.mastery.adjustments.operations import with_adjustment
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.difference import describe_adjustment
from rules.mastery.rulebook import HIGHEST_LEVEL, Pool


def award_form(data: Mapping[str, Any] | None) -> forms.Form:
    """An adjustment without a level: each character gets it at their own."""
    form = AdjustmentForm(data, last_level=HIGHEST_LEVEL, initial={"pool": Pool.SKILL, "points": 1})
    del form.fields["level"]
    return form


def with_award(choices: Choices, values: Json, campaign: str, award_id: str) -> Choices:
    reason = " ".join(values["reason"].splitlines())
    award = Adjustment(choices.level, Pool(values["pool"]), values["points"], reason, campaign, award_id)
    return with_adjustment(choices, award)


def as_award(adjustment: Adjustment) -> Award:
    terms = (adjustment.award_id, adjustment.level, adjustment.pool, adjustment.points, adjustment.reason)
    return Award("|".join(map(str, terms)), describe_adjustment(adjustment), adjustment.awarded_in)


def without_award(choices: Choices, key: str) -> Choices:
    kept = list(choices.adjustments)
    if found := [each for each in kept if as_award(each).key == key]:
        kept.remove(found[0])
    return replace(choices, adjustments=tuple(kept))


AWARDS = Awards[Choices](
    held=lambda choices: [as_award(each) for each in choices.adjustments],
    form=award_form,
    given=with_award,
    without=without_award,
)
