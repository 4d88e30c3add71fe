"""The Pack page and the shop, laid out."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from characters.core import access
from characters.core.games.values import OWNED, Json
from characters.core.namesakes import tell_apart
from characters.core.playing.play import NEWS_FOR, newest_first
from characters.games.mastery.building.cards import Narrowing
from characters.games.mastery.items.layout import items_context
from characters.games.mastery.looks import weapon_icon
from characters.games.mastery.pack.owned import stash_from
from characters.games.mastery.pack.trading import STASH, can_trade
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.state import MasteryState
from characters.models import Character, PlayStep, Stash
from rules.mastery.creatures.creature import Creature
from rules.mastery.equipment.attacks import weapon_name
from rules.mastery.equipment.catalog import COINS, ListedKit, ListedWeapon
from rules.mastery.equipment.kit import Entry, Item, Slot, Weapon
from rules.mastery.items.bonuses import in_words
from rules.mastery.items.lines import line_of
from rules.mastery.trade import holdings, money, shop
from rules.mastery.trade.wealth import is_unstarted, wealth_of
from rules.words import nearest

MOST_WARES = 60
_ICONS = {
    "Armor": "visored-helm",
    "Shield": "round-shield",
    "Ammunition": "arrow-flights",
    "Concoction": "round-bottom-flask",
    "Food": "campfire",
}
_OF_THE_PACK = Q(
    changes__has_any_keys=[
        "purse",
        "companions",
        *(OWNED + each for each in ("weapons", "gear", "armor", "shield")),
    ]
)


class Row(NamedTuple):
    id: str
    entry: Entry
    slot: Slot | None
    name: str
    icon: str
    price: str  # The suggested one, for selling all of it.


def _row(state: MasteryState, held: holdings.Holding) -> Row:
    entry = held.entry
    if isinstance(entry, Weapon):
        name, icon = weapon_name(state.rulebook, entry), weapon_icon(state.rulebook, entry)
    else:
        usual = "magic-swirl" if entry.details.bonuses or entry.scroll else "stone-block"
        name, icon = entry.called, _ICONS.get(entry.listed.group if entry.listed else "", usual)
    return Row(*held, name, icon, money.in_pennies(shop.selling_price(entry)))


class AnimalRow(NamedTuple):
    id: str  # The companion's.
    name: str
    creature: Creature
    price: str  # The suggested one.


def _animals(state: MasteryState) -> list[AnimalRow]:
    return [
        AnimalRow(each.id, each.called, creature, money.in_pennies(shop.animal_selling_price(creature)))
        for each in play_of(state).companions
        if (creature := each.creature) and shop.is_animal(creature)
    ]


def _place(row: Row) -> str:
    if row.slot or not isinstance(row.entry, Item):
        return "Worn and held"
    return "Packed" if row.entry.packed else "Carried"


def purse_context(state: MasteryState) -> Json:
    """For every page that shows the purse and its Undo."""
    play = play_of(state)
    steps = newest_first(state.character.play_steps.filter(_OF_THE_PACK))
    return {
        "play": play,
        "money": money,
        "coins": COINS,
        "wealth": None if play.wealth_taken else wealth_of(state.choices.class_key),
        "is_unstarted": is_unstarted(state.choices.kit, play),
        "load": state.evaluation.load(state.choices.level),
        "pack_steps": steps,
        "to_undo": _to_undo(state.character, steps.filter(undone=False).first()),
    }


def _to_undo(character: Character, step: PlayStep | None) -> PlayStep | None:
    """The dock offers only the owner's own recent step, so that no gift is undone by mistake."""
    is_own = step and step.actor_id == character.owner_id and step.made > timezone.now() - NEWS_FOR
    return step if is_own else None


def pack_context(state: MasteryState) -> Json:
    rows = [_row(state, each) for each in holdings.holdings(state.choices.kit, play_of(state))]
    places = {
        name: [each for each in rows if _place(each) == name]
        for name in ("Worn and held", "Carried", "Packed")
    }
    context = purse_context(state) | {"places": {name: each for name, each in places.items() if each}}
    context |= items_context(state) | {"animals": _animals(state)}
    character = state.character
    if not (character.seat and can_trade(character)):
        return context | {"receivers": {}}
    others = list(access.companions(character).defer(*access.LONG_TEXTS))
    tell_apart(others, character.seat.campaign_id)
    return context | {
        "receivers": {STASH: "To the stash", **{each.slug: f"To {each.label}" for each in others}},
        "sharers": others if character.seat.retired else [character, *others],
        "stash": stash_shown(character.seat.campaign_id),
    }


class StashRow(NamedTuple):
    id: str
    name: str
    count_held: int
    facts: str


class StashShown(NamedTuple):
    farthings: int
    worth: str
    coins: str
    rows: list[StashRow]


def _facts(entry: Entry) -> str:
    details = entry.details
    facts = [entry.name if details.label else "", in_words(details.bonuses), details.line]
    if isinstance(entry, Item):
        facts += [
            str(entry.scroll or ""),
            f"{entry.wear} durability lost" if entry.slot and entry.wear else "",
        ]
    if price := shop.full_price(entry):
        facts.append(f"worth {money.in_pennies(price)}")
    return " · ".join(filter(None, facts))


def stash_shown(campaign_id: int) -> StashShown:
    stored = Stash.objects.filter(campaign=campaign_id).values_list("play", flat=True).first()
    kit, play = stash_from(stored or {})
    rows = [
        StashRow(each.id, holdings.name_of(each.entry), each.entry.count, _facts(each.entry))
        for each in holdings.holdings(kit, play)
    ]
    worth = money.worth(play.purse)
    return StashShown(worth, money.in_pennies(worth), money.in_words(play.purse), rows)


def ware_facts(ware: shop.Ware) -> str:
    listed = ware.listed
    if listed is None:
        return "It joins you as a companion."
    if isinstance(listed, ListedWeapon):
        line = f"{listed.type} · {' or '.join(listed.grips).lower()}."
    else:
        line = line_of(listed)
    if isinstance(listed, ListedKit):
        return line
    load = f"Load {listed.enc} for {listed.stack}." if listed.stack > 1 else f"Load {listed.enc}."
    return f"{line} {load}".strip()


def shop_context(request: HttpRequest, state: MasteryState, url: str, part: str = "") -> Json:
    """With no search or group, it shows the kits, which are the quickest way to fill a pack."""
    narrowing = Narrowing.of(request, url, part)
    wares = shop.wares().values()
    if narrowing.search:
        found = shop.found(narrowing.search)
    else:
        found = [each for each in wares if each.group == (narrowing.show or "Kit")]
    owned = Counter(each.creature.name for each in _animals(state))
    for each in holdings.holdings(state.choices.kit, play_of(state)):
        owned[each.entry.name] += each.entry.count
    shown = found[:MOST_WARES] if narrowing.search else found
    return {
        "narrowing": narrowing,
        "groups": {each.group: each.group for each in wares if each.group != "Kit"},
        "wares": shown,
        "left_out": len(found) - len(shown),
        "nearest": None if found else nearest(narrowing.search, shop.wares(), 0.6),
        "ware_facts": ware_facts,
        "owned": owned,
    }
