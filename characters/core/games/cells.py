"""One character's cells in a spreadsheet, as its game reads them."""

from collections.abc import Callable, Mapping, Sequence

from characters.core import limits
from rules.matching import Names, is_respelling
from rules.numbers import level_number, whole_number
from rules.problem import Problem
from rules.words import did_you_mean, listed, matching, quoted

CLASS, LEVEL = "Class", "Level"


class BadCell(Exception):
    """A cell that can only be guessed at. Its text follows the row and column."""

    def __init__(self, heading: str, cause: str) -> None:
        super().__init__(cause)
        self.heading = heading


class NoHistory(Exception):
    """Totals that no legal character has."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Cells:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = (
            texts  # By heading. It has the empty cells too, but not the columns that the sheet lacks.
        )
        self.readings: list[str] = []  # How what was not spelled out was read.

    def __getitem__(self, heading: str) -> str:
        return self.texts.get(heading, "")

    def ending_in(self, ending: str) -> list[str]:
        """The rest of each heading that ends so."""
        return [each.removesuffix(ending) for each in self.texts if each.endswith(ending)]

    def was_read(self, heading: str, meaning: str) -> None:
        self.readings.append(f"{heading} {quoted(self[heading])} was read as {meaning}.")

    def number(self, heading: str, noun: str, least: int, most: int) -> int:
        number = (level_number if heading == LEVEL else whole_number)(self._filled(heading, noun))
        if number is None or not least <= number <= most:
            raise BadCell(heading, f"the {noun} must be from {least} to {most}, not {quoted(self[heading])}.")
        return number

    def one_of(self, heading: str, noun: str, known: Sequence[str]) -> str:
        text = self._filled(heading, noun)
        found = Names(known).meant(text)
        if len(found) > 1:
            raise BadCell(heading, f"the {noun} {quoted(text)} could be {listed(found[:8], 'or')}.")
        if not found:
            guess = did_you_mean(text[:100], known, 0.6)
            raise BadCell(heading, f"the {noun} {quoted(text)} is unknown.{guess}")
        if is_respelling(text, found[0]):
            self.was_read(heading, found[0])
        return found[0]

    def _filled(self, heading: str, noun: str) -> str:
        if not self[heading]:
            raise BadCell(heading, f"the {noun} is missing.")
        return self[heading]


def own_heading(*endings: str) -> Callable[[str, Sequence[str]], str | None]:
    """For any name with one of the endings. The first must be there, or "Hit points" would be a weapon's."""

    def heading(text: str, headings: Sequence[str]) -> str | None:
        name, _, last = " ".join(text.split()).rpartition(" ")
        ending = matching(last, endings)
        is_name = 0 < len(name) <= limits.NAME_LENGTH and name.isprintable()
        return name + ending if ending and is_name and matching(name + endings[0], headings) else None

    return heading
