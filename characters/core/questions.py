"""Asking before something is done. A yes holds only for the very question that was shown."""

from collections.abc import Sequence
from typing import NamedTuple

from characters.core.fingerprint import fingerprint


class Question(NamedTuple):
    title: str
    button: str
    lines: Sequence[str] = ()  # Who or what it touches.
    note: str = ""

    @property
    def fingerprint(self) -> str:
        return fingerprint(self._replace(lines=sorted(self.lines)))


class Unanswered(Exception):
    """Ends the request, and its transaction. The middleware shows the question."""

    def __init__(self, question: Question) -> None:
        self.question = question


def ask(question: Question, agreed: str) -> None:
    if agreed != question.fingerprint:
        raise Unanswered(question)
