"""What a player keeps track of, and keeps at hand: counts, standing modifiers, pins and saved rolls."""

from collections.abc import Mapping
from dataclasses import replace

from characters.core import limits
from characters.core.games.values import PlayChange
from characters.core.playing import counters
from characters.games.mastery.play.operations import step
from characters.games.mastery.play.storage import to_json
from rules.mastery.dice.roll import Modifier
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import uses
from rules.mastery.play.state import Play, SavedRoll, with_count
from rules.mastery.vitals.experience import level_offered
from rules.problem import Refused
from rules.words import folded, signed


def _setting(play: Play) -> PlayChange:
    """A setting is idempotent, so it needs no request id and no undo entry."""
    return PlayChange(to_json(play))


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
    news = [f"{after.xp:,} in all"]
    if level:
        news.append(f"enough for level {level}")
    return step(after, f"{signed(after.xp - play.xp)} XP", news)


def count_use(evaluation: Evaluation, play: Play, name: str, by: int) -> PlayChange:
    """Only the count, without the ability's other costs."""
    if (found := uses.limited(evaluation, play).get(name)) is None:
        raise Refused("The character no longer has that ability.")
    gauge = found.gauge._replace(lost=found.gauge.regaining(by) if by > 0 else found.gauge.losing(-by))
    return step(replace(play, used=with_count(play.used, name, gauge.lost)), name, [f"{gauge} left"])


def add_counter(_: Evaluation, play: Play, name: str, most: int | None, refills: str) -> PlayChange:
    after = counters.with_new(play.counters, name, most, refills)
    return step(replace(play, counters=after), f"Added the counter {name}")


def count_own(_: Evaluation, play: Play, name: str, by: int) -> PlayChange:
    moved = counters.moved(counters.named(play.counters, name), by)
    return step(replace(play, counters=counters.with_changed(play.counters, moved)), name, [str(moved.value)])


def remove_counter(_: Evaluation, play: Play, name: str) -> PlayChange:
    return step(replace(play, counters=counters.without(play.counters, name)), f"Removed the counter {name}")


def set_modifier(_: Evaluation, play: Play, on: str, off: str) -> PlayChange:
    modifiers = tuple(each for each in Modifier if each == on or (each in play.modifiers and each != off))
    return _setting(replace(play, modifiers=modifiers))


def set_pin(_: Evaluation, play: Play, pin: str, unpin: str) -> PlayChange:
    """The oldest makes way at the limit: by then it is most likely a line that is gone."""

    def with_only(ids: tuple[str, ...], added: str) -> tuple[str, ...]:
        kept = [each for each in ids if each not in (pin, unpin)]
        if added:
            kept.append(added)
        return tuple(kept[-limits.PLAY_ENTRIES :])

    return _setting(
        replace(play, pinned=with_only(play.pinned, pin), unpinned=with_only(play.unpinned, unpin))
    )


def save_roll(_: Evaluation, play: Play, name: str, what: str, tuning: Mapping[str, str]) -> PlayChange:
    others = tuple(each for each in play.saved_rolls if folded(each.name) != folded(name))
    counters.room_in(others, "saved rolls")
    after = replace(play, saved_rolls=(*others, SavedRoll(name, what, tuning)))
    return step(after, f"Saved {name}, and it is at hand")


def forget_roll(_: Evaluation, play: Play, name: str) -> PlayChange:
    kept = tuple(each for each in play.saved_rolls if each.name != name)
    return step(replace(play, saved_rolls=kept), f"Forgot the roll {name}")
