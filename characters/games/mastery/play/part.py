"""Mastery's state of play, for the code that all games share."""

from collections.abc import Iterator

from characters.core.games.parts import Playing
from characters.core.games.values import OWNED, Json
from characters.games.mastery.companions.layout import cards
from characters.games.mastery.pack import owned
from characters.games.mastery.play import file_keys
from characters.games.mastery.play.storage import from_json, to_json
from rules.mastery.companions.active import active_companions
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import gauges
from rules.mastery.play.conditions import in_play
from rules.mastery.trade import money


def in_brief(evaluation: Evaluation, stored: Json) -> Iterator[str]:
    play = from_json(stored)
    for name, gauge in gauges.all_of(evaluation, play).items():
        if gauge.lost:
            yield f"{name.title()} {gauge}"
    yield from map(str, play.conditions)
    yield from play.traumas
    for each in active_companions(evaluation, play):
        wounds = [f"health {each.health}"] if each.companion.health_lost else []
        if facts := [*wounds, *map(str, each.play.conditions)]:
            yield f"{each.name}: {', '.join(facts)}"


def belongings(stored: Json) -> Iterator[str]:
    play = from_json(stored)
    yield f"Experience: {play.xp:,}"
    yield f"Purse: {money.in_words(play.purse) or 'empty'}"


PLAYING = Playing[Evaluation](
    read=file_keys.read,
    part_of={"armor_wear": f"{OWNED}armor", "shield_wear": f"{OWNED}shield"},
    collections={
        **dict.fromkeys(["armor_wear", "shield_wear", "wards", "used", "purse"], ""),
        **dict.fromkeys(["conditions", "counters", "saved_rolls"], "name"),
        "bonuses": "source",
        "companions": "id",
        **owned.COLLECTIONS,
    },
    owned=lambda choices: owned.owned_json(choices.kit),
    with_owned=owned.with_owned,
    check_room=owned.check_room,
    applied=lambda evaluation, stored: in_play(evaluation, from_json(stored)),
    rested=lambda stored: to_json(from_json(stored).rested()),
    in_brief=in_brief,
    belongings=belongings,
    companions=cards,
)
