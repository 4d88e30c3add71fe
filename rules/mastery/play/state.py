"""One character's state of play. Its field names are stored data, and the keys in a file.

It holds what is lost, and never what is left, so that a new maximum moves the current value exactly once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.counters import Counter
from rules.mastery.creatures.creature import Creature
from rules.mastery.dice.roll import Modifier
from rules.mastery.items.bonuses import ItemBonus, target_in_words
from rules.mastery.play.catalog import CONDITIONS, Condition, Effect
from rules.words import signed


@dataclass(frozen=True, slots=True)
class Dose:
    """The damage that one Attrition does when its victim's turn ends."""

    amount: int
    type: str = ""  # A form, or empty for Bleeding, which nothing resists.


@dataclass(frozen=True, slots=True)
class Active:
    """A condition that the character has."""

    name: str
    tier: int = 1  # For a condition that stacks, this is how many.
    held: bool = False  # A source holds the whole condition, so no tier falls.
    held_tiers: int = 0  # How many tiers a source holds, when it does not hold them all.
    held_for_fight: int = 0  # How many of the held tiers end with the fight, as a Short spell's do.
    startled: int = 0  # How many tiers came from Startle. They fall as a round begins.
    by: str = ""  # The id of whoever last added a tier, if that is known.
    is_new: bool = False  # It was added in this turn or round, so it skips its next fall.
    doses: tuple[Dose, ...] = ()  # Only Attrition has these.

    @property
    def condition(self) -> Condition:
        return CONDITIONS[self.name]

    @property
    def effect(self) -> Effect:
        return self.condition.tiers[0 if self.condition.stacks else self.tier - 1]

    @property
    def tiers_held(self) -> int:
        return self.tier if self.held else min(self.held_tiers, self.tier)

    def holding(self, tiers: int) -> "Active":
        is_whole = tiers >= self.tier
        for_fight = min(self.held_for_fight, tiers, self.tier)
        return replace(self, held=is_whole, held_tiers=0 if is_whole else tiers, held_for_fight=for_fight)

    @property
    def falls(self) -> bool:
        """Whether it has a tier that time alone takes away, other than Startle's."""
        is_timed = self.condition.can_fall and not self.condition.falls_by_trial
        return is_timed and self.tier > self.tiers_held + self.startled

    def __str__(self) -> str:
        return self.name if self.condition.most == 1 else f"{self.name} {self.tier}"


@dataclass(frozen=True, slots=True)
class Dying:
    target: int  # The DC of the latest Endurance trial.
    rounds: int | None = None  # Rounds left to live: 0 is dead, and None is a Cursed, who has no timer.
    trial_due: bool = False  # The Endurance trial, or a Cursed's Endurance die, is still to be rolled.
    traumas_due: int = 0
    below: int = 0  # How far a Cursed's health is below 0.


@dataclass(frozen=True, slots=True)
class Declared:
    """A spell that is paid for, and has not taken effect yet."""

    name: str
    form: str
    kind: str = ""  # What it rolls: "damage", "heal" or nothing.
    miscast_dc: int = 0  # The DC of the miscast trial that its casting needs, or 0 for none.
    losses: tuple[int, ...] = ()  # Each loss of health since, which needs a miscast trial against it.
    is_miscast: bool = False  # Its miscast trial has failed, and the caster may still force it.

    @property
    def next_step(self) -> str:
        return "force" if self.is_miscast else "keep" if self.losses else "cast"


@dataclass(frozen=True, slots=True)
class StandingBonus:
    """Its `on`, `die`, `type` and `modifier` are as an item has them. No `on` means every roll."""

    amount: int
    source: str
    on: str = ""
    die: str = ""
    type: str = ""
    modifier: str = ""
    weapon: str = ""  # The name of the only weapon that it is for.
    skips_armor: bool = False  # Its die goes straight to health.
    for_fight: bool = False  # It ends with the fight.

    @property
    def bonus(self) -> ItemBonus:
        return ItemBonus(self.on, self.amount, self.die, self.type, self.modifier)

    def __str__(self) -> str:
        if not (self.on or self.modifier):
            return f"{self.source} {signed(self.amount)}"
        # A concoction's several bonuses have their targets in their sources, to tell them apart.
        source = self.source.removesuffix(f" ({target_in_words(self.on)})")
        return f"{source}: {self.bonus}" + (f" on {self.weapon}" if self.weapon else "")


@dataclass(frozen=True, slots=True)
class SavedRoll:
    name: str
    what: str  # An action's id.
    tuning: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Companion:
    """It has a `bond`, and figures that follow its owner's, or a `creature` of its own."""

    id: str
    name: str = ""
    bond: str = ""  # Such as "Puca".
    creature: Creature | None = None
    # The next four shape a companion that has a bond.
    size: str = "Average"
    moves: str = "Walks"
    damage: str = "Piercing"
    health_rolls: tuple[int, ...] = ()  # By tier, from 1. Dice that are not rolled yet are 0.
    armor: str = ""  # Or barding.
    health_lost: int = 0
    armor_wear: int = 0
    shield_wear: int = 0
    wards: Mapping[str, int] = field(default_factory=dict)
    conditions: tuple[Active, ...] = ()
    armed_with: int = 0

    @property
    def called(self) -> str:
        return self.name or (self.creature.name if self.creature else self.bond)

    def health_roll(self, tier: int) -> int:
        return self.health_rolls[tier - 1] if tier <= len(self.health_rolls) else 0

    def with_health_rolls(self, totals: Sequence[int]) -> "Companion":
        """Those of higher tiers are kept, for a character whose level was lowered."""
        rolls = [*totals, *self.health_rolls[len(totals) :]]
        while rolls and not rolls[-1]:
            rolls.pop()
        return replace(self, health_rolls=tuple(rolls))

    def rested(self) -> "Companion":
        return replace(
            self, health_lost=0, armor_wear=0, shield_wear=0, wards={}, conditions=(), armed_with=0
        )


@dataclass(frozen=True)
class Play:
    health_lost: int = 0
    magan_spent: int = 0
    armor_wear: Mapping[str, int] = field(default_factory=dict)  # By armor, so a spare one keeps its own.
    shield_wear: Mapping[str, int] = field(default_factory=dict)  # By shield.
    wards: Mapping[str, int] = field(default_factory=dict)  # What is left in each pool, by form or "mundane".
    conditions: tuple[Active, ...] = ()
    dying: Dying | None = None
    traumas: tuple[str, ...] = ()
    declared: Declared | None = None
    round: int = 0  # Rounds ended on a lone sheet. A campaign's fight counts its own.
    modifiers: tuple[Modifier, ...] = ()
    bonuses: tuple[StandingBonus, ...] = ()
    used: Mapping[str, int] = field(default_factory=dict)  # By ability.
    counters: tuple[Counter, ...] = ()
    xp: int = 0
    purse: Mapping[str, int] = field(default_factory=dict)  # By coin.
    wealth_taken: bool = False  # Whether it has had its starting wealth.
    pinned: tuple[str, ...] = ()  # The ids of lines to keep at hand, and of usual ones to leave out.
    unpinned: tuple[str, ...] = ()
    saved_rolls: tuple[SavedRoll, ...] = ()
    armed_with: int = 0  # Which of its attacks a creature made last, since its defense follows the weapon.
    companions: tuple[Companion, ...] = ()

    @property
    def round_number(self) -> int:
        return self.round + 1

    def tier_of(self, condition: str) -> int:
        return next((each.tier for each in self.conditions if each.name == condition), 0)

    def active(self, condition: str) -> Active | None:
        return next((each for each in self.conditions if each.name == condition), None)

    @property
    def effects(self) -> list[Effect]:
        return [each.effect for each in self.conditions]

    def with_companion(self, changed: Companion) -> "Play":
        companions = (changed if each.id == changed.id else each for each in self.companions)
        return replace(self, companions=tuple(companions))

    def rested(self) -> "Play":
        """With only what no rest would change."""
        counters = tuple(
            replace(each, value=each.most or 0) if each.refills else each for each in self.counters
        )
        kept = ("xp", "purse", "wealth_taken", "pinned", "unpinned", "saved_rolls")
        companions = tuple(each.rested() for each in self.companions)
        return Play(counters=counters, companions=companions, **{name: getattr(self, name) for name in kept})


def with_count(counts: Mapping[str, int], name: str, number: int) -> dict[str, int]:
    """A count of 0 is left out."""
    return {key: value for key, value in {**counts, name: number}.items() if value > 0}
