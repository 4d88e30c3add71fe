"""The eight attributes and their tiers."""

from dataclasses import dataclass

ATTRIBUTES = (
    "Strength",
    "Agility",
    "Physique",
    "Endurance",
    "Intelligence",
    "Wisdom",
    "Charisma",
    "Perception",
)
DEFAULT_TIER = 2


@dataclass(frozen=True, slots=True)
class Tier:
    number: int
    sides: int
    scores: str

    @property
    def least_score(self) -> int:
        return max(1, 5 * (self.number - 1))


TIERS = {
    tier.number: tier
    for tier in (
        Tier(1, 2, "1–4"),
        Tier(2, 3, "5–9"),
        Tier(3, 4, "10–14"),
        Tier(4, 6, "15–19"),
        Tier(5, 8, "20–24"),
        Tier(6, 10, "25–29"),
        Tier(7, 12, "30"),
    )
}
