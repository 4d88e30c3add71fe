"""Giving to another character or to the party's stash, taking from the stash, and splitting its coins."""

from dataclasses import replace

from characters.core import access
from characters.core.choices.state import load_all
from characters.core.games.values import PlayChange
from characters.core.playing import trades
from characters.core.playing.play import Holder
from characters.core.playing.trades import Trade
from characters.games.mastery.pack.operations import gaining
from characters.games.mastery.pack.owned import changed, stash_changed, stash_from
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.state import MasteryState
from characters.models import Character, Stash
from rules.mastery.equipment.kit import Entry
from rules.mastery.trade import holdings, money
from rules.mastery.trade.holdings import described
from rules.problem import Refused
from rules.words import some_of

STASH = "stash"  # In place of a character's slug.


def can_trade(character: Character) -> bool:
    """A GM's hidden characters and foes cannot, because the party's log would name them."""
    return character.seat is not None and character.seat.in_party


def _stash(state: MasteryState) -> Stash:
    seat = state.character.seat
    if seat is None or not can_trade(state.character):
        raise Refused(f"{state.character.name} is not in a party, so has no stash and nobody to give to.")
    return trades.stash_of(seat.campaign_id)


def _given(
    state: MasteryState, own: PlayChange, to: str, what: str, entry: Entry | None, coins: money.Coins
) -> Trade:
    giver, stash = state.character, _stash(state)
    if to == STASH:
        kit, play = stash_from(stash.play)
        line = f"{giver.name} put {what} in the stash"
        theirs = stash_changed(holdings.stored(kit, entry) if entry else kit, gaining(play, coins), line)
        return Trade({giver: own._replace(summary=f"Put {what} in the stash."), stash: theirs}, f"{line}.")
    other = trades.fellow(giver, to)
    kit, play = other.choices.kit, gaining(play_of(other), coins)
    if entry:
        kit, play = holdings.receiving(other.evaluation, kit, play, entry)
    name = other.character.name
    changes: dict[Holder, PlayChange] = {
        giver: own._replace(summary=f"Gave {what} to {name}."),
        other.character: changed(kit, play, f"Got {what} from {giver.name}"),
    }
    return Trade(changes, f"{giver.name} gave {what} to {name}.")


def give_item(state: MasteryState, thing: str, count: int | None, to: str) -> Trade:
    kit, play = state.choices.kit, play_of(state)
    kit, play, entry = holdings.without(kit, play, holdings.holding(kit, play, thing), count)
    return _given(state, changed(kit, play, ""), to, described(entry), entry, {})


def give_coins(state: MasteryState, amount: money.Coins, to: str) -> Trade:
    play = play_of(state)
    own = changed(state.choices.kit, replace(play, purse=money.without(play.purse, amount)), "")
    return _given(state, own, to, money.in_short(amount), None, amount)


def take_item(state: MasteryState, thing: str, count: int | None) -> Trade:
    stash = _stash(state)
    kit, play = stash_from(stash.play)
    kit, play, entry = holdings.without(kit, play, holdings.holding(kit, play, thing), count)
    received = holdings.receiving(state.evaluation, state.choices.kit, play_of(state), entry)
    line = f"{state.character.name} took {described(entry)} from the stash"
    own = changed(*received, f"Took {described(entry)} from the stash")
    return Trade({state.character: own, stash: stash_changed(kit, play, line)}, f"{line}.")


def take_coins(state: MasteryState, amount: money.Coins) -> Trade:
    stash = _stash(state)
    kit, play = stash_from(stash.play)
    play = replace(play, purse=money.without(play.purse, amount))
    line = f"{state.character.name} took {money.in_short(amount)} from the stash"
    own = changed(
        state.choices.kit, gaining(play_of(state), amount), f"Took {money.in_short(amount)} from the stash"
    )
    return Trade({state.character: own, stash: stash_changed(kit, play, line)}, f"{line}.")


def split(state: MasteryState, worth: int, among: list[str]) -> Trade:
    """The request names the sum and the characters that the page showed."""
    stash = _stash(state)
    kit, play = stash_from(stash.play)
    if money.worth(play.purse) != worth:
        now = money.in_pennies(money.worth(play.purse))
        raise Refused(f"Nothing was split: the stash has changed meanwhile, and now holds {now}.")
    party = load_all(access.companions(state.character).filter(slug__in=among))
    if state.character.slug in among:
        party.insert(0, state)
    if not among:
        raise Refused("Tick at least one character.")
    if len(party) != len(set(among)):
        raise Refused("Nothing was split: one of them has left the party meanwhile.")
    share, remainder = money.split(play.purse, len(party))
    if not share:
        raise Refused(f"The stash has too little to split {len(party)} ways.")
    each = money.in_pennies(money.worth(share))
    names = some_of(sorted(one.character.name for one in party))
    line = f"{state.character.name} split the stash’s {money.in_pennies(worth)}: {each} each to {names}"
    if remainder:
        line += f", with {money.in_pennies(money.worth(remainder))} left"
    changes: dict[Holder, PlayChange] = {
        one.character: changed(
            one.choices.kit, gaining(play_of(one), share), f"Got {each} as a share of the stash"
        )
        for one in party
    }
    return Trade({**changes, stash: stash_changed(kit, replace(play, purse=remainder), line)}, f"{line}.")
