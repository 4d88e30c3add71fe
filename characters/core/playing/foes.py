"""The creatures on a campaign's Table, which are its GMs' to change. The campaign's lock covers them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count

from django.db import transaction

from characters.core import access, limits, quotas
from characters.core.db.locks import Gone, lock_campaign
from characters.core.db.rows import save_fields
from characters.core.db.versions import bump_campaign, bump_fight
from characters.core.playing.play import outward
from characters.core.questions import Question, ask
from characters.models import Campaign, Encounter, FightEntry, Foe, Group, LoggedRoll, Membership
from rules import words
from rules.problem import Refused


def _split(name: str) -> tuple[str, int]:
    """A name without its number, and that number. A name that has none is the first of its sort."""
    found = re.fullmatch(r"(.*) ([0-9]{1,4})", name)
    stem, number = (found[1], int(found[2])) if found else (name, 1)
    return stem[: limits.NAME_LENGTH - 6], number


def numbered(name: str, taken: Iterable[str]) -> Iterator[str]:
    """Yields "Orc 2", "Orc 3" and so on, without those that are in use."""
    stem, used = _split(name)[0], set(taken)
    return (each for number in count(2) if (each := f"{stem} {number}") not in used)


def _names(group: Group, highest: dict[str, int]) -> list[str]:
    """Names the group's creatures, and moves `highest` past the numbers that they take."""
    stem, number = _split(group.name)
    last = highest.get(stem, 0)
    if group.count == 1 and last < number:
        highest[stem] = number
        return [group.name]
    highest[stem] = last + group.count
    return [f"{stem} {last + each + 1}" for each in range(group.count)]


def _highest_numbers(campaign_id: int) -> dict[str, int]:
    highest: dict[str, int] = Campaign.objects.values_list("foe_numbers", flat=True).get(pk=campaign_id)
    for stem, number in map(_split, Foe.objects.filter(campaign=campaign_id).values_list("name", flat=True)):
        highest[stem] = max(number, highest.get(stem, 0))
    return highest


def _keep_numbers(campaign_id: int, highest: dict[str, int]) -> None:
    newest = dict(list(highest.items())[-limits.FOES :])
    Campaign.objects.filter(pk=campaign_id).update(foe_numbers=newest)


def free_numbers(campaign_id: int) -> None:
    """When a fight is over, the numbers of foes that have been removed can be used again."""
    _keep_numbers(campaign_id, {})


def _bump(gm: Membership, *, secret: bool) -> None:
    if secret:
        bump_campaign(gm.campaign_id, secret=True)
    else:
        bump_fight(gm.campaign_id)


def one_of(gm: Membership, slug: str) -> Foe:
    if foe := access.foes(gm).filter(slug=slug).first():
        return foe
    raise Gone("That foe has been removed.")


@transaction.atomic
def add(
    gm: Membership,
    groups: Sequence[Group],
    request_id: str,
    *,
    hidden: bool = True,
    encounter: Encounter | None = None,
) -> None:
    """Puts copies of the groups' creatures on the Table. The groups need not be saved ones."""
    lock_campaign(pk=gm.campaign_id)
    if access.foes(gm).filter(request_id=request_id).exists():
        return
    quotas.room_on_the_table(gm.campaign, sum(each.count for each in groups))
    highest = _highest_numbers(gm.campaign_id)
    shared = {"campaign": gm.campaign, "encounter": encounter, "hidden": hidden, "request_id": request_id}
    Foe.objects.bulk_create(
        Foe(name=name, stats=group.stats, play=group.play, **shared)
        for group in groups
        for name in _names(group, highest)
    )
    _keep_numbers(gm.campaign_id, highest)
    _bump(gm, secret=hidden)


@transaction.atomic
def start(gm: Membership, slug: str, request_id: str, agreed: str, *, hidden: bool) -> Encounter:
    """Puts an encounter on the Table. It asks before a second time, which may be another GM's same tap."""
    lock_campaign(pk=gm.campaign_id)
    encounter = access.shelf_of(gm).one(Encounter, slug)
    if not (groups := list(encounter.groups.all())):
        raise Refused(f"{encounter.name} has no creatures yet.")
    there = access.foes(gm).filter(encounter=encounter)
    if there and all(each.request_id != request_id for each in there):
        names = [each.name for each in there]
        ask(Question(f"{encounter.name} is on the Table already. Add it again?", "Add again", names), agreed)
    add(gm, groups, request_id, hidden=hidden, encounter=encounter)
    return encounter


def _glimpse(foe: Foe) -> object:
    """What the players see of a foe."""
    return None if foe.hidden else (foe.name, outward(foe))


@transaction.atomic
def change(gm: Membership, slug: str, **fields: object) -> Foe:
    lock_campaign(pk=gm.campaign_id)
    foe = one_of(gm, slug)
    before = _glimpse(foe)
    save_fields(foe, **fields)
    _bump(gm, secret=_glimpse(foe) == before)
    return foe


@transaction.atomic
def show(gm: Membership, slugs: Collection[str]) -> None:
    lock_campaign(pk=gm.campaign_id)
    if access.foes(gm).filter(slug__in=slugs, hidden=True).update(hidden=False):
        bump_fight(gm.campaign_id)


@transaction.atomic
def remove(gm: Membership, slugs: Collection[str], agreed: str) -> None:
    lock_campaign(pk=gm.campaign_id)
    going = access.foes(gm).filter(slug__in=slugs)
    if not (names := [each.name for each in going]):
        raise Gone("That foe has been removed.")
    what = names[0] if len(names) == 1 else words.count(len(names), "foe")
    ask(Question(f"Remove {what} from the Table?", "Remove", names if len(names) > 1 else ()), agreed)
    _keep_numbers(gm.campaign_id, _highest_numbers(gm.campaign_id))
    _bump(gm, secret=all(each.hidden for each in going))
    # A hidden foe's rolls and attacks outlive it, and must not come back into the players' log.
    LoggedRoll.objects.filter(foe__in=going.filter(hidden=True)).update(secret=True)
    if hidden := {each.slug for each in going if each.hidden}:
        entries = list(FightEntry.objects.filter(fight=gm.campaign_id).only("unseen"))
        for entry in entries:
            entry.unseen = sorted({*entry.unseen, *hidden})
        FightEntry.objects.bulk_update(entries, ["unseen"])
    going.delete()
