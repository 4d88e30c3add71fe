"""What the rules of any game have to say about a character."""

from dataclasses import dataclass
from typing import Literal

Mark = Literal["done", "unspent", "faulty", "planned", "unreached"]  # How one level stands.


@dataclass(frozen=True, slots=True)
class Problem:
    """A broken rule or a to-do, with a sentence for the player."""

    code: str
    message: str
    level: int | None = None
    mastery: str | None = None


class Refused(Exception):
    """A request that the rules turn down. Its text is for the player."""
