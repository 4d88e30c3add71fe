"""Telling characters of one name apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from characters.models import Character, Membership
from rules.words import folded


def _players(campaign_id: int) -> dict[int, str]:
    return dict(Membership.objects.filter(campaign=campaign_id).values_list("user", "name"))


def tell_apart(characters: Iterable[Character], campaign_id: int | None = None) -> None:
    """Gives each namesake a `label` with its player in that campaign, and a number if that is not enough."""
    by_name = defaultdict(list)
    for character in characters:
        by_name[folded(character.name)].append(character)
    groups = [group for group in by_name.values() if len(group) > 1]
    players = _players(campaign_id) if groups and campaign_id else {}
    for group in groups:
        owned = Counter(each.owner_id for each in group)
        seen = Counter[int]()
        # Foes come last, so that a GM and the players give the others the same numbers.
        for each in sorted(group, key=lambda each: (bool(each.seat and not each.seat.in_party), each.pk)):
            seen[each.owner_id] += 1
            marks = [players.get(each.owner_id, "")] if len(owned) > 1 else []
            marks += [str(seen[each.owner_id])] if owned[each.owner_id] > 1 else []
            each.label = f"{each.name} ({', '.join(marks)})"


def label_in_campaign(character: Character) -> str:
    """The character's name, told apart from any namesakes that the players can see."""
    if character.seat:
        shown = Character.objects.filter(seat__campaign=character.seat.campaign_id, seat__hidden=False)
        others = (
            shown.filter(name=character.name, deleted=None).exclude(pk=character.pk).select_related("seat")
        )
        tell_apart([character, *others], character.seat.campaign_id)
    return character.label
