"""Changing the creatures and encounters on a shelf. Whatever moves between shelves is copied."""

from django.db import transaction

from characters.core import limits
from characters.core.db.locks import Gone
from characters.core.db.rows import save_fields
from characters.core.games.values import Json
from characters.core.shelves import S, Shelf
from characters.models import Creature, Encounter, Group
from rules.problem import Refused


def _made(shelf: Shelf, model: type[S], request_id: str, **fields: object) -> S:
    """A request that comes again gets what it made the first time."""
    shelf.begin_change()
    if request_id and (found := shelf.rows(model).filter(request_id=request_id).first()):
        return found
    shelf.check_room(model)
    return model.objects.create(request_id=request_id, **shelf.fields, **fields)


@transaction.atomic
def remove(shelf: Shelf, model: type[S], slug: str) -> None:
    shelf.begin_change()
    shelf.rows(model).filter(slug=slug).delete()


# Creatures


@transaction.atomic
def add_creature(shelf: Shelf, name: str, stats: Json) -> Creature:
    """A creature that is on the shelf already, with the same figures, is not added again."""
    shelf.begin_change()
    same = (each for each in shelf.rows(Creature).filter(name=name) if each.stats == stats)
    return next(same, None) or _made(shelf, Creature, "", name=name, stats=stats)


@transaction.atomic
def change_creature(shelf: Shelf, slug: str, name: str, stats: Json) -> None:
    """The encounters on the same shelf follow, except where their copy has been adjusted."""
    shelf.begin_change()
    creature = shelf.one(Creature, slug)
    groups = Group.objects.filter(encounter__in=shelf.rows(Encounter), name=creature.name)
    following = [each.pk for each in groups if each.stats == creature.stats]
    Group.objects.filter(pk__in=following).update(name=name, stats=stats)
    save_fields(creature, name=name, stats=stats)


# Encounters


@transaction.atomic
def add_encounter(shelf: Shelf, name: str, request_id: str) -> Encounter:
    return _made(shelf, Encounter, request_id, name=name)


def contents(encounter: Encounter) -> tuple[str, list[Json]]:
    fields = ("name", "stats", "count", "play")
    return encounter.notes, [{key: getattr(each, key) for key in fields} for each in encounter.groups.all()]


@transaction.atomic
def copy(encounter: Encounter, shelf: Shelf) -> Encounter:
    """An encounter that is on the shelf already, with the same name and contents, is not added again."""
    shelf.begin_change()
    notes, groups = contents(encounter)
    for each in shelf.rows(Encounter).filter(name=encounter.name).prefetch_related("groups"):
        if contents(each) == (notes, groups):
            return each
    made = _made(shelf, Encounter, "", name=encounter.name, notes=notes)
    Group.objects.bulk_create(Group(encounter=made, **each) for each in groups)
    return made


@transaction.atomic
def add_group(shelf: Shelf, encounter_slug: str, name: str, stats: Json) -> None:
    """An encounter that has this creature already is left as it is, so a repeat does no harm."""
    shelf.begin_change()
    encounter = shelf.one(Encounter, encounter_slug)
    groups = encounter.groups.all()
    if any((each.name, each.stats) == (name, stats) for each in groups):
        return
    if len(groups) >= limits.GROUPS:
        raise Refused(f"An encounter can have at most {limits.GROUPS} sorts of creature.")
    encounter.groups.create(name=name, stats=stats)


@transaction.atomic
def replace_groups(shelf: Shelf, encounter_slug: str, name: str, groups: list[Json]) -> None:
    """`groups` are as in `contents`. An empty `name` leaves the encounter's as it is."""
    shelf.begin_change()
    encounter = shelf.one(Encounter, encounter_slug)
    if contents(encounter)[1] != groups:
        encounter.groups.all().delete()
        Group.objects.bulk_create(Group(encounter=encounter, **each) for each in groups)
    save_fields(encounter, name=name or encounter.name)


def group(shelf: Shelf, slug: str) -> Group:
    groups = Group.objects.filter(encounter__in=shelf.rows(Encounter)).select_related("encounter")
    if found := groups.filter(slug=slug).first():
        return found
    raise Gone("That creature has been taken out of the encounter.")


@transaction.atomic
def change_group(shelf: Shelf, slug: str, **fields: object) -> None:
    shelf.begin_change()
    save_fields(group(shelf, slug), **fields)


@transaction.atomic
def remove_group(shelf: Shelf, slug: str) -> None:
    shelf.begin_change()
    group(shelf, slug).delete()
