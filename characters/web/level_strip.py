"""The row of levels above a builder."""

from collections.abc import Mapping

from characters.web.rendering import cached_fragment
from rules.problem import Mark

RUN = 10
_run = cached_fragment("builder/strip.html", 128)


def strip(base_url: str, marks: Mapping[int, Mark], in_view: int, current: int) -> list[str]:
    """In runs of levels, so that a click sends only the run whose marks it changes."""
    levels = tuple(marks.items())
    return [
        _run(base_url=base_url, marks=levels[start : start + RUN], in_view=in_view, current=current)
        for start in range(0, len(levels), RUN)
    ]
