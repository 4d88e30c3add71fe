"""A familiar, a Puca or an Agathion, whose figures follow its owner's sheet."""

from dataclasses import dataclass, replace

from rules.mastery.attributes.tiers import TIERS
from rules.mastery.creatures.creature import HIT_TYPES, Attack, Creature, Trait
from rules.mastery.data_files import data_file
from rules.mastery.dice.chart import Dice
from rules.mastery.dice.trials import hallmark_dc, hallmark_tier
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.ranks import RANKS
from rules.mastery.play.state import Companion
from rules.mastery.vitals import figures

BONDS = data_file("mastery-companions")["bonds"]
SPEED_BY_SIZE = {"Small": -1, "Average": 0, "Large": 2}
WAYS_OF_MOVING = ("Walks", "Runs on four legs", "Flies", "Swims")
_MUNDANE_RESISTANCE = 6
_BUILT_FOR_IT = 4  # The speed that running on four legs, flying or swimming adds.


@dataclass(frozen=True, slots=True)
class Bond:
    """What a class's ability, and the picks that go with it, say of its companion."""

    name: str
    ability: str
    attribute: str  # Its die joins the hallmark's in every roll.
    shares_health: bool = False
    is_humanoid: bool = False  # It has no score in its health, and no resistance but its armor's.
    is_shaped_by_player: bool = True  # Otherwise the picks give the next three.
    size: str = "Average"
    moves: str = "Walks"
    damage: str = "Piercing"
    kind: str = ""
    immune: str = ""
    vulnerable: str = ""
    connected: str = ""
    resists: str = ""  # A type of damage, against which it adds the hallmark tier.
    senses: str = ""
    defense_bonus: int = 0
    attack_bonus_if_large: int = 0
    is_whole_at_dawn: bool = False


def bond_of(owner: Evaluation, level: int) -> Bond | None:
    had = {each.name for each in owner.picks(level).abilities}
    for name, row in BONDS.items():
        if row["ability"] in had:
            bond = Bond(name, **{key: value for key, value in row.items() if key != "picks"})
            for pick, changes in row["picks"].items():
                if pick in had:
                    bond = replace(bond, **changes)
            return bond
    return None


def health_dice(level: int) -> list[Dice]:
    """Two pools by the hallmark tier are two dice of each tier reached."""
    return [Dice(2, TIERS[tier].sides) for tier in range(1, hallmark_tier(level) + 1)]


def _health(owner: Evaluation, level: int, bond: Bond, companion: Companion) -> tuple[int, str]:
    """Its maximum, and the dice behind it. A pair of dice that is not rolled counts as its mean."""
    if bond.shares_health:
        return figures.health(owner, level).so_far or 0, ""
    pairs = health_dice(level)
    rolled = sum(companion.health_roll(tier) or dice.sides + 1 for tier, dice in enumerate(pairs, 1))
    dice = " + ".join(each.short for each in pairs)
    if bond.is_humanoid:
        return rolled, dice
    score = owner.attribute(bond.attribute, level).score
    return rolled + score, f"{dice} + {score}"


def _resistances(bond: Bond, tier: int) -> dict[str, int]:
    found = dict.fromkeys(HIT_TYPES, 0 if bond.is_humanoid else tier - 1)
    if not bond.is_humanoid:
        found |= dict.fromkeys(DAMAGE_TYPES, _MUNDANE_RESISTANCE + tier - 1)
    if bond.resists:
        found[bond.resists] += tier
    return {name: amount for name, amount in found.items() if amount}


def _plus(dice: str, bonus: int) -> str:
    return f"{dice} + {bonus}" if bonus else dice


def bonded_creature(owner: Evaluation, level: int, bond: Bond, companion: Companion) -> Creature:
    if bond.is_shaped_by_player:
        moves = bond.moves if bond.is_humanoid else companion.moves
        bond = replace(bond, size=companion.size, moves=moves, damage=companion.damage)
    tier = hallmark_tier(level)
    dice = f"d{owner.tier(bond.attribute, level).sides} + d{RANKS[tier - 1].sides}"
    dc_attribute = owner.choices.kit.hallmark_attribute or bond.attribute
    speed = 3 + tier + SPEED_BY_SIZE[bond.size]
    fast = speed + _BUILT_FOR_IT
    health, rolled = _health(owner, level, bond, companion)
    attack_bonus = bond.attack_bonus_if_large if bond.size == "Large" else 0
    traits = []
    if bond.shares_health:
        traits.append(Trait("Shared health", "It has its owner’s health, and at 0 it is gone until dawn."))
    if bond.moves == "Burrows":
        traits.append(Trait("Burrows", f"It moves through earth at speed {speed // 2}."))
    return Creature(
        name=bond.name,
        health=health,
        health_dice=rolled,
        attacks=(Attack("Attack", _plus(dice, attack_bonus), bond.damage),),
        defense=_plus(dice, bond.defense_bonus),
        trial=dice,
        dc=hallmark_dc(level, owner.tier(dc_attribute, level)),
        resistances=_resistances(bond, tier),
        speed=fast if bond.moves == "Runs on four legs" else speed,
        fly=fast if bond.moves == "Flies" else 0,
        swim=fast if bond.moves == "Swims" else 0,
        climbs=bond.moves == "Climbs",
        kind=bond.kind,
        size=bond.size,
        immune=bond.immune,
        vulnerable=bond.vulnerable,
        connected=bond.connected,
        senses=bond.senses,
        traits=tuple(traits),
    )
