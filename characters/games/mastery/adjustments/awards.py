"""A GM's awards, which are adjustments that name their campaign."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from characters.core import limits
from characters.core.games.parts import Awards
from characters.core.games.values import Award, Json
from characters.games.mastery.adjustments.forms import AdjustmentForm
from characters.games.mastery.adjustments.operations import with_adjustment
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.difference import describe_adjustment
from rules.mastery.picks.catalog import LISTS
from rules.mastery.picks.places import AWARDABLE
from rules.mastery.rulebook import HIGHEST_LEVEL, Pool
from rules.problem import Refused


def award_form(data: Mapping[str, Any] | None) -> forms.Form:
    """An adjustment without a level: each character gets it at their own."""
    form = AdjustmentForm(data, last_level=HIGHEST_LEVEL, initial={"pool": Pool.SKILL, "points": 1})
    del form.fields["level"]
    return form


class PickForm(forms.Form):
    prefix = "pick"
    extra_pick = forms.ChoiceField(
        label="From the list",
        choices=[(name, name) for name in sorted(AWARDABLE)],
        help_text="Each player then chooses one more from it, in Build.",
    )
    reason = forms.CharField(label="Why", max_length=limits.REASON_LENGTH, required=False)


def with_award(choices: Choices, values: Json, campaign: str, award_id: str) -> Choices:
    reason = " ".join(values["reason"].splitlines())
    if name := values.get("extra_pick"):
        if not LISTS[name].is_for(choices.class_key):
            raise Refused(f"Their class has no {name}.")
        award = Adjustment(choices.level, Pool.SKILL, 0, reason, campaign, award_id, name)
    else:
        award = Adjustment(choices.level, Pool(values["pool"]), values["points"], reason, campaign, award_id)
    return with_adjustment(choices, award)


def as_award(adjustment: Adjustment) -> Award:
    terms = (adjustment.award_id, adjustment.level, adjustment.pool, adjustment.points, adjustment.reason)
    key = "|".join(map(str, terms))
    if adjustment.extra_pick:
        key += f"|{adjustment.extra_pick}"
    return Award(key, describe_adjustment(adjustment), adjustment.awarded_in, adjustment.award_id)


def without_award(choices: Choices, key: str) -> Choices:
    kept = list(choices.adjustments)
    if found := [each for each in kept if as_award(each).key == key]:
        kept.remove(found[0])
    return replace(choices, adjustments=tuple(kept))


AWARDS = Awards[Choices](
    held=lambda choices: [as_award(each) for each in choices.adjustments],
    form=award_form,
    pick_form=PickForm,
    given=with_award,
    without=without_award,
)
