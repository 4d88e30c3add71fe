"""One character's cells in a spreadsheet, as its game reads them."""

from collections.abc import Mapping, Sequence

from rules.matching import Names, is_respelling
from rules.numbers import level_number, whole_number
from rules.problem import Problem
from rules.words import did_you_mean, listed, quoted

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
        # The texts are by heading. They include the empty cells, but not the columns that the sheet lacks.
        self.texts = texts
        self.readings: list[str] = []  # Each says where the result is not simply what a cell says.

    def __getitem__(self, heading: str) -> str:
        return self.texts.get(heading, "")

    def ending_in(self, ending: str) -> list[str]:
        """The rest of each heading that ends so."""
        return [each.removesuffix(ending) for each in self.texts if each.endswith(ending)]

    def was_read(self, heading: str, meaning: str) -> None:
        self.readings.append(f"{heading} {quoted(self[heading])} was read as {meaning}.")

    def was_kept(self, heading: str, value: object) -> None:
        """Says so if the sheet has an empty cell for a value that an update does not clear."""
        if self.texts.get(heading) == "":
            self.readings.append(f"{heading} is empty, and stays {value}.")

    def number(self, heading: str, noun: str, least: int, most: int, unit: str = "") -> int:
        text = self._filled(heading, noun).removesuffix(unit)
        number = level_number(text) if heading == LEVEL else whole_number(text)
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
