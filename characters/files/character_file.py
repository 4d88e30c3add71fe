"""The character file: the keys that all games share. Each game reads and writes the rest."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError

from characters.core import limits, portraits
from characters.core.choices.state import AnyState
from characters.core.games.house_rules import Value
from characters.core.games.looks import COLOURS, EMBLEMS, Identity
from characters.core.games.registry import GAMES, AnyGame
from characters.core.games.values import FileChoices, Json
from characters.files import pictures
from characters.files.decoding import decode, without_half_characters
from characters.files.schema import Concept, Name, Notes, Part, Unreadable, fold_keys, parse, unknown_keys
from rules.words import did_you_mean, folded, listed, matching, quoted

FORMAT = 1
_CONCEPT = TypeAdapter(Concept)


class _Version(Part):
    format: int


class _Common(_Version):
    game: Name
    name: Name
    house_rules: dict[str, Any] = {}
    notes: Notes = ""
    private_notes: Notes = ""
    # Earlier releases took any value under these keys, with a warning, so a wrong one is no error.
    emblem: Any = ""
    colour: Any = ""
    concept: Any = ""
    portrait: Any = ""


@dataclass(frozen=True)
class CharacterFile:
    game: AnyGame
    name: str
    house_rules: dict[str, Value]
    notes: str
    private_notes: str
    content: FileChoices[Any, Any]
    warnings: list[str]
    identity: Identity = field(default_factory=Identity)
    play: Json = field(default_factory=dict)
    portrait: bytes = b""

    def as_json(self) -> Json:
        optional = {
            "play": self.play,
            "house_rules": self.house_rules,
            "notes": self.notes,
            "private_notes": self.private_notes,
            "portrait": base64.b64encode(self.portrait).decode(),
        }
        return {
            "format": FORMAT,
            "game": self.game.id,
            "name": self.name,
            **{key: value for key, value in self.identity._asdict().items() if value},
            **self.game.files.write(self.content.rulebook, self.content.choices),
            **{key: value for key, value in optional.items() if value},
        }


def read(content: bytes, encoding: str = "") -> CharacterFile:
    """Raises `Unreadable`. Needs no database."""
    return from_json(*json_object(content, encoding))


def from_json(data: Json, earlier_warnings: Sequence[str] = ()) -> CharacterFile:
    if is_index(data):
        raise Unreadable(
            "This is the list of a download’s contents. Give it with its characters, or as a zip."
        )
    data, left_out = _as_ours(data)
    check_format(data)
    common = parse(_Common, data)
    game = game_named(common.game)
    house_rules, warnings = house_rules_in(game, common.house_rules)
    own_keys = dict(common.model_extra or {})
    play, not_played = game.playing.read(own_keys.pop("play", {})) if game.playing else ({}, [])
    chosen = game.files.read(game.rulebook(None, house_rules), own_keys)
    warnings += [*earlier_warnings, *left_out, *chosen.warnings, *not_played]
    identity = _identity(common, warnings)
    portrait = _portrait(common.portrait, warnings)
    return CharacterFile(
        game,
        common.name,
        house_rules,
        common.notes,
        common.private_notes,
        chosen,
        warnings,
        identity,
        play,
        portrait,
    )


def _identity(given: _Common, warnings: list[str]) -> Identity:
    found = {}
    for key, known in (("emblem", EMBLEMS), ("colour", COLOURS)):
        text = str(getattr(given, key) or "")
        found[key] = matching(text, known) or ""
        if text and not found[key]:
            warnings.append(
                f"The {key} {quoted(text)} is unknown and was left out.{did_you_mean(text[:100], known)}"
            )
    try:
        found["concept"] = _CONCEPT.validate_python(given.concept or "")
    except ValidationError:
        warnings.append(
            f"The concept was left out: it must be text of at most {limits.CONCEPT_LENGTH} characters."
        )
    return Identity(**found)


def _portrait(given: object, warnings: list[str]) -> bytes:
    if not given:
        return b""
    try:
        content = base64.b64decode("".join(str(given).split()), validate=True)
        return pictures.cleaned(content, limits.PORTRAIT_MEGAPIXELS_IN_A_FILE)
    except ValueError:
        warnings.append("The portrait was left out: it must be a picture in base64.")
    except Unreadable as error:
        warnings.append(f"The portrait was left out. {error}")
    return b""


def is_index(data: Json) -> bool:
    """Whether it is a zip's `pointwright.json`, under any name."""
    keys = set(map(folded, data))
    return "game" not in keys and bool(keys & {"campaigns", "deleted", "library"})


def check_format(data: Json) -> None:
    version = parse(_Version, data).format
    if version > FORMAT:
        raise Unreadable(
            f"The file is in format {str(version)[:20]}, from a newer Pointwright. "
            f"This one reads format {FORMAT}."
        )
    if version < 1:
        raise Unreadable(f"There is no format {str(version)[:20]}. The first is format 1.")


def game_named(name: str) -> AnyGame:
    if folded(name) not in GAMES:
        raise Unreadable(f"The game {quoted(name)} is unknown. Known: {listed(GAMES)}.")
    return GAMES[folded(name)]


def as_text(data: Json) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def write(state: AnyState, *, private: bool) -> Json:
    character = state.character
    content = FileChoices(state.portable_rulebook, state.choices)
    private_notes = character.private_notes if private else ""
    return CharacterFile(
        state.game,
        character.name,
        dict(state.house_rules),
        character.notes,
        private_notes,
        content,
        [],
        state.identity,
        character.play,
        portraits.picture_of(character),
    ).as_json()


def json_object(content: bytes, encoding: str = "") -> tuple[Json, list[str]]:
    """The file's data, and warnings about what was left out of its texts."""
    too_deep = Unreadable(f"The file is nested too deeply: the limit is {limits.NESTING} levels.")
    decoded = decode(content, encoding)
    try:
        data = json.loads(decoded.text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(
            f"The file is not valid JSON, so it is damaged or no character file. "
            f"{error.msg.removesuffix(' at')} at {place}."
        ) from error
    except RecursionError as error:
        raise too_deep from error
    except ValueError as error:
        raise Unreadable("The file holds a number with too many digits.") from error
    if not isinstance(data, dict):
        raise Unreadable("The file must hold one character, as a JSON object in { }.")
    layer: list[Any] = [data]
    for _ in range(limits.NESTING):
        inside = (value for each in layer for value in (each.values() if isinstance(each, dict) else each))
        layer = [value for value in inside if value and isinstance(value, dict | list)]
    if layer:
        raise too_deep
    warnings = [decoded.warning] if decoded.doubtful_word else []
    return without_half_characters(data, warnings), warnings


def _as_ours(data: Json) -> tuple[Json, list[str]]:
    readers = (game.files.from_another_program for game in GAMES.values() if "format" not in data)
    converted = (read(data) for read in readers if read)
    return next(filter(None, converted), (data, []))


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """JSON readers keep the last of two equal keys, which would drop a level's points in silence."""
    data: Json = {}
    for key, value in pairs:
        if key in data:
            raise Unreadable(f"The key {quoted(key)} is there twice.")
        data[key] = value
    return data


def house_rules_in(game: AnyGame, given: Json) -> tuple[dict[str, Value], list[str]]:
    given = fold_keys(given)
    values: dict[str, Value] = {}
    for rule in game.rules.house_rules:
        value = given.pop(rule.key, rule.default)
        if not rule.allows(value):
            raise Unreadable(f"The house rule “{rule.key}” must be {rule.expected}.")
        values = rule.set_in(values, value)
    return values, list(
        unknown_keys(list(given), [rule.key for rule in game.rules.house_rules], "house_rules")
    )
