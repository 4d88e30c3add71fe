"""What a player keeps track of, and keeps at hand: counts, standing modifiers, pins and saved rolls."""

from collections.abc import Mapping, Sized
from dataclasses import replace

from characters.core import limits
from characters.core.games.values import PlayChange
from characters.games.mastery.play.operations import step
from characters.games.mastery.play.storage import to_json
from rules.mastery.dice.roll import Modifier
from rules.mastery.equipment.catalog import COINS
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import uses
from rules.mastery.play.state import Counter, Play, SavedRoll, StandingBonus, with_count
from rules.mastery.vitals.experience import level_offered
from rules.problem import Refused
from rules.words import folded, signed


def _setting(play: Play, news: str = "") -> PlayChange:
    """It names its result, so it is safe to repeat and needs no step."""
    return PlayChange(to_json(play), news=news)


def _room_in(entries: Sized, what: str, most: int = limits.PLAY_ENTRIES) -> None:
    if len(entries) >= most:
        raise Refused(f"A character can have at most {most} {what}.")


def _counted(now: int, change: int, what: str) -> int:
    if now + change < 0:
        raise Refused(f"There is not that much to take: {what} is at {now:,}.")
    if now + change > limits.PLAY_COUNT:
        raise Refused(f"The most that {what} can be is {limits.PLAY_COUNT:,}.")
    return now + change


def _change(now: int, how: str, amount: int) -> int:
    return {"regain": amount, "lose": -amount, "set": amount - now}[how]


def change_xp(evaluation: Evaluation, play: Play, how: str, amount: int) -> PlayChange:
    after = replace(play, xp=_counted(play.xp, _change(play.xp, how, amount), "experience"))
    level = level_offered(evaluation, after.xp)
    news = [f"{after.xp:,} in all", *[f"enough for level {level}"] * bool(level)]
    return step(after, f"{signed(after.xp - play.xp)} XP", news)


def change_purse(_: Evaluation, play: Play, coin: str, how: str, amount: int) -> PlayChange:
    name = COINS[coin].name
    now = play.purse.get(coin, 0)
    held = _counted(now, _change(now, how, amount), name)
    after = replace(play, purse=with_count(play.purse, coin, held))
    return step(after, f"{signed(held - now)} {name}", [f"{held:,} in the purse"])


def count_use(evaluation: Evaluation, play: Play, name: str, by: int) -> PlayChange:
    """Only the count, without the ability's other costs."""
    if (found := uses.limited(evaluation, play).get(name)) is None:
        raise Refused("The character no longer has that ability.")
    gauge = found.gauge._replace(lost=found.gauge.regaining(by) if by > 0 else found.gauge.losing(-by))
    return step(replace(play, used=with_count(play.used, name, gauge.lost)), name, [f"{gauge} left"])


def add_counter(_: Evaluation, play: Play, name: str, most: int | None, refills: str) -> PlayChange:
    _room_in(play.counters, "counters")
    if any(folded(each.name) == folded(name) for each in play.counters):
        raise Refused(f"There is a counter called {name} already.")
    if refills and most is None:
        raise Refused("A counter that refills needs a maximum.")
    counter = Counter(name, most or 0, most, refills)
    return step(replace(play, counters=(*play.counters, counter)), f"Added the counter {name}")


def count_own(_: Evaluation, play: Play, name: str, by: int) -> PlayChange:
    for counter in play.counters:
        if counter.name == name:
            value = max(0, min(counter.value + by, counter.most or limits.PLAY_COUNT))
            counters = tuple(
                replace(each, value=value) if each is counter else each for each in play.counters
            )
            return step(replace(play, counters=counters), name, [str(value)])
    raise Refused("That counter has been removed.")


def remove_counter(_: Evaluation, play: Play, name: str) -> PlayChange:
    counters = tuple(each for each in play.counters if each.name != name)
    return step(replace(play, counters=counters), f"Removed the counter {name}")


def set_modifier(_: Evaluation, play: Play, on: str, off: str) -> PlayChange:
    modifiers = tuple(each for each in Modifier if each == on or (each in play.modifiers and each != off))
    return _setting(replace(play, modifiers=modifiers))


def add_bonus(_: Evaluation, play: Play, source: str, amount: int) -> PlayChange:
    source = source or ("Bonus" if amount > 0 else "Penalty")
    others = tuple(each for each in play.bonuses if folded(each.source) != folded(source))
    _room_in(others, "standing bonuses", limits.STANDING_BONUSES)
    return _setting(replace(play, bonuses=(*others, *[StandingBonus(amount, source)] * bool(amount))))


def remove_bonus(_: Evaluation, play: Play, source: str) -> PlayChange:
    return _setting(replace(play, bonuses=tuple(each for each in play.bonuses if each.source != source)))


def set_pin(_: Evaluation, play: Play, pin: str, unpin: str) -> PlayChange:
    """The oldest makes way at the limit: by then it is most likely a line that is gone."""

    def with_only(ids: tuple[str, ...], added: str) -> tuple[str, ...]:
        kept = [each for each in ids if each not in (pin, unpin)]
        return tuple([*kept, *[added] * bool(added)][-limits.PLAY_ENTRIES :])

    return _setting(
        replace(play, pinned=with_only(play.pinned, pin), unpinned=with_only(play.unpinned, unpin))
    )


def save_roll(_: Evaluation, play: Play, name: str, what: str, tuning: Mapping[str, str]) -> PlayChange:
    others = tuple(each for each in play.saved_rolls if folded(each.name) != folded(name))
    _room_in(others, "saved rolls")
    after = replace(play, saved_rolls=(*others, SavedRoll(name, what, tuning)))
    return step(after, f"Saved {name}, and it is at hand")


def forget_roll(_: Evaluation, play: Play, name: str) -> PlayChange:
    kept = tuple(each for each in play.saved_rolls if each.name != name)
    return step(replace(play, saved_rolls=kept), f"Forgot the roll {name}")
