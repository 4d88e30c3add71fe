import json
from dataclasses import replace
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from characters.core.choices import history, operations, patches, snapshots
from characters.models import Snapshot
from rules.mastery.choices import Adjustment
from rules.mastery.rulebook import Pool
from tests.factories import MasteryCharacterFactory
from tests.scenario import complete
from tests.visitor import stored

KEYS = st.sampled_from(["to", "in", "splices", "a", ""])
VALUES = st.recursive(
    st.none() | st.integers(2, 4) | KEYS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner)
)


@given(st.dictionaries(KEYS, VALUES), st.dictionaries(KEYS, VALUES))
def test_a_patch_turns_one_object_into_the_other(old, new):
    untouched = json.dumps(old)
    assert patches.applied(old, json.loads(json.dumps(patches.between(old, new)))) == new
    assert json.dumps(old) == untouched


def test_scattered_changes_to_a_sorted_list_are_each_one_splice():
    assert patches.between({"a": [1, 3, 5, 7, 9]}, {"a": [0, 1, 5, 6, 7]}) == {
        "a": {"splices": [[0, 0, [0]], [1, 2, []], [3, 3, [6]], [4, 5, []]]}
    }


def step_to(state, choices):
    return operations.apply_to(state, state.character.owner, lambda _: operations.Change(choices, "")).state


def test_every_step_of_a_long_and_branching_history_opens_as_it_was(db, monkeypatch):
    monkeypatch.setattr(snapshots, "SKIP", 3)
    chance, caster = Random(1), complete()
    state = stored(MasteryCharacterFactory(choices=caster))
    expected, points = {state.character.cursor_id: caster}, sorted(caster.ledger)
    for _ in range(200):
        if chance.random() < 0.1 and state.character.cursor.parent_id:
            owner, cursor = state.character.owner, state.character.cursor_id
            state = operations.apply_to(state, owner, lambda now: history.undo(now, owner, cursor)).state  # noqa: B023
        if chance.random() < 0.02:
            snapshots.keep_whole(state.game, state.character.cursor)
        state = step_to(state, replace(state.choices, ledger=state.choices.ledger ^ {chance.choice(points)}))
        expected[state.character.cursor_id] = state.choices
    assert snapshots.choices_at(state.game, expected) == expected
    # Under 3^5 steps deep, each of five strides is taken at most twice.
    bases = dict(Snapshot.objects.values_list("pk", "base"))

    def chain(step):
        return 1 + chain(bases[step]) if step else 0

    assert max(map(chain, expected)) <= 11


def test_a_click_stores_only_what_it_changed(db):
    reasons = tuple(Adjustment(1, Pool.SKILL, 1, f"{number} " * 100) for number in range(500))
    state = stored(MasteryCharacterFactory(choices=replace(complete(), adjustments=reasons)))
    for point in sorted(state.choices.ledger)[:32]:
        state = step_to(state, replace(state.choices, ledger=state.choices.ledger - {point}))
    first, *clicks = (len(json.dumps(each.choices)) for each in Snapshot.objects.order_by("pk"))
    assert (first > 200_000, max(clicks) < 60) == (True, True)


def test_a_step_from_an_earlier_release_is_never_patched(player):
    """Release 0.2 could change the choices without a step, so its last may not be what they are."""
    fighter = player.makes("Fighter", 1, {1: "Swords"})
    Snapshot.objects.update(depth=None, choices={"class_key": "Fighter"})
    player.adds(fighter, 1, "Axes")
    player.taps("undo", fighter)
    assert stored(fighter).choices.ledger == set()
    player.taps("redo", fighter)
    assert stored(fighter).choices.ledger == {(1, "Swords"), (1, "Axes")}


def test_a_class_is_found_at_any_step(player):
    state = stored(player.makes("Fighter"))
    for name in ("Thief", "Magus"):
        state = step_to(state, replace(state.choices, class_key=name))
    found = [snapshots.ever_had(state.character, "class_key", name) for name in ("Fighter", "Thief", "Orc")]
    assert found == [True, True, False]
