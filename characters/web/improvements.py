from typing import NamedTuple


class Improvement(NamedTuple):
    """A line on the card that ends a level-up."""

    accent: str
    icon: str
    name: str
    news: str  # "Skilled → Expert"
    details: str = ""
