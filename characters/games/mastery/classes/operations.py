"""Choosing a class and its entropic forms. Each operation is idempotent."""

from dataclasses import replace

from characters.core.addresses import address
from characters.core.choices.operations import Change, Notice
from characters.core.games.values import Link
from characters.games.mastery.state import MasteryState
from rules.homebrew import name_in
from rules.mastery.choices import Choices
from rules.mastery.masteries import access
from rules.problem import Refused
from rules.words import a, listed, sentence


def set_class(state: MasteryState, key: str) -> Change[Choices]:
    if key not in state.rulebook.classes:
        raise Refused(f"The rulebook has no class called “{name_in(key)}”.")
    if key != state.choices.class_key and key not in (each.key for each in state.rulebook.classes_on_offer):
        raise Refused(f"The class {state.rulebook.classes[key].name} is not on offer at this table.")
    new = state.rulebook.classes[key]
    summary = f"Changed class to {new.name}"
    lost = set(state.evaluation.character_class.granted_skills)
    notices = [Notice(f"{summary}.")]
    if names := listed(state.rulebook.names(lost - set(new.granted_skills))):
        notices.append(
            Notice(f"{sentence(a(new.name))} is not granted {names}, so those points are gone.", "warning")
        )
    choices = replace(state.choices, class_key=key)
    if state.with_choices(choices).evaluation.problems:
        link = Link("Move them for me", address("mastery:spend_the_rest", state.character.slug) + "?points")
        notices.append(Notice("Some choices no longer fit.", "info", link))
    return Change(choices, summary, notices)


def choose_form(state: MasteryState, key: str) -> Change[Choices]:
    character_class = state.evaluation.character_class
    choices = state.choices
    name = state.rulebook.name_of(key)
    one = sentence(a(character_class.name))
    if key not in character_class.entropic_forms:
        raise Refused(f"{one} cannot choose {name} as an entropic form.")
    held = access.entropic_forms(character_class, choices)
    forms = {*choices.entropic_forms, key}
    if key not in held and access.forms_to_choose(character_class, choices) <= 0:
        if reason := access.why_no_more_forms(state.rulebook, choices):
            raise Refused(reason)
        forms -= set(held)
    changed = replace(choices, entropic_forms=tuple(state.rulebook.in_order(forms)))
    return Change(changed, f"Chose {name} as an entropic form")


def drop_form(state: MasteryState, key: str) -> Change[Choices]:
    forms = tuple(each for each in state.choices.entropic_forms if each != key)
    summary = f"Dropped {state.rulebook.name_of(key)} as an entropic form"
    return Change(replace(state.choices, entropic_forms=forms), summary)
