"""Comparing two descriptions of a character, in any game."""

from collections.abc import Iterator, Mapping

Difference = tuple[str, str]  # What changed, and how.


def changed_facts(
    before: Mapping[str, object], after: Mapping[str, object], missing: str = "none"
) -> Iterator[Difference]:
    for what in {**before, **after}:
        if before.get(what) != after.get(what):
            yield what, f"{before.get(what, missing)} → {after.get(what, missing)}"
