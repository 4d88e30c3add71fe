"""Between `Choices` and its rows. The field names of `Choices` are therefore stored data."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from django.db.models import JSONField, Value
from django.db.models.functions import Cast
from pydantic import TypeAdapter

from characters.core.games.parts import Storage
from characters.games.mastery.models import MasteryBuild, MasteryInvestment
from characters.models import Character
from rules.mastery.choices import Choices, Point

_CHOICES = TypeAdapter(Choices)


def load(characters: Sequence[Character]) -> dict[int, Choices]:
    # One query reads both tables, because two could each see a different half of a change.
    ids = [character.pk for character in characters]
    builds = MasteryBuild.objects.filter(character__in=ids).values_list(
        "character", "level", "class_key", "details"
    )
    points = MasteryInvestment.objects.filter(character__in=ids).values_list(
        "character", "level", "mastery", Cast(Value(None), JSONField())
    )
    ledgers: dict[int, list[Point]] = {each: [] for each in ids}
    found = {}
    for character_id, level, key, details in builds.union(points, all=True):
        if details is None:
            ledgers[character_id].append((level, key))
        else:
            found[character_id] = _CHOICES.validate_python({"class_key": key, "level": level, **details})
    return {each: build.adding(ledgers[each]) for each, build in found.items()}


def save(character: Character, before: Choices | None, after: Choices) -> None:
    """Writes only the rows that differ."""
    build = replace(after, ledger=frozenset())
    if before is None or replace(before, ledger=frozenset()) != build:
        details = _CHOICES.dump_python(
            build, mode="json", exclude_defaults=True, exclude={"class_key", "level"}
        )
        MasteryBuild(
            character=character, class_key=after.class_key, level=after.level, details=details
        ).save()

    old = before.ledger if before else frozenset()
    points = MasteryInvestment.objects.filter(character=character)
    for level, removed in groupby(sorted(old - after.ledger), itemgetter(0)):
        points.filter(level=level, mastery__in=[key for _, key in removed]).delete()
    MasteryInvestment.objects.bulk_create(
        MasteryInvestment(character=character, level=level, mastery=key) for level, key in after.ledger - old
    )


STORAGE = Storage[Choices](load=load, save=save, shape=_CHOICES)
