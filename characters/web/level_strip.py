"""The row of levels above a builder."""

from collections.abc import Mapping

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rules.problem import Mark

MARK_WORDS: dict[Mark, tuple[str, str]] = {
    "done": ("✓", "done"),
    "unspent": ("•", "has points to spend"),
    "faulty": ("!", "has a problem"),
    "planned": ("◇", "planned"),
    "unreached": ("", "not reached"),
}


def strip(base_url: str, marks: Mapping[int, Mark], in_view: int, current: int) -> SafeString:
    """The links to every level. Built here because every click redraws them."""
    links, base_url = [], escape(base_url)
    for level, mark in marks.items():
        sign, words = MARK_WORDS[mark]
        today, label = (" today", ", current level") if level == current else ("", "")
        viewed = ' aria-current="page"' if level == in_view else ""
        links.append(
            f'<a id="level-{level}" class="{mark}{today}" href="{base_url}{level}/" data-live{viewed} '
            f'aria-label="Level {level}, {words}{label}" data-sign="{sign}">{level}</a>'
        )
    return mark_safe("".join(links))
