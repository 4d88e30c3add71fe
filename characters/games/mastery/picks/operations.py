"""Making picks, and adding abilities of the player's own."""

from collections.abc import Sequence
from dataclasses import replace

from characters.core import limits
from characters.core.operations import Change, Notice
from characters.games.mastery.state import MasteryState
from rules.mastery.choices import Choices
from rules.mastery.picks.catalog import LISTS, OwnAbility
from rules.mastery.picks.places import in_order_of_need, suggested_forms
from rules.problem import Refused
from rules.words import listed


def _with_picks(choices: Choices, list_name: str, names: Sequence[str]) -> Choices:
    picks = {**choices.picks, list_name: tuple(names)}
    return replace(choices, picks={name: each for name, each in picks.items() if each})


def set_pick(state: MasteryState, level: int, list_name: str, position: int, name: str) -> Change[Choices]:
    """With no name it drops the pick there, and those after it move up."""
    label = LISTS[list_name].label
    names = list(state.choices.picks.get(list_name, ()))
    was = names[position] if position < len(names) else ""
    if name == was:
        return Change(state.choices, f"{label} is as it was")
    if not name:
        del names[position]
        moved = " The later picks moved up." * (position < len(names))
        summary = f"Dropped {was} from {label}"
        return Change(_with_picks(state.choices, list_name, names), summary, [Notice(f"{summary}.{moved}")])
    picks = state.evaluation.picks(level)
    places = picks.earned[list_name].places if list_name in picks.earned else ()
    if position >= len(places) or position > len(names):
        raise Refused(f"Level {level} has no such place in {label}.")
    if reason := picks.why_not(list_name, position, name):
        raise Refused(reason)
    if name in names[len(places) :] and not LISTS[list_name].repeats:
        # It was waiting for a later place, which the pick that it replaces now takes.
        names[names.index(name, len(places))] = was
    names[position : position + 1] = [name]
    names = in_order_of_need(LISTS[list_name], [each for each in names if each], state.choices.picks)
    summary = f"Picked {name} for {label}" + (f", in place of {was}" if was else "")
    return Change(_with_picks(state.choices, list_name, names), summary)


def set_alignment(state: MasteryState, alignment: str) -> Change[Choices]:
    summary = f"Set the alignment to {alignment}" if alignment else "Cleared the alignment"
    forms = suggested_forms(state.evaluation.character_class, alignment, state.rulebook.house_rules.printing)
    hint = (
        f" That suggests {listed(state.rulebook.names(forms), 'or')} as the entropic form." if forms else ""
    )
    return Change(replace(state.choices, alignment=alignment), summary, [Notice(f"{summary}.{hint}")])


def add_own_ability(state: MasteryState, name: str, note: str) -> Change[Choices]:
    """One of the same name gets the new note."""
    own = {each.name: each for each in (*state.choices.own_abilities, OwnAbility(name, note))}
    if len(own) > limits.OWN_ABILITIES:
        raise Refused(f"A character can have at most {limits.OWN_ABILITIES} abilities of its own.")
    return Change(replace(state.choices, own_abilities=tuple(own.values())), f"Wrote in the ability {name}")


def remove_own_ability(state: MasteryState, name: str) -> Change[Choices]:
    own = tuple(each for each in state.choices.own_abilities if each.name != name)
    return Change(replace(state.choices, own_abilities=own), f"Removed the ability {name}")
