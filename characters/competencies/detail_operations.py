"""The operations of the details page: class, backgrounds and bonuses."""

from dataclasses import replace

from characters import limits
from characters.competencies.operations import CompetenciesState, within_limits
from characters.operations import Change
from rules.competencies.choices import Choices
from rules.competencies.names import distinct
from rules.competencies.rulebook import Background, CharacterClass, Rulebook, named
from rules.problem import Refused
from rules.words import folded, listed, signed


def pick_class(state: CompetenciesState, key: str) -> Change[Choices]:
    chosen = state.rulebook.classes.get(key)
    if chosen is None or (chosen.archived and key != state.choices.character_class):
        raise Refused("That class is not on offer.")
    return Change(replace(state.choices, character_class=key), f"Changed class to {chosen.name}")


def own_or_listed(rulebook: Rulebook, name: str, group: str, column: str) -> str | CharacterClass:
    theirs = named(rulebook.classes, name)
    if theirs and (theirs.group, theirs.column) == (group, column):
        return theirs.key
    if theirs and rulebook.in_campaign:
        raise Refused(
            f"At this table the class {theirs.name} is a {theirs.group} on {theirs.column}. Use another name."
        )
    name = theirs.name if theirs else name
    return CharacterClass(name, name, group, column)


def define_class(state: CompetenciesState, name: str, group: str, column: str) -> Change[Choices]:
    """The weapons that the class listed become the player's own entries, so that none is lost."""
    choices, chosen = state.choices, own_or_listed(state.rulebook, name, group, column)
    inherited = () if isinstance(chosen, str) else state.evaluation.character_class.proficiencies
    changed = replace(
        choices, character_class=chosen, proficiencies=distinct([*choices.proficiencies, *inherited])
    )
    return Change(changed, f"Changed class to {name}, a {group} on {column}")


def _other_backgrounds(state: CompetenciesState, name: str) -> tuple[str | Background, ...]:
    held = zip(state.choices.backgrounds, state.choices.backgrounds_in(state.rulebook), strict=True)
    return tuple(chosen for chosen, each in held if folded(each.name) != folded(name))


def add_background(state: CompetenciesState, name: str, weapons: tuple[str, ...] | None) -> Change[Choices]:
    """With no weapons, the rulebook's. Under a name that the character has, it adds the weapons."""
    theirs, others = named(state.rulebook.backgrounds, name), _other_backgrounds(state, name)
    if weapons is None and theirs is None:
        raise Refused("That background is not on offer.")
    if weapons is not None and theirs:
        raise Refused(f"This table has its own {theirs.name}. Pick that one, or use another name.")
    if len(others) >= limits.BACKGROUNDS:
        raise Refused(f"A character can have at most {limits.BACKGROUNDS} backgrounds.")
    held = (
        each for each in state.choices.backgrounds_in(state.rulebook) if folded(each.name) == folded(name)
    )
    old = next(held, Background(name, name))
    own = Background(old.name, old.name, distinct([*old.proficiencies, *(weapons or ())]))
    chosen, gives = (theirs.key, theirs.proficiencies) if theirs else (own, own.proficiencies)
    choices = (
        state.choices
        if chosen in state.choices.backgrounds
        else replace(state.choices, backgrounds=(*others, chosen))
    )
    return Change(
        within_limits(state, choices),
        f"Took the background {name}, with {listed(gives[:10]) or 'no weapons'}",
    )


def drop_background(state: CompetenciesState, name: str) -> Change[Choices]:
    return Change(
        replace(state.choices, backgrounds=_other_backgrounds(state, name)), f"Dropped the background {name}"
    )


def set_bonus(state: CompetenciesState, name: str, bonus: int) -> Change[Choices]:
    """Of an ability, or of "Shield"."""
    choices = state.choices
    if name == "Shield":
        return Change(replace(choices, shield=bonus), f"Set the shield’s bonus to {signed(bonus)}")
    abilities = {each: value for each, value in {**choices.abilities, name: bonus}.items() if value}
    return Change(replace(choices, abilities=abilities), f"Set {name} to {signed(bonus)}")
