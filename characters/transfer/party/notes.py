"""What a row's note does to the notes that a character already has."""

from rules.words import nearest

PLAYED_BY = "Played by "
# Notes have no undo, so only a paragraph that the preview can show whole is ever replaced.
_LONGEST_REPLACED = 300


def paragraphs(notes: str) -> list[str]:
    return "\n".join(notes.splitlines()).split("\n\n")


def has(notes: str, note: str) -> bool:
    """Whether the note is there, in whole lines."""
    held, wanted = ("\n".join(["", *each.splitlines(), ""]) for each in (notes, note))
    return wanted in held


def outdated(notes: str, note: str) -> str:
    """The paragraph that `note` corrects: the only one, or else one that is much like it."""
    written = [each for each in paragraphs(notes) if each.strip() and not each.startswith(PLAYED_BY)]
    short = [each for each in written if len(each) <= _LONGEST_REPLACED]
    if len(written) == len(short) == 1:
        return short[0]
    return nearest(note[: 2 * _LONGEST_REPLACED], short[:50], 0.6) or ""
