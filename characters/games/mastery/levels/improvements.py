"""What one level improved: ranks, dice, DCs and goals."""

from collections.abc import Iterator

from characters.games.mastery.looks import ICONS, icon_of
from characters.games.mastery.sheet.live import dice_and_mean
from characters.web.improvements import Improvement
from rules.mastery import actions
from rules.mastery.actions import Action
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.masteries.standing import Standing
from rules.mastery.planning.goals import describe
from rules.mastery.rulebook import Pool


def _compared(before: Action, now: Action) -> str:
    old, new = (dice_and_mean(each.roll)[0] for each in (before, now))
    parts = [f"{old} → {new}"] * (old != new) + [f"DC {before.dc} → {now.dc}"] * (before.dc != now.dc)
    return ", ".join(parts)


def _new_rank(evaluation: Evaluation, before: Standing, now: Standing) -> Improvement:
    mastery = now.mastery
    if mastery.pool == Pool.WEAPON:
        details = f"d{before.rank.sides} → d{now.rank.sides}"
    else:
        details = _compared(actions.trial_action(evaluation, before), actions.trial_action(evaluation, now))
    return Improvement(
        mastery.pool, icon_of(mastery), mastery.name, f"{before.rank.name} → {now.rank.name}", details
    )


def improvements(evaluation: Evaluation, level: int) -> Iterator[Improvement]:
    rulebook = evaluation.rulebook
    pairs = {
        now.mastery.key: (evaluation.standing(now.mastery.key, level - 1), now)
        for now in evaluation.standings(level)
    }
    for goal in evaluation.choices.goals:
        if goal.key in pairs:
            before, now = pairs[goal.key]
            if before.rank.points < RANK_NAMED[goal.rank].points <= now.rank.points:
                yield Improvement("attributes", ICONS["Sacred"], describe(rulebook, goal), "Goal met")
    yield from (_new_rank(evaluation, *pair) for pair in pairs.values() if pair[0].rank != pair[1].rank)
    for weapon in actions.weapons(evaluation):
        old, new = (actions.attack_action(evaluation, at, weapon) for at in (level - 1, level))
        if not new.off and (details := _compared(old, new)):
            low, high = (f"{dice_and_mean(each.roll)[1]:.1f}" for each in (old, new))
            average = f"Average stays {high}" if low == high else f"Average {low} → {high}"
            yield Improvement("weapon", icon_of(rulebook.masteries[weapon.type]), new.name, average, details)
    was, hallmark = (actions.hallmark(evaluation, at) for at in (max(1, level - 1), level))
    if was and hallmark and was.tier != hallmark.tier:
        news = f"Tier {was.tier} → {hallmark.tier}"
        yield Improvement("spell", ICONS["Spellcraft"], hallmark.name, news, f"DC {was.dc} → {hallmark.dc}")


def on_the_way(evaluation: Evaluation, level: int) -> Iterator[Improvement]:
    """The masteries that gained a point and no rank."""
    for now in evaluation.standings(level):
        before = evaluation.standing(now.mastery.key, level - 1)
        if now.points > before.points and now.rank == before.rank:
            yield Improvement(now.mastery.pool, icon_of(now.mastery), now.mastery.name, now.progress)
