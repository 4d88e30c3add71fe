"""A scroll holds one spell, with the DC and dice of whoever wrote it."""

from dataclasses import dataclass

from rules.mastery.equipment.catalog import COINS


@dataclass(frozen=True, slots=True)
class Scroll:
    spell: str
    magan: int = 1  # The spell's cost, which sets the scroll's grade and price.
    dc: int = 0  # 0 for a spell that nobody resists.
    dice: tuple[str, ...] = ()  # Entries of the die chart, such as "1d6".
    heals: bool = False  # Whether its dice heal, instead of doing damage.

    def __str__(self) -> str:
        facts = [self.spell, f"{self.magan} magan"]
        if self.dc:
            facts.append(f"DC {self.dc}")
        if self.dice:
            facts.append(f"{' + '.join(self.dice)} {'healing' if self.heals else 'damage'}")
        return " · ".join(facts)


def scroll_price(scroll: Scroll) -> int:
    """In farthings. Writing one costs its magan squared in shillings, and a penny."""
    return scroll.magan**2 * COINS["ss"].farthings + COINS["sp"].farthings
