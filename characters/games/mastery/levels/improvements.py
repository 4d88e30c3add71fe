"""What one level improved: ranks, dice, DCs and goals."""

from collections.abc import Iterator

from characters.games.mastery.looks import ICONS, icon_of, weapon_icon
from characters.games.mastery.sheet.live import dice_and_mean, live_vitals
from characters.web.improvements import Improvement
from rules.mastery import actions
from rules.mastery.actions import Action
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment.attacks import attack_action, weapons
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import ability_line
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.masteries.standing import Standing
from rules.mastery.masteries.unlocks import still_to_unlock
from rules.mastery.planning.goals import describe
from rules.mastery.rulebook import Pool
from rules.mastery.vitals.experience import title_at


def _compared(before: Action, now: Action) -> str:
    old, new = (dice_and_mean(each.roll)[0] for each in (before, now))
    parts = []
    if old != new:
        parts.append(f"{old} → {new}")
    if before.dc != now.dc:
        parts.append(f"DC {before.dc} → {now.dc}")
    return ", ".join(parts)


def _new_rank(evaluation: Evaluation, level: int, before: Standing, now: Standing) -> Improvement:
    mastery = now.mastery
    if mastery.is_style:  # A style is trained for its maneuvers, and adds no die to an attack.
        unlocks = still_to_unlock(evaluation.picks(level - 1), mastery, now.rank)
        details = f"Gives {unlocks}" if unlocks else ""
    elif mastery.pool == Pool.WEAPON:
        details = f"Rank die d{before.rank.sides} → d{now.rank.sides}"
    else:
        details = _compared(
            actions.trial_action(evaluation, level - 1, before), actions.trial_action(evaluation, level, now)
        )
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
    for aim in evaluation.choices.attribute_goals:
        if (
            evaluation.attribute(aim.key, level - 1).score
            < aim.score
            <= evaluation.attribute(aim.key, level).score
        ):
            yield Improvement("attributes", ICONS["Sacred"], describe(rulebook, aim), "Goal met")
    yield from (
        _new_rank(evaluation, level, *pair) for pair in pairs.values() if pair[0].rank != pair[1].rank
    )
    for weapon in weapons(evaluation):
        old, new = (attack_action(evaluation, at, weapon) for at in (level - 1, level))
        if not new.off and (details := _compared(old, new)):
            low, high = (f"{dice_and_mean(each.roll)[1]:.1f}" for each in (old, new))
            average = f"Average stays {high}" if low == high else f"Average {low} → {high}"
            yield Improvement("weapon", weapon_icon(rulebook, weapon), new.name, average, details)
    was, hallmark = (actions.hallmark(evaluation, at) for at in (max(1, level - 1), level))
    if was and hallmark and was.tier != hallmark.tier:
        news = f"Tier {was.tier} → {hallmark.tier}"
        details = f"DC {was.dc} → {hallmark.dc}" if hallmark.dc else f"d{was.sides} → d{hallmark.sides}"
        yield Improvement("spell", ICONS["Spellcraft"], hallmark.name, news, details)
    yield from _body(evaluation, level)
    yield from _abilities(evaluation, level)


def _body(evaluation: Evaluation, level: int) -> Iterator[Improvement]:
    for name in ATTRIBUTES:
        before, now = (evaluation.attribute(name, at) for at in (level - 1, level))
        if before.score != now.score:
            die = f"d{before.tier.sides} → d{now.tier.sides}" if before.tier != now.tier else ""
            yield Improvement("attributes", ICONS["Athletics"], name, f"{before.score} → {now.score}", die)
    for name, value, gain in live_vitals(evaluation, level):
        if gain:
            yield Improvement("attributes", ICONS["Trade (Healer)"], name, f"{value - gain} → {value}")
    old, title = (title_at(evaluation.character_class, at) for at in (max(1, level - 1), level))
    if title and title != old:
        yield Improvement("attributes", ICONS["Presence"], "A new title", title)


def _abilities(evaluation: Evaluation, level: int) -> Iterator[Improvement]:
    had = evaluation.picks(level - 1).abilities
    for ability in evaluation.picks(level).abilities:
        if ability not in had:
            accent, icon = ("weapon", "Two-Weapon") if ability.is_maneuver else ("skill", "Lore")
            line = ability_line(ability, evaluation, level)
            yield Improvement(accent, ICONS[icon], ability.name, f"New {ability.kind}", line)


def on_the_way(evaluation: Evaluation, level: int) -> Iterator[Improvement]:
    """The masteries that gained a point and no rank."""
    for now in evaluation.standings(level):
        before = evaluation.standing(now.mastery.key, level - 1)
        if now.points > before.points and now.rank == before.rank:
            yield Improvement(now.mastery.pool, icon_of(now.mastery), now.mastery.name, now.progress)
