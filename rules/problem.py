"""What the rules of any game have to say about a character."""

from dataclasses import dataclass, field
from typing import Literal

Mark = Literal["done", "unspent", "faulty", "planned", "unreached"]  # How one level stands.


@dataclass(frozen=True, slots=True)
class Problem:
    """A broken rule or a to-do, with a sentence for the player."""

    code: str
    message: str
    level: int | None = None
    mastery: str | None = None
    subject: str = field(default="", compare=False)  # The key or pool that it is about.

    @property
    def identity(self) -> tuple[str, int | None, str | None]:
        """The same for one fault however it is worded, and whatever its mastery is called."""
        return self.code, self.level, self.subject or self.mastery


class Refused(Exception):
    """A request that the rules turn down. Its text is for the player."""
