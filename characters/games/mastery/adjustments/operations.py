"""Points beyond what a class earns. These operations are not idempotent, so each needs a request id."""

from dataclasses import replace

from characters.core import limits
from characters.core.choices.operations import Change
from characters.core.fingerprint import fingerprint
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
    old = adjustments[position]
    if new:
        # An edited award becomes the player's own. It keeps its id, so that its GM can still undo it.
        new = replace(new, award_id=old.award_id)
        if new == replace(old, awarded_in=""):
            new = old
    adjustments[position : position + 1] = [new] if new else []
    summary = f"Changed an adjustment to {described}" if new else f"Removed an adjustment: {described}"
    return Change(replace(state.choices, adjustments=tuple(adjustments)), summary)
