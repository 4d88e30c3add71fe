"""What each player still has to do, as text for the group's chat."""

import re
from collections.abc import Callable, Iterator, Sequence

from characters.campaigns.review import Status
from characters.campaigns.roster import Row

MOST_LINES = 3
_JOINER = "\u2060"


def harmless(text: str) -> str:
    """An unseen character after each sign keeps a chat from reading a mention or a channel into a name."""
    return re.sub(r"[@#<!]", lambda sign: sign[0] + _JOINER, " ".join(text.split()))


def _todos(row: Row) -> list[str]:
    asked = ["The GM asks for changes."] if row.review.status == Status.ASKED else []
    problems = dict.fromkeys(each.message for each in row.state.evaluation.problems)
    return [*asked, *problems, *row.state.summary.todos]


def _lines(party: Sequence[Row], absolute: Callable[[str], str]) -> Iterator[str]:
    for row in party:
        if todos := _todos(row):
            yield ""
            yield harmless(f"{row.player} ({row.character.label}):")
            yield from (f"- {harmless(each)}" for each in todos[:MOST_LINES])
            if len(todos) > MOST_LINES:
                yield f"- And {len(todos) - MOST_LINES} more."
            yield absolute(row.state.game.pages.tabs(row.character)[1].url)


def for_the_group(campaign: str, party: Sequence[Row], absolute: Callable[[str], str]) -> str:
    """Empty when nobody has anything to do."""
    lines = list(_lines(party, absolute))
    return "\n".join([harmless(f"Before the next session of {campaign}:"), *lines]) if lines else ""
