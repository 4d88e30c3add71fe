"""Reading the game's data files."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

GAME_PAGES = (
    "https://github.com/DungeonBrewOfficial/DungeonBrew/blob/"
    "94198f78f0d302fb7ef05357932a51fe587c07dc/docs/mastery/"
)


@cache
def data_file(name: str) -> dict[str, Any]:
    data: dict[str, Any] = frozen(
        tomllib.loads((files("rules") / "data" / f"{name}.toml").read_text("utf-8"))
    )
    return data


def frozen(value: Any) -> Any:
    """With tuples for lists, as frozen dataclasses hold them."""
    if isinstance(value, dict):
        return {key: frozen(each) for key, each in value.items()}
    return tuple(map(frozen, value)) if isinstance(value, list) else value
