"""A companion as a sheet shows it."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.core.games.values import Json
from characters.games.mastery.creatures.layout import StatBlock
from characters.games.mastery.play.storage import from_json
from characters.games.mastery.sheet.lines import Line, line_for
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.companions.active import ActiveCompanion, active_companions
from rules.mastery.evaluation import Evaluation


@dataclass(frozen=True)
class Card:
    active: ActiveCompanion

    def _lines(self, notes: Iterable[tuple[str, str]]) -> list[Line]:
        actions = ((self.active.action(action_id), note) for action_id, note in notes)
        return [line_for(action, action.name, note) for action, note in actions if action]

    @property
    def fighting(self) -> list[Line]:
        """Its attacks and its defense, as its conditions leave them."""
        creature = self.active.creature
        block = StatBlock(creature, self.active.health.left)
        notes = [
            (f"attack:{number}", " · ".join(filter(None, [each.grip, block.about(each)])))
            for number, each in enumerate(creature.attacks)
        ]
        defense = self.active.action("defense")
        adds = "Against a type of damage" if defense and defense.needs_damage_type else "With its resistance"
        return self._lines([*notes, ("defense", adds)])

    @property
    def trials(self) -> list[Line]:
        return self._lines((f"attribute:{name}", "") for name in ATTRIBUTES)

    def __str__(self) -> str:
        """The rested companion, for the sheet as text."""
        name, creature = self.active.name, self.active.creature
        block = StatBlock(creature)
        health = f"{'Heads' if creature.is_group else 'Health'} {creature.health}"
        facts = [
            "Shares its owner’s health" if self.active.shares_health else health,
            *(f"{each.name} {block.dice(each.dice)} {each.damage}" for each in creature.attacks),
            creature.defense and f"Defense {block.dice(creature.defense)}",
            f"Trials {creature.trial}{' + the attribute’s die' if creature.attributes else ''}",
            creature.dc and f"DC {creature.dc}",
            f"Speed {creature.speed}",
            creature.fly and f"Flies at {creature.fly}",
            creature.swim and f"Swims at {creature.swim}",
            block.resistances and f"Resistance {block.resistances}",
            block.armor,
            ", ".join(each.name for each in creature.traits if not self.active.bond),
        ]
        title = name if name == creature.name else f"{name} ({creature.name})"
        return f"{title}: {' · '.join(str(each) for each in facts if each)}"


def cards(owner: Evaluation, stored: Json, level: int = 0) -> list[Card]:
    return [Card(each) for each in active_companions(owner, from_json(stored), level)]
