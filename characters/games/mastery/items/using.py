"""Using an item on oneself or on another of the party: its rolls, its effect and its count, as one step."""

from random import Random
from typing import NamedTuple

from characters.core import access, limits, rolls
from characters.core.games.values import Json, PlayChange
from characters.core.playing import trades
from characters.core.playing.play import Holder
from characters.core.playing.trades import Trade
from characters.games.mastery.pack.owned import changed
from characters.games.mastery.pack.trading import can_trade
from characters.games.mastery.play.operations import gauge_news, step
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.rolling.results import rolled
from characters.games.mastery.state import MasteryState
from rules.mastery.combat.combatant import Combatant, against
from rules.mastery.equipment.catalog import MEALS
from rules.mastery.equipment.kit import Item
from rules.mastery.items import using
from rules.mastery.items.catalog import DOSES
from rules.mastery.items.lines import line_of
from rules.mastery.items.ways import PlainRoll, Way
from rules.mastery.play.state import Play
from rules.mastery.trade import holdings
from rules.problem import Refused


class _Outcome(NamedTuple):
    play: Play  # The target's.
    results: list[str]
    rolls: list[tuple[str, Json]]
    has_worked: bool = True


def combatant(state: MasteryState) -> Combatant:
    return Combatant(state.evaluation, play_of(state))


def usable_item(state: MasteryState, thing: str) -> Item:
    """A meal at an inn goes by its name, because nobody needs to own it."""
    if thing in MEALS:
        return Item(thing)
    entry = holdings.holding(state.choices.kit, play_of(state), thing).entry
    if not (isinstance(entry, Item) and using.can_be_used(entry)):
        raise Refused(f"{holdings.name_of(entry)} is not something that is used up.")
    return entry


def target_named(state: MasteryState, item: Item, slug: str) -> MasteryState:
    """With no slug, the character itself."""
    if not slug:
        return state
    if not (using.helps_others(item) and state.character.seat and can_trade(state.character)):
        raise Refused(f"{item.called} cannot be used on another character.")
    if not any(each == slug for each in access.companions(state.character).values_list("slug", flat=True)):
        raise Refused("That character is no longer in the party.")
    return trades.fellow(state.character, slug)


def may_read(state: MasteryState, other: MasteryState) -> bool:
    """Whether the character's owner may read the other's sheet."""
    character = state.character
    if other is state or character.seat is None:
        return True
    return access.may_read(access.member(character.owner, character.seat.campaign.slug), other.character)


def ways_for(state: MasteryState, item: Item, other: MasteryState) -> list[Way]:
    return using.ways_of_using(
        item, combatant(state), combatant(other), knows_conditions=may_read(state, other)
    )


def _outcome(user: Combatant, target: Combatant, way: Way, dc: int | None, random: Random) -> _Outcome:
    trials = list(way.trials)
    if way.asks_dc:
        if dc is None:
            raise Refused("Type the DC of what caused the condition. Your GM knows it.")
        trials[-1] = against(trials[-1], dc)
    results: list[str] = []
    logged: list[tuple[str, Json]] = []
    for trial in trials:
        result, for_the_log = rolled(user.now, trial, random)
        logged.append((trial.name, for_the_log))
        verdict = "passed" if result.success else "failed"
        results.append(f"{verdict} with {result.total} against DC {trial.roll.target}".replace("-", "−"))
        if not result.success:
            return _Outcome(target.play, results, logged, has_worked=False)
    totals = []
    for roll in way.rolls:
        if isinstance(roll, PlainRoll):
            total, working = roll.rolled(random)
            logged.append((roll.name, rolls.plain_result(str(total), roll.name, [working])))
            results.append(f"rolled {total} for {roll.name.lower()}")
        else:
            result, for_the_log = rolled(user.now, roll, random)
            total = result.total
            logged.append((roll.name, for_the_log))
            results.append(f"rolled {for_the_log['meaning']}")
        totals.append(total)
    after = way.effect(totals) if way.effect else target.play
    if len(after.bonuses) > limits.STANDING_BONUSES:
        raise Refused(
            f"A character can have at most {limits.STANDING_BONUSES} standing bonuses. Turn some off first."
        )
    return _Outcome(after, results, logged)


def _news(target: Combatant, after: Play) -> list[str]:
    turned_on = (f"{each.bonus} is on" for each in after.bonuses if each not in target.play.bonuses)
    return [*gauge_news(target.evaluation, target.play, after), *turned_on]


def use(state: MasteryState, thing: str, way: str, on: str, dc: int | None, random: Random) -> Trade:
    item = usable_item(state, thing)
    other = target_named(state, item, on)
    user, target = combatant(state), combatant(other)
    chosen = next((each for each in ways_for(state, item, other) if each.id == way), None)
    if chosen is None:
        raise Refused(f"{item.called} can no longer be used in that way. Look again.")
    outcome = _outcome(user, target, chosen, dc, random)
    kit = state.choices.kit if thing in MEALS else using.after_use(state.choices.kit, item)
    what = f"{'Used' if outcome.has_worked else 'Wasted'} {item.called}"
    changes: dict[Holder, PlayChange] = {}
    if other is state:
        own = changed(kit, outcome.play, what, [*outcome.results, *_news(target, outcome.play)])
    else:
        # The user's own log says what was rolled, and nothing of the other's figures.
        own = changed(kit, user.play, f"{what} on {other.character.name}", outcome.results)
        if outcome.play != target.play:
            given = f"{state.character.name} used {item.called} on you"
            changes[other.character] = step(outcome.play, given, _news(target, outcome.play))
    if outcome.has_worked and item.name in DOSES:
        own = own._replace(news=f"{own.summary} {line_of(item)}")
    return Trade({state.character: own._replace(rolls=outcome.rolls), **changes})
