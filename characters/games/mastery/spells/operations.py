"""Learning and forgetting spells. Each operation is idempotent."""

from dataclasses import replace

from characters.core import limits
from characters.core.choices.operations import Change
from characters.games.mastery.state import MasteryState
from rules.mastery.choices import Choices
from rules.mastery.spells.spell import Spell
from rules.problem import Refused
from rules.words import folded


def learn(state: MasteryState, spell: Spell, replaces: str = "") -> Change[Choices]:
    """`replaces` is the name that an edited spell had."""
    known = state.choices.spells
    for other in known:
        if folded(other.name) == folded(spell.name) and other.name != replaces:
            if other == spell:
                return Change(state.choices, f"{spell.name} is known already")
            raise Refused(f"You have another spell called {other.name}.")
    if any(each.name == replaces for each in known):
        spells = tuple(spell if each.name == replaces else each for each in known)
        return Change(replace(state.choices, spells=spells), f"Changed the spell {spell.name}")
    if len(known) >= limits.SPELLS:
        raise Refused(f"A character can have at most {limits.SPELLS} spells.")
    return Change(replace(state.choices, spells=(*known, spell)), f"Learned {spell.name}")


def forget(state: MasteryState, name: str) -> Change[Choices]:
    spells = tuple(each for each in state.choices.spells if each.name != name)
    return Change(replace(state.choices, spells=spells), f"Forgot {name}")
