"""A creature's figures in the words that its stat block shows. Templates have this as `stat_block_of`."""

from dataclasses import dataclass

from characters.core.games.looks import Look
from characters.games.mastery.creatures.looks import look_of
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.creatures.creature import HIT_TYPES, NO_DEFENSE, Attack, Creature
from rules.mastery.creatures.rolls import attribute_tier, step, typed_roll
from rules.mastery.data_files import GAME_PAGES
from rules.mastery.dice.chart import Dice
from rules.mastery.dice.roll import RollKind
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.words import count, listed


@dataclass(frozen=True)
class StatBlock:
    creature: Creature
    heads_left: int | None = None

    @property
    def heads(self) -> int:
        return self.creature.health if self.heads_left is None else self.heads_left

    @property
    def look(self) -> Look:
        return look_of(self.creature)

    @property
    def page(self) -> str:
        return f"{GAME_PAGES}bestiary/{self.creature.page}.md" if self.creature.page else ""

    def dice(self, text: str) -> str:
        """An attack's or a defense's dice. A group has one die for each head."""
        if not self.creature.is_group:
            return text
        roll = typed_roll(RollKind.ATTACK, text)
        dice = Dice(max(1, self.heads), roll.pools[0].dice.sides).short
        bonus = sum(each.amount for each in roll.bonuses)
        return f"{dice} {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else dice

    @property
    def summary(self) -> str:
        creature = self.creature
        facts = [f"{creature.title} {creature.kind}".strip() if creature.division else creature.kind]
        facts.append(count(self.heads, "head") if creature.is_group else f"{creature.health} health")
        facts += [f"{each.name} {self.dice(each.dice)}" for each in creature.attacks[:1]]
        if creature.experience:
            facts.append(f"{creature.experience} XP")
        return " · ".join(filter(None, facts))

    @property
    def byline(self) -> str:
        creature = self.creature
        if not creature.division:
            return " ".join(filter(None, (creature.size, creature.kind or "creature")))
        body = f"{creature.size} {creature.kind}".strip()
        return f"{body} · Division {creature.division} · {creature.experience} XP"

    def about(self, attack: Attack) -> str:
        facts = [f"{attack.damage} damage"]
        if attack.phase:
            facts.append(f"{attack.phase} phase")
        if attack.range:
            facts.append(f"range {attack.range} ft")
        elif attack.reach > 5:
            facts.append(f"reach {attack.reach} ft")
        if attack.defense == NO_DEFENSE:
            facts.append("no defense while it uses this")
        elif attack.defense:
            facts.append(f"defends with {self.dice(attack.defense)}")
        return " · ".join(facts)

    @property
    def resistances(self) -> str:
        """Types that it resists equally are named together."""
        amounts = self.creature.resistances
        by_amount: dict[int, list[str]] = {}
        for name in HIT_TYPES:
            if amounts.get(name):
                by_amount.setdefault(amounts[name], []).append(name)
        parts = []
        for amount, names in sorted(by_amount.items(), reverse=True):
            if set(DAMAGE_TYPES) <= set(names):
                names = ["all mundane damage", *names[len(DAMAGE_TYPES) :]]
            parts.append(f"{amount} to {listed(names)}")
        return "; ".join(parts)

    @property
    def armor(self) -> str:
        creature = self.creature
        worn = (
            (creature.armor, "Armor", creature.durability),
            (creature.shield and f"{creature.shield} shield", "Shield", creature.shield_durability),
        )
        return "; ".join(
            f"{name or unnamed}, durability {durability}" if durability else name
            for name, unnamed, durability in worn
            if name or durability
        )

    @property
    def moves(self) -> str:
        creature = self.creature
        ways = [
            f"{verb} at speed {n}" for verb, n in (("flies", creature.fly), ("swims", creature.swim)) if n
        ]
        if creature.climbs:
            ways.append("climbs")
        return f"It {listed(ways)}." if ways else ""

    @property
    def magic(self) -> str:
        creature = self.creature
        sentences = []
        if creature.immune:
            sentences.append(f"It is immune to {creature.immune} damage.")
        if creature.vulnerable:
            sentences.append(f"It has Impotence on trials against {creature.vulnerable} damage.")
        if creature.connected:
            sentences.append(f"Only {creature.connected} magic can charm, control, summon or banish it.")
        return " ".join(sentences)

    @property
    def attributes(self) -> list[tuple[str, int, str]]:
        """Each one's name, score and die."""
        scores = self.creature.attributes
        return [
            (name, scores[name], step(attribute_tier(scores[name])).short) for name in ATTRIBUTES if scores
        ]
