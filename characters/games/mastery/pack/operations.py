"""What one character does with its purse and its things. Each is a step in the log of play."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from characters.core import limits, rolls
from characters.core.choices.operations import Notice
from characters.core.games.values import PlayChange
from characters.core.playing.play import PlayOutcome
from characters.core.questions import Question, ask
from characters.games.mastery.companions import operations as companions
from characters.games.mastery.pack.owned import changed
from rules.mastery.equipment.catalog import Armor, Shield
from rules.mastery.equipment.kit import Item, Kit, stacked
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.entries import put_on, taken_off
from rules.mastery.play.state import Play
from rules.mastery.trade import holdings, money, shop
from rules.mastery.trade.holdings import described
from rules.mastery.trade.wealth import is_unstarted, wealth_of, with_wealth
from rules.problem import Refused
from rules.words import did_you_mean, quoted, sentence


def gaining(play: Play, coins: money.Coins) -> Play:
    return replace(play, purse=money.plus(play.purse, coins))


def with_balance(outcome: PlayOutcome) -> Sequence[Notice]:
    """The notices, which then say what the purse holds. In the log, an undo would make that untrue."""
    if not (outcome.step and "purse" in outcome.step.changes):
        return outcome.notices
    held = money.in_pennies(money.worth(outcome.step.changes["purse"][1] or {}))
    first, *rest = outcome.notices
    return [first._replace(text=f"{first.text} You have {held}."), *rest]


def change_purse(evaluation: Evaluation, play: Play, how: str, amount: money.Coins) -> PlayChange:
    if how == "gain":
        play, verb = gaining(play, amount), "Gained"
    else:
        play, verb = replace(play, purse=money.without(play.purse, amount)), "Paid"
    return changed(evaluation.choices.kit, play, f"{verb} {money.in_short(amount)}")


def take_wealth(evaluation: Evaluation, play: Play, how: str, random: Random) -> PlayChange:
    if play.wealth_taken:
        raise Refused("The starting wealth has been taken already.")
    kit, wealth = evaluation.choices.kit, wealth_of(evaluation.choices.class_key)
    if how == "take":
        return changed(kit, with_wealth(play, wealth.fixed), f"Took {wealth.fixed:,} sp of starting wealth")
    dice, pennies = wealth.rolled(random)
    working = f"({dice[0]} + {dice[1]}) × {wealth.times} + {wealth.plus}"
    result = rolls.plain_result(f"{pennies:,}", "Silver pennies", [working])
    change = changed(kit, with_wealth(play, pennies), f"Rolled {pennies:,} sp of starting wealth", [working])
    return change._replace(rolls=[("Starting wealth", result)])


def paying(evaluation: Evaluation, play: Play, what: str, price: int, agreed: str) -> tuple[Play, str]:
    """The state of play after a purchase, and the words for it.

    The first purchase of a new character takes its fixed starting wealth. One who cannot pay is asked
    whether to take the thing without paying.
    """
    funded, first = play, ""
    if is_unstarted(evaluation.choices.kit, play):
        fixed = wealth_of(evaluation.choices.class_key).fixed
        funded, first = with_wealth(play, fixed), f"took {fixed:,} sp of starting wealth, and "
    if price > money.worth(funded.purse):
        cost, held = money.in_pennies(price), money.in_pennies(money.worth(funded.purse))
        lines = [f"{what} costs {cost}, and you have {held}."]
        note = "Take it only if it is loot or a gift, or your GM agrees."
        ask(Question("You cannot afford that", "Take it without paying", lines, note), agreed)
        return funded, sentence(f"{first}took {what} without paying")
    play = replace(funded, purse=money.paid(funded.purse, price))
    return play, sentence(f"{first}bought {what} for {money.in_pennies(price)}")


def ware_named(name: str) -> shop.Ware:
    if name not in shop.wares():
        raise Refused(f"The shop has nothing called {quoted(name)}.{did_you_mean(name[:100], shop.wares())}")
    return shop.wares()[name]


def with_ware(evaluation: Evaluation, kit: Kit, play: Play, ware: shop.Ware, lots: int) -> tuple[Kit, Play]:
    if ware.listed is None:
        for _ in range(min(lots, limits.COMPANIONS + 1)):
            play = companions.with_animal(play, ware.animal)
        return kit, play
    for entry in shop.entries_of(ware.listed, lots):
        kit, play = holdings.receiving(evaluation, kit, play, entry)
    return kit, play


def ware_described(ware: shop.Ware, lots: int) -> str:
    count = lots * (ware.listed.sold_in if ware.listed else 1)
    return f"{ware.name} ×{count:,}" if count > 1 else ware.name


def buy(
    evaluation: Evaluation, play: Play, ware: str, count: int | None, how: str, agreed: str
) -> PlayChange:
    wanted, lots = ware_named(ware), count or 1
    what = ware_described(wanted, lots)
    if how == "take":
        words = f"Took {what} without paying"
    else:
        play, words = paying(evaluation, play, what, wanted.farthings * lots, agreed)
    return changed(*with_ware(evaluation, evaluation.choices.kit, play, wanted, lots), words)


def sell(
    evaluation: Evaluation, play: Play, thing: str, count: int | None, price: money.Coins | None
) -> PlayChange:
    """The page suggests a price for all of it. If that is left as it is, a part fetches its share."""
    held = holdings.holding(evaluation.choices.kit, play, thing)
    kit, play, entry = holdings.without(evaluation.choices.kit, play, held, count)
    if price is None or money.worth(price) == shop.selling_price(held.entry):
        price = money.as_change(shop.selling_price(entry))
    play = gaining(play, price)
    what = f"Sold {described(entry)} for {money.in_pennies(money.worth(price))}"
    return changed(kit, play, what)


def sell_animal(evaluation: Evaluation, play: Play, companion: str, price: money.Coins | None) -> PlayChange:
    play, sold = companions.without(play, companion)
    if not (sold.creature and shop.is_animal(sold.creature)):
        raise Refused(f"{sold.called} is not an animal that can be sold.")
    suggested = shop.animal_selling_price(sold.creature)
    if price is None or money.worth(price) == suggested:
        price = money.as_change(suggested)
    what = f"Sold {sold.called} for {money.in_pennies(money.worth(price))}"
    return changed(evaluation.choices.kit, gaining(play, price), what)


def drop(evaluation: Evaluation, play: Play, thing: str, count: int | None) -> PlayChange:
    kit = evaluation.choices.kit
    kit, play, entry = holdings.without(kit, play, holdings.holding(kit, play, thing), count)
    return changed(kit, play, f"Dropped {described(entry)}")


def _gear(kit: Kit, play: Play, thing: str, is_fit: Callable[[Item], object] = bool) -> Item:
    held = holdings.holding(kit, play, thing)
    if held.slot or not isinstance(held.entry, Item) or not is_fit(held.entry):
        raise Refused(f"That cannot be done with {holdings.name_of(held.entry)}.")
    return held.entry


def pack_item(evaluation: Evaluation, play: Play, thing: str) -> PlayChange:
    """Packs or unpacks. An item's id says which it is now, so a repeat finds nothing."""
    kit = evaluation.choices.kit
    item = _gear(kit, play, thing)
    gear = stacked(replace(each, packed=not item.packed) if each == item else each for each in kit.gear)
    return changed(replace(kit, gear=gear), play, f"{'Unpacked' if item.packed else 'Packed'} {item.called}")


def put_on_spare(evaluation: Evaluation, play: Play, thing: str) -> PlayChange:
    kit = evaluation.choices.kit
    spare = _gear(kit, play, thing, lambda item: isinstance(item.listed, Armor | Shield))
    return changed(
        *put_on(kit, play, spare), f"{'Put on' if spare.slot == 'armor' else 'Took up'} {spare.called}"
    )


def take_off(evaluation: Evaluation, play: Play, thing: str) -> PlayChange:
    held = holdings.holding(evaluation.choices.kit, play, thing)
    if held.slot is None:
        raise Refused(f"{holdings.name_of(held.entry)} is not worn.")
    return changed(*taken_off(evaluation.choices.kit, play, held.slot), f"Took off {described(held.entry)}")
