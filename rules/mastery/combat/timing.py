"""What ends when. Each function is about one combatant, and says in words what changed for it."""

from collections.abc import Callable, Collection
from dataclasses import replace

from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.hits import resolve
from rules.mastery.combat.strikes import Blow
from rules.mastery.play import conditions, gauges, uses
from rules.mastery.play.catalog import ATTRITION, IMPAIRED
from rules.mastery.play.fights import Passed, news_of, over
from rules.mastery.play.state import Active, Play
from rules.words import count


def turn_ends(who: Combatant) -> Passed:
    """Its own turn ends: Attrition does its damage and goes, and Tainted or Fortified changes its health.

    A declared spell is lost now. One that is declared later in the round is for the next round.
    """
    before, news = who.play, []
    attrition = before.active(ATTRITION)
    if attrition:
        if not attrition.doses:
            news.append("Attrition does its damage now, which is for you to enter")
        for dose in attrition.doses:
            hit = resolve(who, Blow(dose.amount, dose.type, can_be_defended=False, passes_armor=True))
            who = who.after(hit.play)
            news.append(f"{hit.outcome} from Attrition")
        who = who.after(conditions.at_tier(who.play, ATTRITION, 0))
    for each in before.conditions:
        change = each.effect.health_a_turn
        if change < 0 or (change and who.health.lost and not who.is_out):
            who = who.after(gauges.moved(who.evaluation, who.play, "health", change))
            news.append(f"{'lost' if change < 0 else 'regained'} {abs(change)} health from {each}")
        if each.condition.falls_by_trial and each.tier > each.tiers_held:
            news.append(f"a free Wisdom trial sheds a tier of {each.name} if its cause is out of sight")
    if before.declared:
        news.append(f"{before.declared.name} was not cast")
    return Passed(replace(who.play, declared=None), [*news, *conditions.changes(before, who.play)])


def _fallen(play: Play, is_due: Callable[[Active], bool]) -> Play:
    for each in filter(is_due, play.conditions):
        if each.is_new:
            play = conditions.with_active(play, replace(each, is_new=False))
        elif each.falls:
            play = conditions.eased(play, each.name)
    return play


def inflicters_turn_ends(who: Combatant, inflicter: str) -> Passed:
    """The unheld tiers that `inflicter` was the last to add fall by one, unless it added them this turn."""
    after = _fallen(who.play, lambda each: each.by == inflicter)
    return Passed(after, conditions.changes(who.play, after))


def round_ends(who: Combatant, inflicters: Collection[str] = ()) -> Passed:
    """`inflicters` are the ids of those whose turns ended in this round. Other conditions fall now."""
    play, back = uses.refilled(who.evaluation, who.play, uses.EACH_ROUND)
    play = _fallen(play, lambda each: each.is_new or each.by not in inflicters)
    news = news_of(who.play, play, back)
    if (dying := gauges.dying(who.evaluation, play)) and dying.rounds:
        left = dying.rounds - 1
        play = replace(play, dying=replace(dying, rounds=left))
        news.append(
            f"dying, with {count(left, 'round')} left" if left else "dead, unless the GM rules otherwise"
        )
    return Passed(play, news)


def later_round_begins(who: Combatant) -> Passed:
    """Startle's Impaired falls by one as each round after the first begins."""
    active = who.play.active(IMPAIRED)
    if not (active and active.startled):
        return Passed(who.play, [])
    play = conditions.with_active(who.play, replace(active, startled=active.startled - 1))
    play = conditions.eased(play, IMPAIRED)
    return Passed(play, conditions.changes(who.play, play))


def whole_round_passes(who: Combatant) -> Passed:
    """For a sheet by itself, which knows nobody's turn: its own turn ends, and then the round."""
    news: list[str] = []
    for moment in (turn_ends, round_ends, later_round_begins):
        play, more = moment(who)
        who, news = who.after(play), [*news, *more]
    return Passed(who.play, news)


def fight_ends(who: Combatant) -> Passed:
    play, back = uses.refilled(who.evaluation, over(who.play), uses.AFTER_A_FIGHT)
    return Passed(play, news_of(who.play, play, back))
