"""Between `Choices` and its rows and snapshots. The field names of `Choices` are therefore stored data."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from characters.games import Json
from characters.mastery.models import MasteryBuild, MasteryInvestment
from characters.models import Character
from rules.mastery.choices import Choices, Point

_CHOICES = TypeAdapter(Choices)


def to_json(choices: Choices) -> Json:
    data: Json = _CHOICES.dump_python(choices, mode="json", exclude_defaults=True)
    return data


def from_json(data: Json) -> Choices:
    return _CHOICES.validate_python(data)


def load(characters: Sequence[Character]) -> dict[int, Choices]:
    ledgers: dict[int, list[Point]] = {character.pk: [] for character in characters}
    points = MasteryInvestment.objects.filter(character__in=list(ledgers))
    for character_id, level, key in points.values_list("character", "level", "mastery"):
        ledgers[character_id].append((level, key))
    builds = MasteryBuild.objects.filter(pk__in=list(ledgers)).values_list(
        "pk", "class_key", "level", "details"
    )
    return {
        pk: replace(
            from_json({"class_key": class_key, "level": level, **details}), ledger=frozenset(ledgers[pk])
        )
        for pk, class_key, level, details in builds
    }


def save(character: Character, before: Choices | None, after: Choices) -> None:
    """Write only what differs."""
    build = replace(after, ledger=frozenset())
    if before is None or replace(before, ledger=frozenset()) != build:
        details = {key: value for key, value in to_json(build).items() if key not in ("class_key", "level")}
        row = MasteryBuild(character=character, class_key=after.class_key, level=after.level, details=details)
        row.save(force_insert=before is None)

    old = before.ledger if before else frozenset()
    removed: dict[int, list[str]] = {}
    for level, key in old - after.ledger:
        removed.setdefault(level, []).append(key)
    for level, keys in removed.items():
        MasteryInvestment.objects.filter(character=character, level=level, mastery__in=keys).delete()
    MasteryInvestment.objects.bulk_create(
        MasteryInvestment(character=character, level=level, mastery=key) for level, key in after.ledger - old
    )
