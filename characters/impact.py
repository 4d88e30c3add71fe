"""Whose characters a change to a campaign's rules would break. The GM sees it before it is saved."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest

from characters import access
from characters.fingerprint import fingerprint
from characters.models import Membership
from characters.state import AnyState, load_all


class Impact(NamedTuple):
    broken: list[tuple[str, list[str]]]  # a character's name, and what would be wrong with it

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.broken)

    def is_accepted(self, request: HttpRequest) -> bool:
        """Nothing breaks, or the GM has been shown exactly this."""
        return not self.broken or request.POST.get("impact_seen") == self.fingerprint


def impact_of(gm: Membership, changed: Callable[[AnyState], AnyState]) -> Impact:
    broken = []
    for state in load_all(access.roster(gm)):
        after = changed(state)
        messages = [
            f"In the plan: {fault.message}" if fault in after.evaluation.plan_problems else fault.message
            for fault in after.new_faults(state)
        ]
        if messages:
            broken.append((state.character.name, list(dict.fromkeys(messages))))
    return Impact(broken)
