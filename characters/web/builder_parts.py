"""The parts of a builder. A desktop shows them side by side, and a phone one at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest

from characters.core.games.values import Json

SUMMARY = "summary"


class Part(NamedTuple):
    id: str
    title: str
    badge: str = ""  # What is left to do in it, in a figure. Empty when nothing is.
    accent: str = ""
    done_sign: str = "✓"  # In the badge's place.


def summary_part(*, has_problems: bool) -> Part:
    return Part(SUMMARY, "Summary", "!" if has_problems else "", "bad", "≡")


def parts_context(request: HttpRequest, parts: Sequence[Part], level_url: str) -> Json:
    """The part in view is the one that was asked for, or else the first with something left to do."""
    asked = request.POST.get("part") or request.GET.get("part")
    waiting = [each for each in parts if each.badge and each.id != SUMMARY]
    named = next((each for each in parts if each.id == asked), None)
    in_view = named or next(iter(waiting), parts[-1])
    ahead = parts if in_view.id == SUMMARY else parts[parts.index(in_view) + 1 :]
    return {
        "parts": parts,
        "part": in_view.id,
        "next_part": next((each for each in ahead if each in waiting), None),
        "level_url": level_url,
        "here": f"{level_url}?part={named.id}" if named else level_url,
    }
