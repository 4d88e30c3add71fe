"""The ways of using healing supplies, meals, scrolls and concoctions, and of repairing armor."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.mastery.attributes.tiers import Tier
from rules.mastery.combat.combatant import Combatant
from rules.mastery.dice.chart import Dice, chart_entry
from rules.mastery.dice.roll import Bonus
from rules.mastery.equipment.catalog import CONCOCTIONS
from rules.mastery.equipment.kit import Item, Kit, stacked
from rules.mastery.items.catalog import DOSES, FOOD, GRADES, SUPPLIES, Grade, Meal, grade_of_scroll
from rules.mastery.items.doses import dose_ways
from rules.mastery.items.scrolls import Scroll
from rules.mastery.items.ways import (
    PlainRoll,
    Way,
    is_trained_for,
    makers_roll,
    trade_dice,
    trade_trial,
    unless_trained,
)
from rules.mastery.play import conditions, gauges
from rules.mastery.play.catalog import INJURED
from rules.mastery.play.state import Play
from rules.words import count, listed

HEALER, SCRIBE, BLACKSMITH = "Trade (Healer)", "Trade (Scribe)", "Trade (Blacksmith)"
REPAIR_MULTIPLE = 4
_MOST_TIERS_TREATED = 3
_TREATING_TAKES = {"Tainted": "2 AP", "Infected": "10 minutes"}


def _healed(target: Combatant, amount: int, play: Play | None = None) -> Play:
    return gauges.healed(target.evaluation, play or target.play, amount)


def _treating_injuries(target: Combatant, grade: Grade, treated: int) -> Way:
    """Tiers that no Injury takes up heal as a supply of that many tiers would."""
    left_over = grade.tier - treated
    play = conditions.eased(target.play, INJURED, treated)
    return Way(
        f"injuries:{treated}",
        f"Treat {'1 Injury' if treated == 1 else f'{treated} Injuries'}",
        "It takes 10 minutes, and counts as dressing the wounds.",
        rolls=(PlainRoll("Healing", (GRADES[left_over - 1].healing,)),) if left_over else (),
        effect=lambda totals: _healed(target, sum(totals), play),
        treats=INJURED,
    )


def _treating(user: Combatant, target: Combatant, grade: Grade, condition: str, tiers: int) -> Way:
    """Each tier after the first costs 2 of the supply's bonus."""
    bonus = Bonus(grade.tier - 1 - 2 * (tiers - 1), f"{grade.name} supplies")
    return Way(
        f"{condition}:{tiers}",
        f"Treat {count(tiers, 'tier')} of {condition}",
        f"It takes {_TREATING_TAKES[condition]}, and a Healer trial against the DC of its cause.",
        trials=(trade_trial(user, HEALER, None, bonus),),
        effect=lambda _: conditions.eased(target.play, condition, tiers),
        treats=condition,
        asks_dc=True,
    )


def _supply_ways(user: Combatant, target: Combatant, grade: Grade, knows_conditions: bool) -> Iterator[Way]:
    yield Way(
        "dress",
        "Dress wounds",
        "It takes 10 minutes, and works once after each fight.",
        rolls=(PlainRoll("Healing", (grade.healing, *trade_dice(user, HEALER))),),
        effect=lambda totals: _healed(target, sum(totals)),
    )
    yield Way(
        "first aid",
        "Give first aid",
        f"It takes 2 AP and gives back {grade.tier} health, once for each Injury.",
        effect=lambda _: _healed(target, grade.tier),
    )
    if not knows_conditions:
        yield from (_treating_injuries(target, grade, treated) for treated in range(1, grade.tier + 1))
    elif injuries := target.play.tier_of(INJURED):
        yield _treating_injuries(target, grade, min(grade.tier, injuries))
    for condition in _TREATING_TAKES:
        most = min(_MOST_TIERS_TREATED, 1 + (grade.tier - 1) // 2)
        if knows_conditions:
            most = min(most, target.play.tier_of(condition))
        yield from (_treating(user, target, grade, condition, tiers) for tiers in range(1, most + 1))


def _tiers_for_meals(eater: Combatant) -> dict[str, Tier]:
    character_class = eater.evaluation.character_class
    attributes = {"Health": "Endurance"}
    if character_class.casts:
        attributes["Magan"] = character_class.casting_attribute
    return {what: eater.evaluation.tier(attribute, eater.level) for what, attribute in attributes.items()}


def in_brief(item: Item, user: Combatant) -> str:
    """What using it does, in a few words and with the character's own figures."""
    if item.scroll:
        return str(item.scroll)
    if grade := SUPPLIES.get(item.name):
        return f"Heals {PlainRoll('', (grade.healing, *trade_dice(user, HEALER)))}"
    if meal := FOOD.get(item.name):
        gains = (
            f"{Dice(meal.dice, tier.sides) if meal.dice else meal.tiers * tier.number} {what.lower()}"
            for what, tier in _tiers_for_meals(user).items()
        )
        return f"Gives back {listed(gains)}"
    return CONCOCTIONS[item.name].category if item.name in CONCOCTIONS else ""


def _eating(eater: Combatant, meal: Meal) -> Way:
    tiers = _tiers_for_meals(eater)

    def effect(totals: Sequence[int]) -> Play:
        health, *magan = totals or [meal.tiers * each.number for each in tiers.values()]
        return gauges.recharged(eater.evaluation, _healed(eater, health), sum(magan))

    rolls = (PlainRoll(what, (Dice(meal.dice, tier.sides),)) for what, tier in tiers.items() if meal.dice)
    note = "A hot meal also adds the tier to the next rest. A day with no meal adds a tier of Exhausted."
    return Way("eat", "Eat", note, rolls=tuple(rolls), effect=effect)


def _scroll_ways(user: Combatant, target: Combatant, scroll: Scroll) -> list[Way]:
    """A scroll does not say its tradition, so the reader chooses. The likelier way is first."""
    grade = grade_of_scroll(scroll.magan)
    dice = [chart_entry(each) for each in scroll.dice]
    plain = Way(
        "read",
        "Just read it",
        f"For a scribe of its tradition at {grade.rank.name} or better.",
        rolls=(makers_roll(user, scroll.spell, dice, heals=scroll.heals),) if dice else (),
        effect=(lambda totals: _healed(target, sum(totals))) if scroll.heals else None,
    )
    with_a_trial = replace(
        plain,
        id="try",
        name="Try to read it",
        note="Failing ruins it. For a scroll of another tradition, you also need its form.",
        trials=(trade_trial(user, SCRIBE, grade.dc),),
    )
    is_a_scribe = user.evaluation.character_class.casts and is_trained_for(user, SCRIBE, grade)
    return [plain, with_a_trial] if is_a_scribe else [with_a_trial, plain]


def can_be_used(item: Item) -> bool:
    return bool(item.scroll) or item.name in SUPPLIES or item.name in FOOD or item.name in DOSES


def helps_others(item: Item) -> bool:
    """Whether a character can use it on another of the party."""
    if item.scroll:
        return item.scroll.heals
    return item.name in SUPPLIES or (item.name in DOSES and not DOSES[item.name].substance.is_for_foes)


def ways_of_using(
    item: Item, user: Combatant, target: Combatant, *, knows_conditions: bool = True
) -> list[Way]:
    """A user who may not know the target's conditions is offered every treatment, which tells nothing."""
    if item.scroll:
        return _scroll_ways(user, target, item.scroll)
    if grade := SUPPLIES.get(item.name):
        first = unless_trained(user, HEALER, grade)
        ways = _supply_ways(user, target, grade, knows_conditions)
        return [replace(each, trials=(*first, *each.trials)) for each in ways]
    if item.name in FOOD:
        return [_eating(target, FOOD[item.name])]
    return list(dose_ways(user, target, DOSES[item.name])) if item.name in DOSES else []


def uses_left(item: Item) -> int | None:
    """Of one that has several uses."""
    uses = DOSES[item.name].substance.uses if item.name in DOSES else 1
    return max(1, uses - item.wear) if uses > 1 else None


def after_use(kit: Kit, item: Item) -> Kit:
    if item.name in DOSES and not DOSES[item.name].substance.uses:
        return kit
    kit = kit.using(item)
    if (uses_left(item) or 1) > 1:
        return replace(kit, gear=stacked([*kit.gear, replace(item, count=1, wear=item.wear + 1)]))
    return kit


def repair_roll(smith: Combatant) -> PlainRoll:
    """A Repair Kit gives back `REPAIR_MULTIPLE` times this."""
    return PlainRoll("Repair", trade_dice(smith, BLACKSMITH))
