"""An attack, a spell or another act at its targets, from its dice until it lands.

The field names are stored data, and the keys in a zip. Everything is a plain value, so that the attack can be
worked out again whenever its target has changed.
"""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from pydantic import TypeAdapter

from characters.core.games.values import Json
from rules.mastery.actions import Action
from rules.mastery.combat.hits import Shares
from rules.mastery.combat.magic import Magic
from rules.mastery.combat.strikes import Blow
from rules.mastery.dice.roll import resolve
from rules.mastery.dice.roller import Result, throw_dice, typed_result


@dataclass(frozen=True)
class Thrown:
    total: int
    formula: str = ""
    faces: tuple[tuple[int, int], ...] = ()  # The sides and the face of each die that counts.
    is_real: bool = False  # Someone typed the total of real dice.
    success: bool | None = None
    all_ones: bool = False
    why: tuple[str, ...] = ()  # The items and conditions that changed the roll.

    @property
    def result(self) -> Result:
        return Result((), self.total, self.all_ones, self.success)


def thrown(action: Action, typed: int | None, random: Random) -> Thrown:
    """Rolls the action, unless a total was typed. A trial that is `off` fails without a roll."""
    if action.off:
        return Thrown(0, success=False)
    throw = resolve(action.roll)
    result = throw_dice(throw, random) if typed is None else typed_result(throw, typed)
    faces = (
        (die.sides, face) for pool in result.pools for die in pool if not die.dropped for face in die.faces
    )
    verdict = (result.success, result.natural_minimum)
    return Thrown(result.total, str(throw), tuple(faces), typed is not None, *verdict, action.why)


@dataclass(frozen=True)
class Part:
    """One hit, or one spell, at one target."""

    id: str
    target: str
    target_name: str
    blow: Blow | None = None  # For a spell, it holds the damage or the healing.
    dice: Thrown | None = None
    aim: Thrown | None = None
    is_rider: bool = False  # An item's extra die, which lands only if the hit before it did damage.
    is_asked: bool = False  # The target's player has yet to answer.
    defense: Thrown | None = None
    way: str = ""  # The ability that the target defends with.
    uses_shield: bool = True
    trials: tuple[Thrown, ...] = ()
    ruled: Shares | None = None  # Where the GM put the damage, in place of the rules.

    @property
    def is_miss(self) -> bool:
        return bool(self.aim and not self.aim.success)

    @property
    def has_real_dice(self) -> bool:
        return any(each and each.is_real for each in (self.dice, self.aim, self.defense, *self.trials))


@dataclass(frozen=True)
class Attack:
    attacker: str  # It is empty for a trap, a fall or Startle.
    attacker_name: str
    name: str
    parts: tuple[Part, ...]
    ap: int = 0
    line: str = ""  # What a maneuver, trait or spell does, for the GM to rule on.
    using: str = ""  # The id of the move that the attacker has in hand afterwards.
    ability: str = ""  # The maneuver to pay for.
    phase: str = ""  # The phase in which it was made, which says whose grant of AP pays for it.
    is_early: bool = False  # It came before a turn of the attacker's, so its condition falls when that ends.
    declared: str = ""  # The spell that was declared on the caster's sheet, which this one casts or loses.
    is_counted: bool = False  # It counts toward a creature's limit on attacks, or a caster's on spells.
    has_extra_attack: bool = False  # A creature strikes with its other hand too, which it can once a phase.
    weapon: str = ""  # The id of the weapon that may use up ammunition.
    magic: Magic | None = None  # Whatever its targets meet with a trial, and not with a defense.
    magan: int = 0
    miscast: Thrown | None = None
    is_forced: bool = False  # The caster turns a failed miscast trial into a pass, for a tier of Exhausted.
    startle_dc: int = 0
    stabilizes: bool = False
    is_confirmed: bool = False  # A GM made it, and it lands as soon as its targets' players have answered.

    @property
    def is_miscast(self) -> bool:
        return bool(self.miscast and not self.miscast.success and not self.is_forced)

    @property
    def asked(self) -> list[Part]:
        return [each for each in self.parts if each.is_asked]

    @property
    def ap_costs(self) -> Counter[str]:
        """By id. Each defense is 1 AP."""
        costs = Counter(each.target for each in self.parts if each.defense)
        return costs + Counter({self.attacker: self.ap})

    def with_part(self, changed: Part) -> "Attack":
        return replace(self, parts=tuple(changed if each.id == changed.id else each for each in self.parts))


_ATTACK = TypeAdapter(Attack)


def to_json(attack: Attack) -> Json:
    data: Json = _ATTACK.dump_python(attack, mode="json", exclude_defaults=True)
    return data


def from_json(data: object) -> Attack:
    return _ATTACK.validate_python(data)
