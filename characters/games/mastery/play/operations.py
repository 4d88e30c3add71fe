"""What happens to a character in a fight and after it. Each says what changed."""

from collections.abc import Sequence
from random import Random

from characters.core import rolls
from characters.core.games.values import Json, PlayChange
from characters.games.mastery.play.storage import to_json
from characters.games.mastery.rolling import results
from rules.mastery.combat import startle
from rules.mastery.combat.combatant import Combatant
from rules.mastery.companions import passing
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import ability_line
from rules.mastery.play import conditions, gauges, rests, uses
from rules.mastery.play.state import Play
from rules.problem import Refused
from rules.words import sentence


def step(
    play: Play, what: str, news: Sequence[str] = (), rolled: Sequence[tuple[str, Json]] = ()
) -> PlayChange:
    return PlayChange(to_json(play), f"{what}: {'; '.join(news)}." if news else f"{what}.", rolls=rolled)


def with_effect(change: PlayChange, line: str) -> PlayChange:
    """The player is told what the spell or ability does. The log keeps only what it cost."""
    return change._replace(news=f"{change.summary} {line}")


def gauge_news(evaluation: Evaluation, before: Play, after: Play) -> list[str]:
    old, new = (gauges.all_of(evaluation, each) for each in (before, after))
    was_below, is_below = (each.dying.below if each.dying else 0 for each in (before, after))
    return [
        *(f"{name} {gauge}" for name, gauge in new.items() if gauge != old[name]),
        *([f"{is_below} below 0"] if is_below and is_below != was_below else []),
        *conditions.changes(before, after),
    ]


def change_gauge(evaluation: Evaluation, play: Play, gauge: str, how: str, amount: int) -> PlayChange:
    now = gauges.all_of(evaluation, play)[gauge]
    if how == "set":
        if now.most is None or now.left is None:
            raise Refused(f"The maximum {gauge} is not known yet, so say how much is lost or regained.")
        if amount > now.most:
            raise Refused(f"{sentence(gauge)} can be at most {now.most}.")
        how, amount = ("lose" if amount < now.left else "regain"), abs(amount - now.left)
    after = gauges.moved(evaluation, play, gauge, -amount if how == "lose" else amount)
    if after == play:
        return PlayChange(to_json(play), news=f"{sentence(gauge)} stays at {now}.")
    verb = "Regained" if how == "regain" else "Spent" if gauge == "magan" else "Lost"
    return step(after, f"{verb} {amount}", gauge_news(evaluation, play, after))


def gain_condition(_: Evaluation, play: Play, name: str, tiers: int | None, held: bool = False) -> PlayChange:
    after = conditions.gained(play, name, tiers or 1, held=held)
    return step(after, sentence(", ".join(conditions.changes(play, after)) or f"{name} can go no higher"))


def roll_startle(evaluation: Evaluation, play: Play, dc: int, random: Random) -> PlayChange:
    who = Combatant(evaluation, play)
    trial = startle.startle_trial(who, dc)
    result, logged = results.rolled(who.now, trial, random)
    after = startle.startled(who, dc, result)
    return step(after, "Startle", conditions.changes(play, after) or ["no harm"], [(trial.name, logged)])


def set_ward(_: Evaluation, play: Play, against: str, pool: int) -> PlayChange:
    what = f"A ward of {pool} against {against} damage" if pool else f"The ward against {against} damage ends"
    return step(conditions.warded(play, against, pool), what)


def ease_condition(_: Evaluation, play: Play, name: str) -> PlayChange:
    after = conditions.eased(play, name)
    return step(after, sentence(", ".join(conditions.changes(play, after)) or f"no longer {name}"))


def end_condition(_: Evaluation, play: Play, name: str) -> PlayChange:
    return step(conditions.at_tier(play, name, 0), f"No longer {name}")


def hold_condition(_: Evaluation, play: Play, name: str, held: bool) -> PlayChange:
    return step(
        conditions.holding(play, name, play.tier_of(name) if held else 0),
        f"{name} {'is held' if held else 'is no longer held'}",
    )


def next_round(evaluation: Evaluation, play: Play, number: int) -> PlayChange:
    """The request names the round that was offered, so that two who press at once begin it once."""
    if play.round_number >= number:
        return PlayChange(to_json(play), news=f"Round {number} has begun already.")
    after, news = passing.next_round(evaluation, play, number)
    return step(after, f"Round {number}", news)


def end_fight(evaluation: Evaluation, play: Play) -> PlayChange:
    after, news = passing.end_of_fight(evaluation, play)
    return step(after, "The fight is over", news)


def rest(evaluation: Evaluation, play: Play, name: str, is_safe: bool, random: Random) -> PlayChange:
    had = rests.rest_had(evaluation, name, is_safe)
    after, news, dice = passing.rested(evaluation, play, had, random)
    rolled = [(had.name, rolls.plain_result("☾", sentence("; ".join(news)), dice))] if dice else []
    return step(after, had.name, news or ["nothing to give back"], rolled)


def use_ability(evaluation: Evaluation, play: Play, name: str) -> PlayChange:
    for ability in evaluation.picks(evaluation.choices.level).abilities:
        if ability.name == name and uses.can_be_used(ability):
            after = uses.used(evaluation, play, ability)
            left = uses.limited(evaluation, after).get(ability.shares or name)
            news = [*([f"{left.gauge} left"] if left else []), *gauge_news(evaluation, play, after)]
            line = ability_line(ability, conditions.in_play(evaluation, play))
            return with_effect(step(after, f"Used {name}", news), line)
    raise Refused("The character no longer has that ability.")
