"""The last level, which is a house rule."""

from rules.mastery.rulebook import Rulebook
from rules.problem import Refused


def why_no_level(rulebook: Rulebook, level: int) -> str:
    """Why nothing can be gained or spent at that level, or "" when the level exists."""
    last = rulebook.house_rules.max_level
    return f"The last level is {last}" if level > last else ""


def require_level(rulebook: Rulebook, level: int) -> None:
    if reason := why_no_level(rulebook, level):
        raise Refused(f"{reason}.")
