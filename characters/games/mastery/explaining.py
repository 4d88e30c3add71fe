"""Shows a line so that each game word in it explains itself on a tap, as `ui.word` shows one word.

This is Python and not a macro, because a page of cards has hundreds of such words.
"""

import re
from collections.abc import Iterable
from urllib.parse import urlencode

from markupsafe import Markup, escape

from characters.core.addresses import address
from characters.games.mastery.glossary import GLOSSARY, SPELLINGS
from characters.web.element_ids import id_for
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.lines.lines import ability_line, mastery_line
from rules.mastery.picks.catalog import ABILITIES, CLASS_SOURCES


def _named() -> dict[str, str]:
    """The line of each mastery and ability that one line could name in another, without ambiguity."""
    found: dict[str, set[str]] = {}
    for ability in ABILITIES:
        found.setdefault(ability.name, set()).add(ability_line(ability))
    named = {name: lines.pop() for name, lines in found.items() if len(lines) == 1}
    named |= {each.name: mastery_line(each) for each in bundled_rulebook().masteries.values()}
    return {name: line for name, line in named.items() if name not in SPELLINGS and name not in CLASS_SOURCES}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _link_end(target: str, term: str, meaning: str) -> str:
    return f'{escape(target)}" data-term="{escape(term)}" data-meaning="{escape(meaning)}"'


_NAMED = _named()
# A name counts only inside a sentence, where its capital letter cannot belong to a verb such as "Push".
_WORDS = re.compile(rf"\b((?<=[a-z,] )(?=[A-Z])(?:{_any_of(_NAMED)})|{_any_of(SPELLINGS)})(?!\w)")
_LINK_ENDS = {
    spelling: _link_end(f"#word-{id_for(term)}", term, GLOSSARY[term]) for spelling, term in SPELLINGS.items()
} | {name: _link_end(f"?{urlencode({'search': name})}", name, line) for name, line in _NAMED.items()}


def explained(line: str) -> Markup:
    """Each word is linked the first time that it appears. Everything else is escaped."""
    rulebook = address("mastery:reference")
    seen = set()
    pieces = []
    for position, piece in enumerate(_WORDS.split(line)):
        link_end = _LINK_ENDS[piece] if position % 2 else None
        if link_end is None or link_end in seen:
            pieces.append(str(escape(piece)))
        else:
            seen.add(link_end)
            pieces.append(f'<a class="word" href="{rulebook}{link_end}>{escape(piece)}</a>')
    return Markup("".join(pieces))
