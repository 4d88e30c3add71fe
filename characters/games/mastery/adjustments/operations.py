"""Points beyond what a class earns. These operations are not idempotent, so each needs a request id."""

from dataclasses import replace

from characters.core import limits
from characters.core.fingerprint import fingerprint
from characters.core.operations import Change
from characters.games.mastery.state import MasteryState
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.difference import describe_adjustment
from rules.problem import Refused


def with_adjustment(choices: Choices, adjustment: Adjustment) -> Choices:
    if len(choices.adjustments) >= limits.ADJUSTMENTS:
        raise Refused(f"A character can have at most {limits.ADJUSTMENTS} adjustments.")
    return replace(choices, adjustments=(*choices.adjustments, adjustment))


def add_adjustment(state: MasteryState, adjustment: Adjustment) -> Change[Choices]:
    summary = f"Added an adjustment: {describe_adjustment(adjustment)}"
    return Change(with_adjustment(state.choices, adjustment), summary)


def replace_adjustment(state: MasteryState, seen: str, new: Adjustment | None) -> Change[Choices]:
    """Change or remove the adjustment with that fingerprint."""
    adjustments = list(state.choices.adjustments)
    position = next((index for index, each in enumerate(adjustments) if fingerprint(each) == seen), None)
    if position is None:
        raise Refused("That adjustment has been changed or removed meanwhile.")
    described = describe_adjustment(new or adjustments[position])
    if new and new == replace(adjustments[position], awarded_in="", award_id=""):
        new = adjustments[position]  # Saved as it was, a GM's award stays the GM's.
    adjustments[position : position + 1] = [new] if new else []
    summary = f"Changed an adjustment to {described}" if new else f"Removed an adjustment: {described}"
    return Change(replace(state.choices, adjustments=tuple(adjustments)), summary)
