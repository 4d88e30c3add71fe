"""The row of levels above a builder."""

from collections.abc import Mapping

from characters.web.rendering import cached_fragment
from rules.problem import Mark

_strip = cached_fragment("builder/strip.html", 64)


def strip(base_url: str, marks: Mapping[int, Mark], in_view: int, current: int) -> str:
    return _strip(base_url=base_url, marks=tuple(marks.items()), in_view=in_view, current=current)
