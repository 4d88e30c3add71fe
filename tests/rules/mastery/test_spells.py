"""Spells' costs, speeds and DCs."""

import pytest

from rules.mastery.spells.casting import casting, spells_given
from rules.mastery.spells.spell import SAMPLES, Spell
from tests.scenario import play, through


@pytest.mark.parametrize(
    ("parameters", "cost"),
    [
        ({"reach": "Close"}, 2),
        ({"reach": "Distant", "scale": "Large"}, 5),
        ({"reach": "Close", "duration": "Short", "condition_tier": 2}, 18),
        ({"scale": "Huge", "duration": "Extended"}, 32),
        ({"reach": "Close", "duration": "Short", "effects": 2}, 12),
        ({"reach": "Close", "omitted": ("Verbal", "Somatic")}, 4),
    ],
)
def test_the_cost_of_a_spell(parameters, cost):
    assert Spell("Own", "Fire", **parameters).cost == cost


def test_each_fixed_cost_in_the_table_equals_the_formulas():
    fixed = [each for each in SAMPLES.values() if each.cost is not None]
    assert (len(SAMPLES), len(fixed)) == (104, 94)
    assert [each.spell.name for each in fixed if each.cost != each.spell.cost_by_formula] == []


def test_a_sample_with_no_cost_in_the_table_has_no_cost_or_speed():
    assert (SAMPLES["Cauterize"].spell.cost, SAMPLES["Cauterize"].spell.speed) == (None, None)


def test_speed_follows_the_cost():
    spells = [Spell("Own", "Fire", effects=cost) for cost in (3, 4, 6, 7, 11, 12)]
    assert [each.speed for each in spells] == ["Fast", "Moderate", "Moderate", "Slow", "Slow", "Slow"]
    assert [each.cost for each in spells if each.takes_two_ap] == [12]


def test_a_spell_has_its_forms_dc_and_needs_the_form_untrained():
    magus = play("Magus", 3, {through(1, 3): "Fire"}, attributes={"Intelligence": 5})
    fire, sea = (casting(magus, 3, SAMPLES[name].spell) for name in ("Flame Dart", "Ice Shard"))
    assert (fire.dc, fire.off, sea.dc, sea.off) == (8, "", 6, "Needs Sea at Untrained")


def test_a_caster_starts_with_two_and_gains_one_at_its_first_basic_and_skilled():
    magus = play("Magus", 6, {through(1, 6): "Fire, Sea"})
    assert [spells_given(magus, level) for level in (1, 3, 6)] == [2, 3, 4]
    assert spells_given(play("Orc"), 1) == 0
