"""Making picks, and adding abilities of the player's own."""

from collections import Counter
from dataclasses import replace

from characters.core import limits
from characters.core.choices.operations import Change, Notice
from characters.games.mastery.state import MasteryState
from rules.mastery.choices import Choices
from rules.mastery.picks import changes
from rules.mastery.picks.catalog import LISTS, OwnAbility
from rules.mastery.picks.places import suggested_forms
from rules.problem import Refused
from rules.words import listed


def set_pick(
    state: MasteryState, level: int, list_name: str, position: int, name: str, chosen: str = ""
) -> Change[Choices]:
    """With no name it drops the pick there. `chosen` names a tapped card that showed as the pick."""
    pick_list = LISTS[list_name]
    names = changes.names_by_position(state.evaluation, level, list_name)
    was = names[position] if position < len(names) else ""
    if chosen and was not in ("", chosen):  # A tap just before replaced it, so this tap asks for it again.
        name = chosen
    choices = changes.set_pick(state.evaluation, level, list_name, position, name)
    if name == was:
        return Change(choices, f"{pick_list.label} is as it was")
    if not name:
        summary = f"Removed {was} from {pick_list.label}"
    elif was:
        summary = f"Picked {name} for {pick_list.label}, in place of {was}"
    else:
        summary = f"Picked {name} for {pick_list.label}"
    sentences = [f"{summary}."]
    for other, before in state.choices.picks.items():
        lost = Counter(before) - Counter(choices.picks.get(other, ()))
        if lost and other != list_name:
            sentences.append(f"That also removed {listed(lost)}, which went with {was}.")
    if not name and any(names[position + 1 :]) and not pick_list.is_matched_by_name:
        sentences.append("The later picks moved up.")
    return Change(choices, summary, [Notice(" ".join(sentences))])


def set_alignment(state: MasteryState, alignment: str) -> Change[Choices]:
    summary = f"Set the alignment to {alignment}" if alignment else "Cleared the alignment"
    forms = suggested_forms(state.evaluation.character_class, alignment, state.rulebook.house_rules.printing)
    hint = (
        f" That suggests {listed(state.rulebook.names(forms), 'or')} as the entropic form." if forms else ""
    )
    return Change(replace(state.choices, alignment=alignment), summary, [Notice(f"{summary}.{hint}")])


def add_own_ability(state: MasteryState, name: str, note: str) -> Change[Choices]:
    """One of the same name gets the new note, and keeps its bonuses."""
    own = {each.name: each for each in state.choices.own_abilities}
    own[name] = replace(own.get(name, OwnAbility(name)), note=note)
    if len(own) > limits.OWN_ABILITIES:
        raise Refused(f"A character can have at most {limits.OWN_ABILITIES} abilities of its own.")
    return Change(replace(state.choices, own_abilities=tuple(own.values())), f"Wrote in the ability {name}")


def remove_own_ability(state: MasteryState, name: str) -> Change[Choices]:
    own = tuple(each for each in state.choices.own_abilities if each.name != name)
    return Change(replace(state.choices, own_abilities=own), f"Removed the ability {name}")
