"""Goals as people type them: "Swords Master by 15", "Swords=Master@15" or "Strength 15 by level six"."""

import re
from contextlib import suppress

from rules.mastery.attributes.scores import HIGHEST_SCORE
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.choices import AnyGoal, AttributeGoal, Goal
from rules.mastery.masteries.ranks import RANK_NAMED, RANKS, Rank
from rules.mastery.masteries.typed import masteries_meant, rank_meant
from rules.mastery.planning.number_words import NUMBER, number_meant
from rules.mastery.rulebook import Mastery, Rulebook
from rules.matching import Names
from rules.problem import Refused
from rules.words import did_you_mean, folded, listed

MOST_GOALS = 30
LONGEST_GOAL = 300

_DUE = re.compile(
    r"\s*(?:(?:@|\b(?:by|at)\s)\s*(?:(?:level|lvl|lv|l)\b\.?\s*|l(?:vl?)?(?=\d))?|\b(?:level|lvl)\s*)"
    r"(\S*?)(?:(?<=\d)(?:st|nd|rd|th))?(?: level)?$",
    re.IGNORECASE,
)
_SOON = re.compile(r"\s*\b(?:asap|soon|soonest|as soon as possible)$", re.IGNORECASE)
# Only a number that ends the goal is its level, so that "Expert at Two-Weapon" keeps its "Two".
_LEVEL_IN_WORDS = re.compile(
    rf"(@ ?|\b(?:by|at|level|lvl) )(?:the )?({NUMBER})(?=(?: level)?$)", re.IGNORECASE
)
_SCORE = re.compile(rf"(?<![\w-])(?:\d{{1,6}}|{NUMBER})(?![\w-])", re.IGNORECASE)
_ATTRIBUTES = Names(ATTRIBUTES)
_FILLERS = {
    "a",
    "an",
    "the",
    "in",
    "of",
    "with",
    "to",
    "at",
    "be",
    "become",
    "get",
    "reach",
    "rank",
    "i",
    "want",
}


def rank_named(text: str) -> Rank | None:
    """With or without the space in Grand Master."""
    wanted = re.sub("[ -]", "", folded(text))
    return next((rank for rank in RANKS if folded(rank.name).replace(" ", "") == wanted), None)


def describe(rulebook: Rulebook, goal: AnyGoal) -> str:
    return f"{rulebook.name_of(goal.key)} {goal.aim}{f' by {goal.level}' if goal.level else ''}"


def parse_all(rulebook: Rulebook, text: str) -> list[AnyGoal]:
    """Separated by commas, semicolons, lines or, where each side is a goal, "and"."""
    goals = []
    for part in filter(str.strip, re.split("[,;\n]", text.rstrip(". "))):
        part = re.sub(r"^\s*(?:and|then)\s", "", part, flags=re.IGNORECASE)
        goals += _joined(rulebook, part) or [parse(rulebook, part)]
    return goals


def _joined(rulebook: Rulebook, text: str) -> list[AnyGoal]:
    with suppress(Refused):
        return [parse(rulebook, text)]
    for joint in re.finditer(r"\s(?:and|then)\s", text[:LONGEST_GOAL], re.IGNORECASE):
        try:
            first = parse(rulebook, text[: joint.start()])
        except Refused:
            continue
        rest = text[joint.end() :]
        return [first, *(_joined(rulebook, rest) or [parse(rulebook, rest)])]
    return []


def parse(rulebook: Rulebook, text: str) -> AnyGoal:
    if len(text) > LONGEST_GOAL:
        raise Refused(f"A goal can be at most {LONGEST_GOAL} characters long.")
    text = _SOON.sub("", " ".join(text.split()))
    text = _LEVEL_IN_WORDS.sub(lambda found: f"{found[1]}{number_meant(found[2])}", text)
    level = None
    if (due := _DUE.search(text)) and not _candidates(rulebook, due[1]):  # Not "Expert at Stealth".
        last = rulebook.house_rules.max_level
        if not (due[1].isdecimal() and 1 <= int(due[1]) <= last):
            raise Refused(f"A goal’s level must be from 1 to {last}, not “{due[1]}”.")
        text = text[: due.start()]
        level = int(due[1])
    if goal := _attribute_goal(text, level):
        return goal
    name, rank_text = _split(rulebook, text)
    return Goal(mastery_meant(rulebook, name).key, _rank(rank_text).name, level)


def _attribute_goal(text: str, level: int | None) -> AttributeGoal | None:
    """None when the text is not about an attribute."""
    names = _ATTRIBUTES.meant(_SCORE.sub(" ", text), {*_FILLERS, "score", "raise"})
    if len(names) != 1:
        return None
    scores = [number_meant(each) for each in _SCORE.findall(text)]
    if len(scores) != 1 or not 1 <= scores[0] <= HIGHEST_SCORE:
        raise Refused(f"Give {names[0]} a score from 1 to {HIGHEST_SCORE}, as in “{names[0]} 15 by level 6”.")
    return AttributeGoal(names[0], scores[0], level)


def _split(rulebook: Rulebook, text: str) -> tuple[str, str]:
    """Into the mastery and the rank, whichever comes first."""
    if "=" in text:
        name, _, rank = text.rpartition("=")
        return name.strip(), rank.strip()
    words = text.replace(":", " ").split()
    cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words) + 1)]
    cuts += [(after, before) for before, after in reversed(cuts) if after]

    def merit(cut: tuple[str, str]) -> tuple[int, int]:
        is_mastery = bool(_candidates(rulebook, cut[0]))
        return is_mastery + bool(rank_meant(cut[1], _FILLERS)), is_mastery * len(cut[0])

    # The cut that the most halves agree with, so that the message names the half that is wrong.
    best = max(cuts, key=merit, default=None)
    if best is None or not best[1]:
        raise Refused(f"“{text}” is not a goal. Name a mastery and a rank, as in “Swords Master by 15”.")
    return best


def _candidates(rulebook: Rulebook, name: str) -> list[Mastery]:
    return masteries_meant(rulebook, folded(name), _FILLERS)


def mastery_meant(rulebook: Rulebook, name: str) -> Mastery:
    found = _candidates(rulebook, name)
    if len(found) > 1:
        raise Refused(f"“{name}” could be {listed((each.name for each in found), 'or')}. Say which.")
    if not found:
        guess = did_you_mean(name, rulebook.names(rulebook.masteries), 0.4)
        raise Refused(f"There is no mastery called “{name}”.{guess}")
    return found[0]


def _rank(text: str) -> Rank:
    if rank := rank_meant(text, _FILLERS):
        return rank
    hint = did_you_mean(text, RANK_NAMED, 0.5) or f" The ranks are {listed(RANK_NAMED)}."
    raise Refused(f"There is no rank called “{text}”.{hint}")
