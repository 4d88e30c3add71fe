"""A spell at its targets: their trials, and its damage, condition, healing or ward."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.mastery.actions import Action
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.hits import Hit, resolve
from rules.mastery.combat.strikes import Blow
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.play import conditions, gauges
from rules.mastery.play.catalog import ATTRITION
from rules.mastery.play.state import Dose, Play
from rules.mastery.spells.casting import casting
from rules.mastery.spells.spell import Spell, ap_at, speed_at

_ROLLS = {"damage": "spell", "heal": "healing"}
_WARD_A_RANK = 15


def roll_id(kind: str, form: str) -> str:
    """The id of the caster's action that rolls a spell's damage or healing, if it has either."""
    return f"{_ROLLS[kind]}:{form}" if kind in _ROLLS else ""


@dataclass(frozen=True)
class Magic:
    """What one caster's spell does. Its fields are plain values, so it can be stored as JSON."""

    name: str
    form: str
    dc: int
    kind: str = ""  # What it rolls: "damage", "heal" or nothing.
    trials: tuple[str, ...] = ()  # Attributes. The first resists it all, and a second resists its condition.
    condition: str = ""
    tiers: int = 1
    duration: str = "Instantaneous"  # A spell that lasts holds the tiers that it gives.
    attrition: int = 0
    cures: str = ""
    ward: str = ""
    ward_pool: int = 0
    is_area: bool = False
    phase: str = "Fast"
    ap: int = 1

    @property
    def roll_id(self) -> str:
        """One roll serves every target."""
        return roll_id(self.kind, self.form)


def magic_of(caster: Combatant, spell: Spell, cost: int | None = None) -> Magic:
    """`cost` is this casting's, before materials. A player's own damage spell is resisted with Agility."""
    known = casting(caster.now, caster.level, spell)
    cost = cost or spell.cost or 1
    sample = spell.sample
    gives = sample.gives if sample else ""
    attribute = caster.evaluation.character_class.casting_attribute or "Intelligence"
    return Magic(
        spell.name,
        spell.form,
        known.dc or 0,
        spell.kind if spell.kind in _ROLLS else "",
        sample.resisted_by if sample else ("Agility",) if spell.kind == "damage" else (),
        condition="" if gives == ATTRITION else gives,
        tiers=spell.condition_tier,
        duration=spell.duration,
        attrition=caster.now.tier(attribute, caster.level).number if gives == ATTRITION else 0,
        cures=sample.cures if sample else "",
        ward=sample.wards if sample else "",
        ward_pool=_WARD_A_RANK * known.form.rank.number if sample and sample.wards and known.form else 0,
        is_area=spell.scale != "Personal",
        phase=speed_at(cost),
        ap=ap_at(cost),
    )


def why_out_of_reach(magic: Magic, target: Combatant) -> str:
    """Only an area reaches a target in total cover or deep concealment."""
    hidden = [each for each in target.play.conditions if each.effect.bars_aiming]
    return (
        f"The target has {hidden[0]}, so only an area can reach it." if hidden and not magic.is_area else ""
    )


def trials(magic: Magic, target: Combatant) -> list[Action]:
    """Roll them in order, and stop at the first pass. A trial that is `off` fails without a roll."""
    return [
        target.trial(attribute, magic.dc, magic.form if magic.kind == "damage" and not number else "")
        for number, attribute in enumerate(magic.trials)
    ]


class Landed(NamedTuple):
    play: Play
    hit: Hit | None  # Only a spell that got its damage past the trial has one.
    news: list[str]  # What else happened. It has none of the target's figures.


def _why_no_condition(magic: Magic, target: Combatant) -> str:
    if target.heads > 1 and not magic.is_area:
        return f"a group cannot be {magic.condition} by a spell at one target"
    # A trait or a GM's own effect may have no form, and then works on anyone.
    is_another_form = magic.form not in ("", *DAMAGE_TYPES) and target.connected_form not in ("", magic.form)
    if magic.condition in ("Charmed", "Controlled") and is_another_form:
        return f"{magic.form} magic cannot make it {magic.condition}"
    return ""


def spell_lands(
    magic: Magic,
    target: Combatant,
    passed: Sequence[bool] = (),
    total: int = 0,
    dice: int = 1,
    by: str = "",
    *,
    is_new: bool = True,
    use_shield: bool = True,
) -> Landed:
    """`passed` has the results of its trials, `total` is the roll, and `by` is the caster's id.

    `is_new` is as for `conditions.gained`.
    """
    if passed and passed[0]:
        return Landed(target.play, None, ["resisted"])
    play, hit, news = target.play, None, []
    if magic.kind == "damage":
        blow = Blow(total, magic.form, dice, is_weapon=False, can_be_defended=False)
        hit = resolve(target, blow, use_shield=use_shield)
        play = hit.play
        if magic.attrition and not hit.is_immune:
            play = conditions.with_attrition(play, Dose(magic.attrition, magic.form))
    elif magic.kind == "heal" and not target.is_group:
        play = gauges.healed(target.evaluation, play, total)
        news.append(f"heals {total}" if play.health_lost else f"rolls {total}, and heals to full health")
    if magic.condition:
        if any(passed):
            news.append(f"resisted being {magic.condition}")
        elif reason := _why_no_condition(magic, target):
            news.append(reason)
        else:
            held, for_fight = magic.duration != "Instantaneous", magic.duration == "Short"
            play = conditions.gained(
                play, magic.condition, magic.tiers, by=by, held=held, for_fight=for_fight, is_new=is_new
            )
    if magic.cures:
        play = conditions.eased(play, magic.cures)
    if magic.ward:
        play = conditions.warded(play, magic.ward, magic.ward_pool)
        news.append(f"a ward of {magic.ward_pool} against {magic.ward} damage")
    return Landed(play, hit, [*news, *conditions.changes(target.play, play)])
