"""Goals as people type them: "Swords Master by 15", or "Swords=Master@15"."""

import re

from rules.mastery.choices import Goal
from rules.mastery.masteries.ranks import RANK_NAMED, RANKS, Rank
from rules.mastery.rulebook import Mastery, Rulebook
from rules.problem import Refused
from rules.words import did_you_mean, folded, listed

MOST_GOALS = 30
LONGEST_GOAL = 300

_DUE = re.compile(r"\s*(?:@|\b(?:by|at)\s)\s*(?:level\s*)?(\S*)$", re.IGNORECASE)


def rank_named(text: str) -> Rank | None:
    """With or without the space in Grand Master."""
    wanted = re.sub("[ -]", "", folded(text))
    return next((rank for rank in RANKS if folded(rank.name).replace(" ", "") == wanted), None)


def describe(rulebook: Rulebook, goal: Goal) -> str:
    return f"{rulebook.name_of(goal.key)} {goal.rank}{f' by {goal.level}' if goal.level else ''}"


def parse(rulebook: Rulebook, text: str) -> Goal:
    if len(text) > LONGEST_GOAL:
        raise Refused(f"A goal can be at most {LONGEST_GOAL} characters long.")
    text = " ".join(text.split())
    level = None
    if due := _DUE.search(text):
        last = rulebook.house_rules.max_level
        if not (due[1].isdecimal() and 1 <= int(due[1]) <= last):
            raise Refused(f"A goal’s level must be from 1 to {last}, not “{due[1]}”.")
        text = text[: due.start()]
        level = int(due[1])
    name, rank_text = _split(rulebook, text)
    return Goal(_mastery(rulebook, name).key, _rank(rank_text).name, level)


def _split(rulebook: Rulebook, text: str) -> tuple[str, str]:
    if "=" in text:
        name, _, rank = text.rpartition("=")
        return name.strip(), rank.strip()
    words = text.split()
    cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words) + 1)]
    # The cut that the most halves agree with, so that the message names the half that is wrong.
    best = max(
        cuts, key=lambda cut: bool(rulebook.mastery_named(cut[0])) + bool(rank_named(cut[1])), default=None
    )
    if best is None or not best[1]:
        raise Refused(f"“{text}” is not a goal. Name a mastery and a rank, as in “Swords=Master@15”.")
    return best


def _mastery(rulebook: Rulebook, name: str) -> Mastery:
    if mastery := rulebook.mastery_named(name):
        return mastery
    raise Refused(
        f"There is no mastery called “{name}”.{did_you_mean(name, rulebook.names(rulebook.masteries), 0.4)}"
    )


def _rank(text: str) -> Rank:
    if rank := rank_named(text):
        return rank
    hint = did_you_mean(text, RANK_NAMED, 0.5) or f" The ranks are {listed(RANK_NAMED)}."
    raise Refused(f"There is no rank called “{text}”.{hint}")
