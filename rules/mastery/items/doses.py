"""Taking, applying and throwing a dose of a concoction."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.mastery.actions import Action
from rules.mastery.combat.combatant import Combatant
from rules.mastery.items.bonuses import target_in_words
from rules.mastery.items.catalog import Dose
from rules.mastery.items.ways import PlainRoll, Way, makers_roll, unless_trained
from rules.mastery.play import conditions, gauges
from rules.mastery.play.catalog import ATTRITION, INJURED, UNCONSCIOUS
from rules.mastery.play.state import Play, StandingBonus

ALCHEMIST = "Trade (Alchemist)"
_HANDLING = "An alchemist needs its category as well as the rank, or else makes the same trial as anyone."


def _standing_bonuses(dose: Dose, play: Play) -> Iterator[StandingBonus]:
    substance, potency = dose
    for_fight = not substance.lasts_half_a_day
    if dulled := min(potency.of(substance.dulls), play.tier_of(INJURED)):
        yield StandingBonus(dulled, f"{substance.name} (Injuries)", for_fight=for_fight)
    for each in substance.bonuses:
        if potency.number >= each.get("from_potency", 1):
            yield StandingBonus(
                potency.of(each.get("add", 0)),
                f"{substance.name} ({target_in_words(each['on'])})",
                each["on"],
                modifier=each.get("modifier", ""),
                for_fight=for_fight,
            )


def _without_one_attrition(play: Play, form: str) -> Play:
    """Attrition that was noted by hand has no form, so any remedy ends it."""
    active = play.active(ATTRITION)
    if active is None:
        return play
    doses = list(active.doses)
    if stopped := next((each for each in doses if each.type == form), None):
        doses.remove(stopped)
    return conditions.with_active(play, replace(active, doses=tuple(doses), tier=1 if doses else 0))


def _taken(dose: Dose, taker: Combatant, totals: Sequence[int]) -> Play:
    """A second dose replaces the first, because one concoction never stacks."""
    substance, potency = dose
    evaluation, play = taker.evaluation, taker.play
    for name, amount in substance.gains.items():
        if (tiers := potency.of(amount) - play.tier_of(name)) > 0:
            play = conditions.gained(play, name, tiers, held=True, for_fight=True)
    others = [each for each in play.bonuses if not each.source.startswith(f"{substance.name} (")]
    is_still_at_work = len(others) < len(play.bonuses)
    for name, amount in () if is_still_at_work else substance.eases.items():
        play = conditions.eased(play, name, potency.of(amount))
    play = replace(play, bonuses=(*others, *_standing_bonuses(dose, play)))
    if substance.stops is not None:
        play = _without_one_attrition(play, substance.stops)
    if substance.wakes and taker.health.left == 0:
        play = conditions.at_tier(play, UNCONSCIOUS, 0)
    if not substance.damage:
        return gauges.healed(evaluation, play, potency.of(substance.heals) + sum(totals))
    if substance.damage in taker.immunities:
        return play
    return gauges.hurt(evaluation, play, max(0, sum(totals) - taker.resistances[substance.damage]))


def dose_ways(user: Combatant, target: Combatant, dose: Dose) -> Iterator[Way]:
    """Anyone can swallow a dose. Applying or throwing one takes an alchemist, or a trial."""
    substance, potency = dose
    delivery = set(substance.delivery)
    rolls: tuple[Action | PlainRoll, ...] = ()
    if substance.damage:
        rolls = (makers_roll(user, f"{substance.name}: {substance.damage} damage", [potency.damage]),)
    elif 0 < substance.healing_dice_from <= potency.number:
        rolls = (PlainRoll("Healing", (potency.damage,)),)
    handling = unless_trained(user, ALCHEMIST, potency.grade)
    note = "" if handling else _HANDLING
    effect = partial(_taken, dose, target)
    if substance.is_for_foes:
        if "thrown" in delivery:
            yield Way("throw", "Throw it", f"Aim it at 15, 30 or 45 feet. {note}".strip(), handling, rolls)
        elif delivery & {"wound", "touch"}:
            name = "Coat a blade" if "wound" in delivery else "Put it on a foe"
            needs = "It works on a hit that reaches health." if "wound" in delivery else ""
            yield Way("coat", name, f"{needs} {note}".strip(), handling, rolls)
        if "swallowed" in delivery:
            yield Way("slip", "Get a foe to swallow it", rolls=rolls)
            yield Way("swallow", "Swallow it yourself", rolls=rolls, effect=effect)
    elif "touch" in delivery:
        yield Way("apply", "Apply it", note, handling, rolls, effect)
    else:
        name = "Swallow it" if "swallowed" in delivery else "Breathe it in"
        yield Way("swallow", name, "It takes 1 AP.", rolls=rolls, effect=effect)
