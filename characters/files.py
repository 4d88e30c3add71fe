"""The character file: the keys that all games share. Each game reads and writes the rest."""

import json
from dataclasses import dataclass
from typing import IO, Any

from characters import limits
from characters.file_schema import Name, Notes, Part, Unreadable, fold_keys, parse, quoted, unknown_keys
from characters.games import GAMES, AnyGame, FileChoices, Json
from characters.house_rules import Value
from characters.state import AnyState
from rules.words import folded, listed

FORMAT = 1


class _Version(Part):
    format: int


class _Common(_Version):
    game: Name
    name: Name
    house_rules: dict[str, Any] = {}
    notes: Notes = ""
    private_notes: Notes = ""


@dataclass(frozen=True)
class CharacterFile:
    game: AnyGame
    name: str
    house_rules: dict[str, Value]
    notes: str
    private_notes: str
    content: FileChoices[Any, Any]
    warnings: list[str]

    def as_json(self) -> Json:
        optional = {"house_rules": self.house_rules, "notes": self.notes, "private_notes": self.private_notes}
        return {
            "format": FORMAT,
            "game": self.game.id,
            "name": self.name,
            **self.game.write_file(self.content.rulebook, self.content.choices),
            **{key: value for key, value in optional.items() if value},
        }


def read(file: IO[bytes]) -> CharacterFile:
    """Raises `Unreadable`. Needs no database."""
    data, left_out = _as_ours(_json_object(file))
    version = parse(_Version, data).format
    if version > FORMAT:
        raise Unreadable(
            f"The file is in format {version}, from a newer Pointwright. This one reads format {FORMAT}."
        )
    if version < 1:
        raise Unreadable(f"There is no format {version}. The first is format 1.")
    common = parse(_Common, data)
    game = GAMES.get(folded(common.game))
    if game is None:
        raise Unreadable(f"The game {quoted(common.game)} is unknown. Known: {listed(GAMES)}.")
    house_rules, warnings = _house_rules(game, common.house_rules)
    content = game.read_file(game.rulebook(None, house_rules), common.model_extra or {})
    warnings += [*left_out, *content.warnings]
    return CharacterFile(
        game, common.name, house_rules, common.notes, common.private_notes, content, warnings
    )


def write(state: AnyState, *, private: bool) -> Json:
    character, content = state.character, FileChoices(state.rulebook, state.choices)
    private_notes = character.private_notes if private else ""
    return CharacterFile(
        state.game, character.name, dict(state.house_rules), character.notes, private_notes, content, []
    ).as_json()


def _json_object(file: IO[bytes]) -> Json:
    content = file.read(limits.FILE_BYTES + 1)
    if len(content) > limits.FILE_BYTES:
        raise Unreadable(f"The file is over {limits.FILE_MEGABYTES} MB.")
    if not content.strip():
        raise Unreadable("The file is empty.")
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        raise Unreadable(
            "The file is not UTF-8 text. If it is a character file, save it as UTF-8."
        ) from error
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(
            f"The file is not valid JSON: {error.msg.removesuffix(' at')} at {place}."
        ) from error
    except RecursionError as error:
        raise Unreadable("The file is nested too deeply to be a character.") from error
    except ValueError as error:
        raise Unreadable("The file holds a number with too many digits.") from error
    if not isinstance(data, dict):
        raise Unreadable("The file must hold one character, as a JSON object in { }.")
    return data


def _as_ours(data: Json) -> tuple[Json, list[str]]:
    converted = (game.from_another_program(data) for game in GAMES.values() if "format" not in data)
    return next(filter(None, converted), (data, []))


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """JSON readers keep the last of two equal keys, which would drop a level's points in silence."""
    data: Json = {}
    for key, value in pairs:
        if key in data:
            raise Unreadable(f"The key {quoted(key)} is there twice.")
        data[key] = value
    return data


def _house_rules(game: AnyGame, given: Json) -> tuple[dict[str, Value], list[str]]:
    given = fold_keys(given)
    values: dict[str, Value] = {}
    for rule in game.house_rules:
        value = given.pop(rule.key, rule.default)
        if not rule.allows(value):
            raise Unreadable(f"The house rule “{rule.key}” must be {rule.expected}.")
        values = rule.set_in(values, value)
    return values, list(unknown_keys(list(given), [rule.key for rule in game.house_rules], "house_rules"))
