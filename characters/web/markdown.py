"""Notes and journal entries as HTML. Any HTML in them is shown as text, and they have no images."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

# The parser takes a step for each line and each punctuation mark. Prose of the greatest length needs far
# fewer than this. A text that needs more is shown unformatted, because it could keep the server busy.
MOST_STEPS = 20_000
# Without these rules, plain text stays as it was typed: an indented line is not code, "[Bob]: a friend" is
# not a hidden link definition, a line of dashes makes no heading, and "&lt;" is not "<".
_RULES_OFF = ["image", "code", "reference", "lheading", "entity"]
_LIST_SIGNS = {"-": "dashes", "+": "pluses"}  # "+ 2 Strength" must keep its sign.


class _TooComplexError(Exception):
    pass


def _count_a_step(state: StateBlock | StateInline, *_: object) -> bool:
    state.env["steps"] += 1
    if state.env["steps"] > MOST_STEPS:
        raise _TooComplexError
    return False


def _times_sign(state: StateInline, silent: bool) -> bool:
    """An asterisk inside a word, as in "2*d6", is a multiplication and starts no emphasis."""
    around = state.src[max(state.pos - 1, 0) : state.pos + 2]
    if not (len(around) == 3 and around[1] == "*" and around[::2].isalnum()):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://", "mailto:", "/"))


_parser = _Parser("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable(_RULES_OFF)
_parser.block.ruler.before("fence", "steps", _count_a_step, {"alt": ["paragraph", "blockquote", "list"]})
_parser.inline.ruler.before("text", "steps", _count_a_step)
_parser.inline.ruler.before("emphasis", "times_sign", _times_sign)


def _adjust(token: Token) -> None:
    if token.type in ("heading_open", "heading_close"):
        if token.nesting == 1:
            token.attrSet("class", token.tag)
        token.tag = "h4"  # A text sits under the page's own headings.
    elif token.type == "bullet_list_open" and token.markup in _LIST_SIGNS:
        token.attrSet("class", _LIST_SIGNS[token.markup])
    elif token.type == "list_item_open" and token.info:
        token.attrSet("value", token.info)  # A numbered line keeps the number that was typed.
    elif token.type == "link_open":
        token.attrSet("rel", "nofollow noopener noreferrer")
    for child in token.children or ():
        _adjust(child)


@lru_cache(maxsize=64)  # Each click on Play draws the notes again, and the longest take over 100 ms.
def markdown(text: str) -> Markup:
    try:
        tokens = _parser.parse(text, {"steps": 0})
    except _TooComplexError:
        return Markup('<p class="prose">{}</p>').format(text)
    for token in tokens:
        _adjust(token)
    return Markup(_parser.renderer.render(tokens, _parser.options, {}))


def beginning(text: str, characters: int = 300, lines: int = 5) -> str:
    """The whole of a short text, or the start of a long one with an ellipsis."""
    text = text.strip()
    start = "\n".join(text[:characters].split("\n")[:lines])
    if start == text:
        return text
    if len(start) == characters:
        start = start.rsplit(maxsplit=1)[0]
    return f"{start.rstrip()} …"
