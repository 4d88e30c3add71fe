"""Which masteries a character may put points in, and how far."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rules.mastery.choices import Choices
from rules.mastery.masteries.ranks import MOST_POINTS, RANKS
from rules.mastery.rulebook import CharacterClass, Kind, Mastery, Pool, Rulebook
from rules.problem import Problem
from rules.words import a, count, listed, sentence


def entropic_forms(character_class: CharacterClass, choices: Choices) -> tuple[str, ...]:
    """The forms that the character has. Too many chosen is one fault, so all of them stay open."""
    if not character_class.chooses_forms:
        return character_class.entropic_forms
    return tuple(key for key in character_class.entropic_forms if key in choices.entropic_forms)


def closed_masteries(rulebook: Rulebook, choices: Choices) -> dict[str, str]:
    """Each mastery that takes no points from this character, with the reason."""
    character_class = rulebook.played_class(choices.class_key)
    one = a(character_class.name)
    forms = entropic_forms(character_class, choices)
    closed = {}
    for key, mastery in rulebook.masteries.items():
        if key in rulebook.foreign_masteries and key not in character_class.granted_skills:
            closed[key] = f"{mastery.name} is not in this campaign’s rules"
        elif key in character_class.granted_skills:
            closed[key] = f"{mastery.name} advances by itself for {one}"
        elif key in character_class.barred_skills:
            closed[key] = f"{sentence(one)} cannot learn {mastery.name}"
        elif mastery.pool == Pool.SPELL and not character_class.casts:
            closed[key] = f"{sentence(one)} casts no spells and cannot learn {mastery.name}"
        elif mastery.kind == Kind.ENTROPIC_FORM and key not in forms:
            closed[key] = (
                f"{mastery.name} is not one of your chosen entropic forms"
                if key in character_class.entropic_forms
                else f"{sentence(one)} has no access to {mastery.name}"
            )
        elif mastery.archived and not any(key == each for _, each in choices.ledger):
            closed[key] = archived_reason(mastery)
    return closed


def archived_reason(mastery: Mastery) -> str:
    return f"{mastery.name} is archived and takes no new points"


def granted_points(level: int) -> int:
    return min(level, MOST_POINTS)


def cap_on(mastery: Mastery, character_class: CharacterClass) -> int:
    return character_class.cap.points if mastery.pool == Pool.WEAPON else MOST_POINTS


def cap_reason(mastery: Mastery, character_class: CharacterClass) -> str:
    cap = character_class.cap
    if cap_on(mastery, character_class) == MOST_POINTS:
        return f"{RANKS[-1].name} ({MOST_POINTS} points) is the highest rank"
    return (
        f"{sentence(a(character_class.name))} stops at {cap.name} ({count(cap.points, 'point')}) in weapons"
    )


def forms_to_choose(character_class: CharacterClass, choices: Choices) -> int:
    """Negative when too many are chosen."""
    if not character_class.chooses_forms:
        return 0
    return character_class.entropic_count - len(entropic_forms(character_class, choices))


def open_forms(rulebook: Rulebook, choices: Choices) -> tuple[str, ...]:
    """The entropic forms that the character can still choose and put points in."""
    character_class = rulebook.played_class(choices.class_key)
    if forms_to_choose(character_class, choices) <= 0:
        return ()
    closed = closed_masteries(rulebook, replace(choices, entropic_forms=character_class.entropic_forms))
    return tuple(
        key
        for key in character_class.entropic_forms
        if key not in choices.entropic_forms and key not in closed and not rulebook.masteries[key].archived
    )


def choosing_forms(rulebook: Rulebook, choices: Choices, keys: Collection[str]) -> Choices:
    """Chooses each of those masteries that is an open entropic form."""
    if new := [key for key in open_forms(rulebook, choices) if key in keys]:
        return replace(choices, entropic_forms=tuple(rulebook.in_order([*choices.entropic_forms, *new])))
    return choices


def why_not_these_forms(rulebook: Rulebook, choices: Choices, keys: Collection[str]) -> str:
    """Why the open entropic forms among those masteries cannot all be chosen, or "" when they can."""
    character_class = rulebook.played_class(choices.class_key)
    wanted = choosing_forms(rulebook, choices, keys)
    if wanted == choices or forms_to_choose(character_class, wanted) >= 0:
        return ""
    most = character_class.entropic_count
    allowed = {1: "one entropic form", 2: "two entropic forms"}.get(most, f"{most} entropic forms")
    names = listed(rulebook.names(entropic_forms(character_class, wanted)))
    return f"{sentence(a(character_class.name))} has {allowed}, so it cannot have {names} together"


def why_no_more_forms(rulebook: Rulebook, choices: Choices) -> str:
    """With only one form to have, choosing another is a swap, and so never refused."""
    character_class = rulebook.played_class(choices.class_key)
    if forms_to_choose(character_class, choices) > 0 or character_class.entropic_count == 1:
        return ""
    allowed = count(character_class.entropic_count, "entropic form")
    held = listed(rulebook.names(entropic_forms(character_class, choices)), "or")
    return f"{sentence(a(character_class.name))} has {allowed}. Drop {held} first."


def class_problems(rulebook: Rulebook, choices: Choices) -> Iterator[Problem]:
    if choices.class_key in rulebook.foreign_classes:
        name = rulebook.classes[choices.class_key].name
        yield Problem("foreign_class", f"The class {name} is not in this campaign’s rules.")


def entropic_problems(rulebook: Rulebook, choices: Choices) -> Iterator[Problem]:
    character_class = rulebook.played_class(choices.class_key)
    one = sentence(a(character_class.name))
    for key in choices.entropic_forms:
        if key not in character_class.entropic_forms:
            name = rulebook.name_of(key)
            yield Problem(
                "entropic_choice", f"{one} cannot choose {name} as an entropic form.", None, name, key
            )
    if forms_to_choose(character_class, choices) < 0:
        allowed = count(character_class.entropic_count, "entropic form")
        chosen = listed(rulebook.names(entropic_forms(character_class, choices)))
        yield Problem("entropic_choice", f"{one} has {allowed}, but {chosen} are chosen.")
