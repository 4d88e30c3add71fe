"""The operations of the details page: class, backgrounds and bonuses."""

from dataclasses import replace

from characters.core import limits
from characters.core.choices.operations import Change
from characters.games.competencies.operations import CompetenciesState, within_limits
from rules.competencies.choices import Choices
from rules.competencies.names import distinct
from rules.competencies.rulebook import Background, CharacterClass, Rulebook, named
from rules.homebrew import name_in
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
    choices = state.choices
    chosen = own_or_listed(state.rulebook, name, group, column)
    inherited = () if isinstance(chosen, str) else state.evaluation.character_class.proficiencies
    changed = replace(
        choices, character_class=chosen, proficiencies=distinct([*choices.proficiencies, *inherited])
    )
    return Change(changed, f"Changed class to {name}, a {group} on {column}")


def _with_background(
    state: CompetenciesState, chosen: str | Background, entry: Background
) -> Change[Choices]:
    held = {each.key: given for given, each in _backgrounds(state)} | {entry.key: chosen}
    if len(held) > max(limits.BACKGROUNDS, len(state.choices.backgrounds)):
        raise Refused(f"A character can have at most {limits.BACKGROUNDS} backgrounds.")
    choices = within_limits(state, replace(state.choices, backgrounds=tuple(held.values())))
    weapons = listed(entry.proficiencies[:10]) or "no weapons"
    return Change(choices, f"Took the background {entry.name}, with {weapons}")


def _backgrounds(state: CompetenciesState) -> list[tuple[str | Background, Background]]:
    return list(zip(state.choices.backgrounds, state.choices.backgrounds_in(state.rulebook), strict=True))


def pick_background(state: CompetenciesState, key: str) -> Change[Choices]:
    entry = state.rulebook.backgrounds.get(key)
    if entry is None or (entry.archived and key not in state.choices.backgrounds):
        raise Refused("That background is not on offer.")
    return _with_background(state, key, entry)


def define_background(state: CompetenciesState, name: str, weapons: tuple[str, ...]) -> Change[Choices]:
    """Under the name of one that the character has defined, it adds the weapons."""
    namesakes = [pair for pair in _backgrounds(state) if folded(pair[1].name) == folded(name)]
    old = next((each for given, each in namesakes if given == each), None)
    if old is None and (theirs := named(state.rulebook.backgrounds, name)):
        raise Refused(f"This table has its own {theirs.name}. Pick that one, or use another name.")
    if old is None and namesakes:
        raise Refused(f"{namesakes[0][1].name} came from a campaign. Drop it first, or use another name.")
    old = old or Background(name, name)
    own = replace(old, proficiencies=distinct([*old.proficiencies, *weapons]))
    return _with_background(state, own, own)


def drop_background(state: CompetenciesState, key: str) -> Change[Choices]:
    kept = tuple(given for given, each in _backgrounds(state) if each.key != key)
    name = next((each.name for _, each in _backgrounds(state) if each.key == key), name_in(key))
    return Change(replace(state.choices, backgrounds=kept), f"Dropped the background {name}")


def set_bonus(state: CompetenciesState, name: str, bonus: int) -> Change[Choices]:
    """Of an ability, or of "Shield"."""
    choices = state.choices
    if name == "Shield":
        return Change(replace(choices, shield=bonus), f"Set the shield’s bonus to {signed(bonus)}")
    abilities = {each: value for each, value in {**choices.abilities, name: bonus}.items() if value}
    return Change(replace(choices, abilities=abilities), f"Set {name} to {signed(bonus)}")
