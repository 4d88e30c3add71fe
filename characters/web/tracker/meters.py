"""What the party's page shows of a character in a game that has only the tracker."""

from characters.core.games.values import Json, Meter
from characters.core.playing import tracker

MOST_METERS = 2


def counter_meters(_: object, stored: Json) -> list[Meter]:
    """The first counters that have a maximum. Players keep their health in one."""
    counters = tracker.from_json(stored).counters
    return [Meter(each.name, each.value, each.most) for each in counters if each.most][:MOST_METERS]
