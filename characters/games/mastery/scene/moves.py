"""What a combatant can do with its AP: its attacks, spells, maneuvers and traits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from characters.games.mastery.looks import ICONS, weapon_icon
from characters.games.mastery.sheet import lines
from rules.mastery.actions import Action
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.magic import Magic, magic_of
from rules.mastery.combat.strikes import Strike, as_a_maneuver, shield_strike, with_health_damage
from rules.mastery.creatures.creature import Creature
from rules.mastery.equipment.attacks import wielded
from rules.mastery.lines.lines import ability_line
from rules.mastery.picks.amounts import costs_of
from rules.mastery.picks.catalog import ABILITIES, Ability
from rules.mastery.picks.maneuvers import maneuver_action, maneuvers, weapons_for
from rules.mastery.play.casting import cast_for
from rules.mastery.spells.spell import Spell

_USED_TRAITS = ("attack", "action", "reaction", "action or reaction", "aura", "declaration")
_PAST_ARMOR = {each.name for each in ABILITIES if each.health_damage}  # No weapon's dice fit these traits.


@dataclass(frozen=True)
class Move:
    id: str
    name: str
    note: str
    icon: str = ICONS["Tactics"]
    ap: int = 1
    phase: str = "Fast"
    dice: str = ""
    line: str = ""
    strike: Strike | None = None  # With a maneuver's roll in it, where the move is one.
    spell: Spell | None = None
    magic: Magic | None = None
    ability: Ability | None = None
    may_miscast: bool = False  # It needs a miscast trial even when it is cast as recorded.
    is_improvised: bool = False  # The GM types its damage, its trial or its condition.
    is_counted: bool = False  # It counts toward a creature's limit on attacks, or a caster's on spells.

    @property
    def is_held(self) -> bool:
        """Whether it is a weapon or a spell, which can be declared and sets one's phase."""
        return self.id.startswith(("attack:", "cast:"))

    @property
    def is_area(self) -> bool:
        return bool(self.magic and self.magic.is_area)

    @property
    def is_hostile(self) -> bool:
        return bool(self.strike or self.is_improvised or (self.magic and self.magic.trials))


STABILIZE = Move(
    "stabilize", "Stabilize", "2 AP · Stops a dying neighbor’s timer", ICONS["Trade (Healer)"], ap=2
)
IMPROVISED = Move("other", "Something else", "Your own damage, trial or condition", is_improvised=True)
HAZARD = replace(IMPROVISED, name="A hazard", ap=0)


def _weapon_id(strike: Strike) -> str:
    return strike.id.removeprefix("attack:")


def of_strike(who: Combatant, strike: Strike) -> Move:
    dice, name, icon, line = lines.dice_of(strike.action.roll), strike.name, ICONS["Swords"], ""
    damage = strike.types[0]
    if other := strike.other_hand:
        second = lines.dice_of(other.action.roll)
        dice = f"{dice}, twice" if second == dice else f"{dice}, {second}"
        name = f"{name} ×2" if other.name == name else f"{name} and {other.name}"
    if creature := who.creature:
        grip = creature.attacks[int(_weapon_id(strike))].grip
        name = f"{strike.name}, {grip}" if grip else name
        riders = (f"{each.name}: {each.line}" for each in creature.traits if each.kind == "mob")
        line = " ".join(filter(None, [strike.action.note, *riders]))
    elif weapon := who.evaluation.choices.kit.weapon(_weapon_id(strike)):
        icon = weapon_icon(who.evaluation.rulebook, weapon)
        damage = lines.what_it_shoots(weapon, who.evaluation.choices.kit) or damage
    reasons = (each.removeprefix(f"{name}: ") for each in strike.action.why)
    note = " · ".join([strike.phase, "1 AP", damage, *reasons])
    return Move(
        strike.id, name, note, icon, 1, strike.phase, dice, line, strike, is_counted=bool(who.creature)
    )


def _of_spell(who: Combatant, spell: Spell) -> Move | None:
    shown = lines.spell_line(who.now, who.level, spell)
    if shown.is_off:
        return None
    magic = magic_of(who, spell)
    may_miscast = bool(spell.cost and cast_for(who.play, spell, spell.cost, spell.cost).miscast_dc)
    note = f"{magic.phase} · {magic.ap} AP · {shown.brief}" + (" · May miscast" if may_miscast else "")
    facts = (magic.ap, magic.phase, shown.dice, shown.effect)
    move = Move(f"cast:{spell.name}", spell.name, note, shown.icon, *facts)
    return replace(move, spell=spell, magic=magic, may_miscast=may_miscast, is_counted=True)


def _of_maneuver(who: Combatant, maneuver: Ability) -> Move:
    """It is made with the weapon in hand if that will do, and otherwise with the first that can make it."""
    now, level = who.now, who.level
    fitting = weapons_for(now, level, maneuver)
    held = _weapon_id(who.in_hand) if who.in_hand else ""
    weapon = next((each for each in fitting if each.id == held), next(iter(fitting), None))
    note, line = " · ".join(costs_of(now, level, maneuver)), ability_line(maneuver, now, level)
    move = Move(f"use:{maneuver.name}", maneuver.name, note, ap=maneuver.ap or 0, line=line, ability=maneuver)
    strike = weapon and who.attack(f"attack:{weapon.id}")
    if not (weapon and strike):
        return move
    move = replace(move, icon=weapon_icon(now.rulebook, weapon))
    action: Action | None = who.action(f"maneuver:{maneuver.name}:{weapon.id}")
    is_an_attack = maneuver.rolls == "attack"
    if action and is_an_attack:
        strike = as_a_maneuver(strike, maneuver, action)
    if maneuver.health_damage:
        strike = with_health_damage(now, maneuver, weapon, strike)
    if (action and is_an_attack) or maneuver.health_damage:
        move = replace(move, dice=lines.dice_of(strike.action.roll), strike=strike)
    if maneuver.resisted_by and not is_an_attack:
        dc = maneuver_action(now, level, maneuver, weapon).dc or 0
        kind = "damage" if maneuver.health_damage else ""
        move = replace(move, magic=Magic(maneuver.name, "", dc, kind, maneuver.resisted_by[:1]))
    return move


def _of_traits(who: Combatant, creature: Creature) -> Iterator[Move]:
    """A trait is only text. One that is an attack rolls the weapon in hand, unless the GM types a total."""
    for trait in creature.traits:
        if trait.kind in _USED_TRAITS:
            note = " · ".join(filter(None, [f"{trait.ap} AP" if trait.ap else "", trait.kind.capitalize()]))
            move = Move(f"use:{trait.name}", trait.name, note, ap=trait.ap, line=trait.line)
            is_an_attack = trait.kind == "attack"
            strike = who.in_hand if is_an_attack and trait.name not in _PAST_ARMOR else None
            dice = lines.dice_of(strike.action.roll) if strike else ""
            strike = strike and replace(strike, other_hand=None)
            yield replace(move, dice=dice, strike=strike, is_improvised=True, is_counted=is_an_attack)


def moves_of(who: Combatant) -> list[Move]:
    found = [of_strike(who, each) for each in who.attacks]
    if who.creature:
        return [*found, *_of_traits(who, who.creature)]
    found += filter(None, (_of_spell(who, each) for each in who.evaluation.choices.spells))
    found += (_of_maneuver(who, each) for each in maneuvers(who.now, who.level))
    weapon = who.in_hand and who.evaluation.choices.kit.weapon(_weapon_id(who.in_hand))
    if strike := weapon and shield_strike(who.now, weapon):
        # It cannot be held in place of a weapon, so its id is not that of an attack.
        found.append(replace(of_strike(who, strike), id="shield", icon=ICONS["Weapon and Shield"]))
    return [*found, STABILIZE]


def declared(who: Combatant) -> Move | None:
    """One who has declared nothing and has no weapon attacks with the first spell that does damage."""
    spells = who.evaluation.choices.spells
    name = f"cast:{who.play.declared.name}" if who.play.declared else who.holding
    wanted = [each for each in spells if f"cast:{each.name}" == name]
    if not (who.attack(who.holding) or wielded(who.evaluation)):
        wanted += (each for each in spells if each.kind == "damage" and each.cost)
    spell = next(filter(None, (_of_spell(who, each) for each in wanted)), None)
    return spell or (of_strike(who, who.in_hand) if who.in_hand else None)
