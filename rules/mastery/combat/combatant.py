"""A character, a creature or a companion, as the rules of a fight see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.mastery.actions import Action
from rules.mastery.affected import affected
from rules.mastery.all_actions import action_named
from rules.mastery.combat.strikes import Strike, slowest, strikes
from rules.mastery.creatures.creature import HIT_TYPES, PHASES, Creature
from rules.mastery.creatures.rolls import trial_roll
from rules.mastery.data_files import data_file
from rules.mastery.dice.roll import LARGEST_NUMBER, Modifier
from rules.mastery.equipment.defense import form_resistances, resistances
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.catalog import Ability, Effect
from rules.mastery.play import gauges
from rules.mastery.play.catalog import UNCONSCIOUS
from rules.mastery.play.conditions import in_play
from rules.mastery.play.foes import creature_action, stand_in
from rules.mastery.play.state import Play
from rules.mastery.rulebook import HouseRules

_MENTAL = ("Intelligence", "Wisdom", "Charisma", "Perception")


def with_modifier(action: Action, modifier: Modifier, reason: str) -> Action:
    roll = replace(action.roll, modifiers=action.roll.modifiers | {modifier})
    return replace(action, roll=roll, why=(*action.why, f"{reason}: {modifier.title()}"))


def against(action: Action, dc: int | None) -> Action:
    return replace(action, roll=replace(action.roll, target=dc and min(dc, LARGEST_NUMBER)))


@dataclass(frozen=True)
class Combatant:
    """For a companion, pass the `evaluation` and `play` of its `ActiveCompanion`."""

    evaluation: Evaluation  # As it is when rested.
    play: Play
    holding: str = ""  # The id of the strike whose weapon is in hand, where the fight knows it.

    @classmethod
    def of_creature(cls, house_rules: HouseRules, creature: Creature, play: Play) -> "Combatant":
        return cls(stand_in(house_rules, creature), play)

    def after(self, play: Play) -> "Combatant":
        return replace(self, play=play)

    @property
    def creature(self) -> Creature | None:
        return self.evaluation.creature

    @property
    def level(self) -> int:
        return self.evaluation.choices.level

    @cached_property
    def now(self) -> Evaluation:
        return in_play(self.evaluation, self.play)

    def abilities_on(self, figure: str) -> Sequence[tuple[Ability, Effect]]:
        return () if self.creature else self.evaluation.picks(self.level).effects.get(figure, ())

    def action(self, action_id: str) -> Action | None:
        if self.creature:
            return creature_action(self.now, self.play, action_id)
        return action_named(self.now, self.level, action_id)

    @cached_property
    def attacks(self) -> list[Strike]:
        return strikes(self.now, self.play)

    def attack(self, strike_id: str) -> Strike | None:
        return next((each for each in self.attacks if each.id == strike_id), None)

    @property
    def in_hand(self) -> Strike | None:
        """The weapon that it holds: the one named, a creature's last, or else the first."""
        last = self.attack(f"attack:{self.play.armed_with}")
        return self.attack(self.holding) or last or next(iter(self.attacks), None)

    @property
    def ap(self) -> int:
        """Its AP for a round. An Epic or Legendary creature gets them as each of its `phases` begins."""
        effects = self.play.effects
        usual = (self.creature.ap if self.creature else 2) + sum(each.more_ap for each in effects)
        limits = [each.most_ap for each in effects if each.most_ap is not None]
        return 0 if self.is_out else min([usual, *limits])

    @property
    def most_attacks(self) -> int:
        """A creature makes two at most with one grant of AP. A character is limited only by its AP."""
        return min(self.ap, 2) if self.creature else self.ap

    def phase(self, *declared: str) -> str:
        """When it acts, given the phases of what it declared. With none, it goes by the weapon in hand."""
        usual = slowest(*declared) if declared else self.in_hand.phase if self.in_hand else "Fast"
        moved = PHASES.index(usual) + sum(each.phases for each in self.play.effects)
        return PHASES[max(0, min(moved, len(PHASES) - 1))]

    @property
    def health(self) -> gauges.Gauge:
        """For a group of minions, this is its heads."""
        return gauges.health(self.evaluation, self.play)

    @property
    def armor(self) -> gauges.Gauge:
        return gauges.durability(self.evaluation, self.play)

    @property
    def shield(self) -> gauges.Gauge:
        return gauges.shield(self.evaluation, self.play)

    @property
    def is_group(self) -> bool:
        return bool(self.creature and self.creature.is_group)

    @property
    def heads(self) -> int:
        return (self.health.left or 0) if self.is_group else 1

    @property
    def is_helpless(self) -> bool:
        return self.now.circumstances.is_helpless

    @property
    def is_dead(self) -> bool:
        """The dying timer has run out. That is for the GM to confirm."""
        dying = gauges.dying(self.evaluation, self.play)
        return dying is not None and dying.rounds == 0

    @property
    def is_out(self) -> bool:
        """A creature is out at 0 health, and a character at 0 once it is out cold or dead."""
        return self.health.left == 0 and bool(self.creature or self.play.tier_of(UNCONSCIOUS) or self.is_dead)

    @cached_property
    def resistances(self) -> dict[str, int]:
        """To all thirteen types of damage."""
        return resistances(self.now, self.level) | form_resistances(self.now, self.level)

    def _types_that_it_is(self, how: str) -> tuple[str, ...]:
        of_class = data_file("mastery-classes").get(self.evaluation.character_class.key, {}).get(f"{how}_to")
        return tuple(each for each in HIT_TYPES if each == of_class or self.abilities_on(f"{how} to {each}"))

    @cached_property
    def immunities(self) -> tuple[str, ...]:
        if self.creature:
            return (self.creature.immune,) if self.creature.immune else ()
        return self._types_that_it_is("immune")

    @cached_property
    def weaknesses(self) -> tuple[str, ...]:
        """Its trials against these types of damage have Impotence."""
        if self.creature:
            return (self.creature.vulnerable,) if self.creature.vulnerable else ()
        return self._types_that_it_is("weak")

    @property
    def connected_form(self) -> str:
        """The only form that can charm or control it. A mortal's is Void."""
        return self.creature.connected if self.creature else next(iter(self.immunities), "Void")

    def _why_a_trial_fails(self, attribute: str) -> str:
        is_catatonic = any(each.is_catatonic for each in self.play.effects)
        if is_catatonic and attribute in _MENTAL:
            return f"Catatonic, so {attribute} trials fail"
        if self.is_helpless and (
            attribute in ("Agility", "Physique") or (attribute == "Strength" and is_catatonic)
        ):
            return f"Helpless, so {attribute} trials fail"
        return ""

    def trial(self, attribute: str, dc: int | None = None, damage_type: str = "") -> Action:
        """Give `damage_type` for a trial against a spell's damage. A trial that is `off` fails unrolled."""
        if self.creature:
            kind = "sheltered" if damage_type else "attribute"
            roll = trial_roll(self.creature, attribute)
            action = affected(self.now, Action(f"{kind}:{attribute}", f"{attribute} trial", attribute, roll))
        else:
            found = self.action(f"{'sheltered' if damage_type else 'attribute'}:{attribute}")
            assert found is not None
            action = found
        if damage_type in self.weaknesses:
            action = with_modifier(action, Modifier.IMPOTENCE, f"Weak to {damage_type}")
        return against(replace(action, off=self._why_a_trial_fails(attribute)), dc)
