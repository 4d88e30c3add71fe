"""The abilities step, laid out: the cards for one place, and all that the character has."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from characters.core.games.values import Json
from characters.games.mastery.building.cards import Card, Narrowing
from characters.games.mastery.building.path import place_id
from characters.games.mastery.odds.against import Against
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import ability_line
from rules.mastery.odds.exact import Exchange
from rules.mastery.picks.amounts import costs_of
from rules.mastery.picks.catalog import ALIGNMENTS, LISTS, Ability, PickList
from rules.mastery.picks.changes import names_by_position, with_picks
from rules.mastery.picks.places import AWARDED, Earned, Place, suggested_forms
from rules.mastery.quick.suggestions import SUGGESTED, suggested_picks, with_a_likely_weapon
from rules.mastery.sheet_changes import SheetChange, figures_of, sheet_changes
from rules.words import a, listed

_ALIGNMENT_LINES = {
    "Lawful": "You stand for order.",
    "Neutral": "You keep the balance between order and chaos.",
    "Chaotic": "You stand against order.",
}


class Held(NamedTuple):
    """A row in the list of what the character has."""

    name: str
    source: str
    line: str
    part: str = ""  # The place in which it can be changed.
    fault: str = ""


def _with(evaluation: Evaluation, earned: Earned, position: int, name: str) -> Evaluation:
    """With that name in that place, or with the place empty. No waiting pick moves up into it."""
    names = [name if at == position else place.name for at, place in enumerate(earned.places)]
    return replace(evaluation, choices=with_picks(evaluation.choices, earned.list.name, names))


def _changes(
    evaluation: Evaluation, level: int, earned: Earned, position: int, name: str
) -> list[SheetChange]:
    """Equipment is a later step, so a character with no weapon yet is shown the change for a likely one."""

    def changes_for(character: Evaluation) -> list[SheetChange]:
        before, after = (figures_of(_with(character, earned, position, each), level) for each in ("", name))
        return sheet_changes(before, after)

    changes = changes_for(evaluation)
    if changes or evaluation.choices.kit.weapons:
        return changes
    return [
        each._replace(text=f"with {a(each.text)}") for each in changes_for(with_a_likely_weapon(evaluation))
    ]


def _facts(evaluation: Evaluation, level: int, pick_list: PickList, ability: Ability) -> list[str]:
    facts = list(costs_of(evaluation, level, ability))
    if pick_list.borrows:
        facts.append(f"{ability.source}, {ability.rank}")
    return facts


def _why_earned(evaluation: Evaluation, pick_list: PickList, place: Place) -> str:
    if place.earned_by == AWARDED:
        return "An extra pick, which was awarded"
    if pick_list.one_for_each:
        return f"It goes with {place.earned_by}"
    if pick_list.levels:
        return f"For reaching {place.earned_by.lower()}"
    mastery = evaluation.rulebook.name_of(pick_list.mastery) or "a weapon type or style"
    return f"For reaching {place.earned_by} in {mastery}"


def place_context(against: Against, part: str, narrowing: Narrowing) -> Json:
    """The cards are ordered and compared as if the place were empty, so that choosing one moves none."""
    evaluation, level = against.state.evaluation, against.level
    list_name, _, number = part.rpartition(":")
    position = int(number)
    picks = evaluation.picks(level)
    earned = picks.earned[list_name]
    pick_list, place = earned.list, earned.places[position]
    empty = _with(evaluation, earned, position, "")
    closed = {}
    for name in suggested_picks(empty, level, list_name):
        closed[name] = picks.why_not(list_name, position, name)
        if pick_list.borrows and not closed[name] and pick_list.entries[name] in empty.picks(level).abilities:
            closed[name] = f"You have {name} already."
    names = sorted(closed, key=lambda name: bool(closed[name]))
    is_short = len(names) <= SUGGESTED + 3
    if narrowing.is_suggested and not is_short:
        names = [name for name in names if not closed[name]][:SUGGESTED] or names
        if place.name in closed and place.name not in names:
            names.append(place.name)
    cards = []
    lines = {name: ability_line(pick_list.entries[name], empty, level) for name in names}
    texts = {
        name: " ".join([line, *(each.on for each in pick_list.entries[name].effects)])
        for name, line in lines.items()
    }

    @cache
    def in_a_fight(name: str) -> Exchange:
        return against.yardstick.exchange(_with(against.character, earned, position, name))

    for name in narrowing.found(texts):
        ability = pick_list.entries[name]
        changes = []
        if ability.effects and not closed[name]:
            changes = _changes(evaluation, level, earned, position, name)
            changes += against.yardstick.changes(in_a_fight(""), in_a_fight(name))
        facts = _facts(evaluation, level, pick_list, ability)
        cards.append(Card(name, lines[name], name == place.name, facts, changes, closed[name]))
    return {
        "pick_list": pick_list,
        "position": position,
        "place": place,
        "why_earned": _why_earned(evaluation, pick_list, place),
        "can_drop": earned.can_drop(position),
        "is_short": is_short,
        "cards": cards,
    }


def alignment_cards(evaluation: Evaluation) -> Iterator[Card]:
    character_class = evaluation.character_class
    rulebook = evaluation.rulebook
    lists = [each for each in LISTS.values() if each.by_alignment and each.is_for(character_class.key)]
    for alignment in ALIGNMENTS:
        sentences = [_ALIGNMENT_LINES[alignment]]
        for each in lists:
            names = [name for name, entry in each.entries.items() if alignment in entry.requires]
            first = ability_line(each.entries[names[0]], evaluation)
            sentences.append(f"It opens {len(names)} {each.label} picks, such as {names[0]}: {first}")
        forms = rulebook.names(suggested_forms(character_class, alignment, rulebook.house_rules.printing))
        facts = [f"goes with {listed(forms, 'or')} magic"] if forms else []
        yield Card(alignment, " ".join(sentences), alignment == evaluation.choices.alignment, facts)


def _line_with_costs(evaluation: Evaluation, level: int, ability: Ability) -> str:
    costs = ", ".join(costs_of(evaluation, level, ability))
    line = ability_line(ability, evaluation, level)
    return f"{line} ({costs})" if costs else line


def picked(evaluation: Evaluation, level: int, *, with_lines: bool) -> Iterator[Held]:
    """Every place that can be set, filled or not."""
    for name, earned in evaluation.picks(level).earned.items():
        for position in earned.open_positions:
            place = earned.places[position]
            line = ""
            if with_lines and place.name and not place.fault:
                line = _line_with_costs(evaluation, level, earned.list.entries[place.name])
            source = f"{earned.list.label}, {place.earned_by}"
            yield Held(place.name, source, line, place_id(name, position), place.fault)


def given(evaluation: Evaluation, level: int) -> Iterator[Held]:
    """What the class and the ranks give without a choice."""
    picks = evaluation.picks(level)
    chosen = {ability for earned in picks.earned.values() for ability in earned.abilities}
    for ability in picks.abilities:
        if ability not in chosen:
            is_of_class = ability.source == evaluation.character_class.key
            source = evaluation.character_class.name if is_of_class else ability.source
            yield Held(ability.name, source, _line_with_costs(evaluation, level, ability))


def waiting(evaluation: Evaluation, level: int) -> list[tuple[PickList, int, str]]:
    """Picks beyond that level's places, each with its position."""
    earned = evaluation.picks(level).earned
    return [
        (LISTS[name], position, pick)
        for name in evaluation.choices.picks
        for position, pick in enumerate(names_by_position(evaluation, level, name))
        if name not in earned or position >= len(earned[name].places)
    ]
