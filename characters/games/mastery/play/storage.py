"""Between `Play` and the JSON that a character holds, which is also what its file has."""

from pydantic import TypeAdapter

from characters.core.games.values import Json
from characters.games.mastery.state import MasteryState
from rules.mastery.play.state import Play

_PLAY = TypeAdapter(Play)


def to_json(play: Play) -> Json:
    data: Json = _PLAY.dump_python(play, mode="json", exclude_defaults=True)
    return data


def from_json(data: Json) -> Play:
    return _PLAY.validate_python(data)


def play_of(state: MasteryState) -> Play:
    return from_json(state.character.play)
