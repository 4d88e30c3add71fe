"""Clicks on attributes, dice, picks and equipment, by an independent referee. Nothing is ever lost."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from characters.core.choices.state import State
from characters.core.games.registry import GAMES
from characters.games.mastery.attributes import operations as attributes
from characters.games.mastery.attributes.panel import tiles
from characters.games.mastery.building.cards import Narrowing
from characters.games.mastery.classes.operations import set_class
from characters.games.mastery.levels.operations import plan_fingerprint, set_level
from characters.games.mastery.odds.against import Against
from characters.games.mastery.picks.layout import place_context
from characters.games.mastery.picks.operations import set_pick
from characters.games.mastery.vitals.operations import roll_missing
from characters.models import Character
from rules.mastery.attributes.dice_sets import suggested_sets
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.equipment.kit import Item
from rules.mastery.trade.holdings import stored
from rules.problem import Refused
from tests.scenario import empty_places

CLASSES = list(bundled_rulebook().classes)


def referee(choices):
    held = Counter(choices.attribute_rolls)
    bank = 0
    for level in range(1, choices.level + 1):
        bank += 3 if level == 1 else min(level, 10)
        for at, name, points in choices.attribute_points:
            if at == level:
                bank -= points
                held[name] += points
        if bank < 0:
            return False
    return max(held.values()) <= 105


def fresh(class_key, random):
    game = GAMES["mastery"]
    choices = Choices(class_key, attribute_dice=suggested_sets(class_key), alignment="Neutral")
    state = State(Character(slug="any", name="Any"), game, choices, {}, game.rulebook(None, {}))
    return replace(state, choices=attributes.roll(state, random).choices)


def click(state, random):
    """One click at today's level. Returns the choices after it."""
    choices = state.choices
    level = choices.level
    kind = random.choice(["points"] * 4 + ["pick"] * 3 + ["level", "level", "dice", "item"])
    if kind == "points":
        tile = random.choice(tiles(state.evaluation, level)[:3])  # Few enough that the cap is reached.
        name = tile.attribute.name
        points = random.choice([tile.more, tile.fewer, random.randrange(40)])
        others = {each for each in choices.attribute_points if each[:2] != (level, name)}
        is_legal = referee(replace(choices, attribute_points=others | {(level, name, points)}))
        assert is_legal or points not in (tile.more, tile.fewer)
        try:
            choices = attributes.set_points(state, level, name, points).choices
        except Refused:
            assert not is_legal
        return choices
    if kind == "pick" and (places := empty_places(state.evaluation.picks(level))):
        list_name, position = random.choice(places)
        shown = place_context(
            Against(state, level, ""), f"{list_name}:{position}", Narrowing("", "", "all", "")
        )
        card = random.choice(shown["cards"])
        with suppress(Refused):
            choices = set_pick(state, level, list_name, position, card.name).choices
        assert (choices != state.choices) == (not card.closed) or card.closed.startswith("You have")
        return choices
    with suppress(Refused):
        if kind == "level":
            return set_level(state, level + 1, random.choice(["same", "none"])).choices
        if kind == "dice":
            return roll_missing(state, random).choices
    return replace(state.choices, kit=stored(state.choices.kit, Item.named(random.choice(["Torch", "Idol"]))))


@settings(max_examples=30)
@given(st.sampled_from(CLASSES), st.randoms(use_true_random=True))
def test_accepted_clicks_stay_legal_and_a_lower_level_or_another_class_loses_nothing(class_key, random):
    state = fresh(class_key, random)
    for _ in range(120):
        state = replace(state, choices=click(state, random))
        assert referee(state.choices)
        assert state.evaluation.legal

    whole = state.choices
    state = replace(state, choices=set_level(state, random.randint(1, whole.level)).choices)
    assert state.evaluation.attributes.problems == ()
    for key in (random.choice(CLASSES), class_key):
        state = replace(state, choices=set_class(state, key).choices)
    seen = plan_fingerprint(state.choices.planned_up_to(whole.level))
    assert set_level(state, whole.level, "planned", seen).choices == whole
