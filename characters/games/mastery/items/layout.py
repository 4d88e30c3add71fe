"""What an item says and offers on its row of the Pack page."""

from collections.abc import Iterator
from typing import NamedTuple

from characters.core.games.values import Json
from characters.games.mastery.items.operations import durability_of
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.state import MasteryState
from rules.mastery.combat.combatant import Combatant
from rules.mastery.equipment.catalog import AMMUNITION, MEALS
from rules.mastery.equipment.kit import Entry, Item, Kit, Weapon
from rules.mastery.items import ammunition, containers, using
from rules.mastery.items.bonuses import in_words
from rules.mastery.items.catalog import FOOD
from rules.mastery.items.lines import line_of
from rules.mastery.trade import holdings, money
from rules.words import count, listed


class ItemRow(NamedTuple):
    facts: str
    line: str
    more: str = ""
    needs_repair: bool = False
    can_be_used: bool = False
    is_eaten_at_once: bool = False  # It has nothing to choose and nothing to roll.
    shoots: str = ""
    could_shoot: tuple[str, ...] = ()


def own_facts(entry: Entry) -> list[str]:
    """What sets an entry apart, wherever it is."""
    details = entry.details
    value = "" if details.value is None else f"worth {money.in_pennies(details.value)}"
    return [each for each in (entry.name if details.label else "", in_words(details.bonuses), value) if each]


def _weapon_row(kit: Kit, weapon: Weapon) -> ItemRow:
    facts = own_facts(weapon)
    shot = ammunition.loaded(kit, weapon)
    if shot:
        facts.append(f"shoots {shot.called} ({AMMUNITION[shot.name].damage})")
    elif weapon.listed and weapon.listed.takes_ammunition:
        facts.append("no ammunition")
    elif weapon.listed:
        facts.append(listed(weapon.listed.damage, "or"))
    sorts = tuple(dict.fromkeys(each.called for each in ammunition.owned_for(kit, weapon)))
    return ItemRow(" · ".join(facts), line_of(weapon), shoots=shot.called if shot else "", could_shoot=sorts)


def _state_of(item: Item, is_worn: bool) -> Iterator[str]:
    if durability := durability_of(item):
        yield f"durability {durability}" if durability.left else "broken"
        if not is_worn:
            yield "a spare"
    elif item.packed and item.details.bonuses and item.name not in AMMUNITION:
        yield "no bonus while packed"
    if left := using.uses_left(item):
        yield f"{count(left, 'use')} left"


def _item_row(owner: Combatant, item: Item, is_worn: bool) -> ItemRow:
    """The long line of a thing that is used waits in the row's fold, and on the page that uses it."""
    durability, is_used = durability_of(item), using.can_be_used(item)
    facts = [*own_facts(item), using.in_brief(item, owner), *_state_of(item, is_worn)]
    return ItemRow(
        " · ".join(filter(None, facts)),
        item.details.line if durability or is_used else line_of(item),
        line_of(item) if durability or is_used else "",
        needs_repair=bool(durability and durability.lost),
        can_be_used=is_used,
        is_eaten_at_once=item.name in FOOD and not FOOD[item.name].dice and not item.scroll,
    )


def items_context(state: MasteryState) -> Json:
    kit, play = state.choices.kit, play_of(state)
    rows = {
        held.id: _weapon_row(kit, held.entry)
        if isinstance(held.entry, Weapon)
        else _item_row(Combatant(state.evaluation, play), held.entry, bool(held.slot))
        for held in holdings.holdings(kit, play)
    }
    return {"item_rows": rows, "meals": MEALS, "room": containers.room(kit, play.purse)}
