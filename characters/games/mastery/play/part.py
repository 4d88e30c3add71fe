"""Mastery's state of play, for the code that all games share."""

from collections.abc import Iterator

from characters.core.games.parts import Playing
from characters.core.games.values import Json
from characters.games.mastery.play import file_keys
from characters.games.mastery.play.storage import from_json, to_json
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import gauges
from rules.mastery.play.conditions import in_play


def in_brief(evaluation: Evaluation, stored: Json) -> Iterator[str]:
    play = from_json(stored)
    for name, gauge in gauges.all_of(evaluation, play).items():
        if gauge.lost:
            yield f"{name.title()} {gauge}"
    yield from map(str, play.conditions)
    if play.xp:
        yield f"{play.xp:,} XP"


PLAYING = Playing[Evaluation](
    read=file_keys.read,
    counts=("health_lost", "magan_spent", "armor_wear", "used", "xp", "purse"),
    applied=lambda evaluation, stored: in_play(evaluation, from_json(stored)),
    rested=lambda stored: to_json(from_json(stored).rested()),
    in_brief=in_brief,
)
