"""Picks, abilities and maneuvers."""

import pytest

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.equipment.kit import Kit
from rules.mastery.evaluation import evaluate
from rules.mastery.picks.amounts import costs_of
from rules.mastery.picks.changes import set_pick
from rules.mastery.picks.maneuvers import maneuvers
from rules.problem import Refused
from tests.scenario import action, complete, dice, listed_weapon, play, through


def trained(class_name, level, masteries="", picks=None, **rest):
    """With a point in each of the masteries at every level, whatever that costs."""
    picked = {name: tuple(names.split(", ")) for name, names in (picks or {}).items()}
    return play(class_name, level, masteries and {through(1, level): masteries}, picks=picked, **rest)


def left(character):
    return {name: each.left for name, each in character.picks(character.choices.level).earned.items()}


def has(character, level=None):
    return {each.name for each in character.picks(level or character.choices.level).abilities}


def bad(character):
    return [each.message for each in character.problems if each.code == "bad_pick"]


def test_ranks_earn_picks_in_granted_skills_too():
    assert left(trained("Thief", 6, picks={"Thievery discipline": "Forgery"})) == {
        "Stealth ability": 1,
        "Opportunist ability": 1,
        "Thievery discipline": 2,
        "Thievery ability": 1,
    }


def test_levels_earn_a_classs_picks_and_its_abilities_come_by_themselves():
    assert [left(trained("Druid", level))["Puca ability"] for level in (1, 7, 8, 24)] == [1, 1, 2, 4]
    assert ["Concentration Slot" in has(trained("Magus", level)) for level in (3, 4)] == [False, True]


def test_picks_beyond_what_is_earned_wait_and_are_no_fault():
    elf = trained("Sylvan Elf", 1, picks={"Athletics ability": "Deft, Swift, Flying", "Curse": "Undead"})
    assert (elf.faults, has(elf) & {"Deft", "Swift", "Undead"}, "Swift" in has(elf, 3)) == (
        (),
        {"Deft"},
        True,
    )


@pytest.mark.parametrize(
    ("class_name", "masteries", "picks", "cause"),
    [
        (
            "Orc",
            "Athletics",
            {"Athletics ability": "Swfit"},
            "“Swfit” is not on the list. Did you mean Swift?",
        ),
        ("Knight", "", {"Presence discipline": "Deceit"}, "A Knight cannot pick Deceit."),
        ("Druid", "Spellcraft", {"Tradition": "Telluric"}, "A Druid cannot pick Telluric."),
        ("Orc", "Athletics", {"Athletics ability": "Deft, Deft"}, "Deft is picked already."),
        ("Ranger", "", {"Wilderness discipline": "Riding", "Riding trick": "Gallop"}, "Gallop needs Spur."),
        ("Magus", "Spellcraft", {"Spellcraft ability": "Bolster, Magical Reflection"}, "beside Bolster."),
        ("Cleric", "", {"Dominion": "Hallowed"}, "Hallowed needs the Lawful alignment."),
        (
            "Magus",
            "",
            {"Familiar kind": "Morphon", "Familiar ability": "Elemental Bolt"},
            "needs Primordial (Fire)",
        ),
        ("Paladin", "", {"Theurgic Lore": "Morphon Slayer"}, "A Paladin cannot pick Morphon Slayer."),
    ],
)
def test_a_bad_pick_uses_its_place_and_gives_nothing(class_name, masteries, picks, cause):
    character = trained(class_name, 8, masteries, picks)
    [message] = bad(character)
    assert cause in message
    *_, (list_name, names) = picks.items()
    earned = character.picks(8).earned[list_name]
    assert (len(earned.places) - earned.left, len(earned.abilities)) == (
        names.count(",") + 1,
        names.count(","),
    )


def test_each_creature_lore_has_a_benefit_and_these_may_repeat():
    gnome = trained(
        "Gnome", 6, picks={"Creature Lore": "Fae Lore, Dragon Lore", "per Creature Lore": "Slayer, Slayer"}
    )
    assert (bad(gnome), left(gnome)["per Creature Lore"], left(gnome)["Creature Lore"]) == ([], 0, 1)


def test_a_presence_discipline_with_two_abilities_earns_a_pick_and_the_others_give_theirs():
    knight = trained("Knight", 6, picks={"Presence discipline": "Etiquette, Stoic, Rhetoric"})
    assert (left(knight)["with discipline"], "Challenge" in has(knight), "Iron Will" in has(knight)) == (
        2,
        True,
        False,
    )
    both = {"Presence discipline": "Stoic, Rhetoric", "with discipline": "Iron Will, Composure"}
    assert len(bad(trained("Knight", 6, picks=both))) == 1


def test_a_formation_brings_its_ability():
    assert {"Disengage", "Ground Control"} & has(trained("Fighter", 6, picks={"Formation": "Fylking"})) == {
        "Disengage"
    }


def test_riding_tricks_come_only_with_riding_and_are_back_dated():
    assert "Riding trick" not in left(trained("Ranger", 6))
    picks = {"Wilderness discipline": "Beast Lore, Orienteering, Riding", "Riding trick": "Gallop, Spur"}
    assert (
        left(trained("Ranger", 6, picks=picks))["Riding trick"],
        bad(trained("Ranger", 6, picks=picks)),
    ) == (1, [])


def test_the_dominant_discipline_is_one_that_is_held():
    picks = {"Wilderness discipline": "Riding"}
    assert [
        len(bad(trained("Ranger", 21, picks=picks | {"Dominant discipline": each})))
        for each in ("Riding", "Beast Lore")
    ] == [0, 1]


def test_theurgic_lore_replaces_both_lore_lists():
    assert left(trained("Paladin", 3)) == {"Theurgic Lore": 2}


def test_the_later_printing_gives_a_neutral_cleric_void_and_more_lore():
    cleric = {
        "alignment": "Neutral",
        "entropic_forms": ("Void",),
        "picks": {"Theurgic Lore": "Morphon Warder"},
    }
    assert trained("Cleric", 1, "Void", house_rules={"printing": "later"}, **cleric).legal
    assert {each.code for each in trained("Cleric", 1, "Void", **cleric).problems} == {
        "bad_pick",
        "entropic_choice",
        "no_access",
    }


def names(character):
    return [each.name for each in maneuvers(character, character.choices.level)]


def test_maneuvers_come_with_rank_and_melee_ones_follow_the_best_type_but_projectiles():
    assert set(names(trained("Orc", 3, "Axes"))) == {
        "Charge",
        "Deflect",
        "Mutable",
        "Stable",
        "Striking",
        "Alber",
        "Rive",
    }
    assert set(names(trained("Orc", 3, "Projectiles"))) == {"Snap Shot", "Covering Fire", "Brace"}


def test_ranged_maneuvers_also_follow_the_type_of_a_thrown_weapon():
    kits = (Kit((listed_weapon("Francisca", grip),)) for grip in ("Light thrown", "Light one-handed"))
    assert ["Covering Fire" in names(trained("Orc", 3, "Axes", kit=kit)) for kit in kits] == [True, False]


def test_some_maneuvers_are_picked():
    orc = trained("Orc", 6, "Swords, Ranged", {"Swords (Skilled)": "Press", "Ranged doctrine": "Skirmisher"})
    assert {"Press", "Half-Sword", "Light Feet", "Enfilade", "Precision Fire", "Moving Target"} & set(
        names(orc)
    ) == {"Press", "Light Feet", "Enfilade"}


@pytest.mark.parametrize(
    ("borrowed", "wrong"),
    [
        ("Hook, Bash, Hew", 0),
        ("Hew, Hook", 0),
        ("Hew, Smash", 1),
        ("Cleave", 1),
        ("Parry", 1),
        ("Firing Port", 0),
    ],
)
def test_a_fighter_borrows_for_each_high_rank_and_no_higher_than_its_place(borrowed, wrong):
    levels = {through(1, 15): "Swords", through(1, 10): "Ranged"}  # Two Expert places, and a Master's.
    fighter = play("Fighter", 15, levels, picks={"Borrowed maneuver": tuple(borrowed.split(", "))})
    assert (len(bad(fighter)), left(fighter)["Borrowed maneuver"]) == (wrong, 2 - borrowed.count(","))


def test_a_plain_maneuver_rolls_with_its_weapon_and_has_its_dc():
    axe = listed_weapon("Mattock", style="Single Weapon")
    dwarf = trained("Dwarf", 21, "Axes, Single Weapon", attributes={"Strength": 4}, kit=Kit((axe,)))
    assert (dice(dwarf, f"maneuver:Cleave:{axe.id}"), dice(dwarf, f"maneuver:Parry:{axe.id}")) == (
        "d8 + 2d6 + 11",
        "d6 + 7",
    )
    assert action(dwarf, f"maneuver:Hook:{axe.id}").dc == 11
    assert [action(dwarf, f"maneuver:{each}:{axe.id}") for each in ("Clinch", "Rive")] == [None, None]


def test_a_discipline_that_is_lacking_rolls_a_d2():
    elf = trained("Gray Elf", 10, attributes={"Perception": 4})
    assert (dice(elf, "trial:Alertness"), dice(elf, "lacking:Alertness")) == ("d6 + d8", "d6 + d2")


def test_costs_and_uses_are_worked_out():
    elf = trained("Gray Elf", 3, "Thievery", {"Thievery ability": "Luck Pool"}, attributes={"Wisdom": 5})
    costs = {each.name: list(costs_of(elf, 3, each)) for each in elf.picks(3).abilities}
    assert (costs["Healing Touch"], costs["Luck Pool"]) == (["5 uses between rests"], ["3 uses until dawn"])


@pytest.mark.parametrize("class_name", bundled_rulebook().classes)
def test_every_class_can_fill_every_place_at_level_30(class_name):
    character = evaluate(bundled_rulebook(), complete(class_name))
    assert (character.faults, sum(left(character).values())) == ((), 0)
    assert all(cost for each in character.picks(30).abilities for cost in costs_of(character, 30, each))


def places(character, list_name):
    earned = character.picks(character.choices.level).earned[list_name]
    return [(each.earned_by, each.name) for each in earned.places]


def changed(character, list_name, position, name):
    choices = set_pick(character, character.choices.level, list_name, position, name)
    return evaluate(character.rulebook, choices)


SPEAKER = {
    "Presence discipline": "Rhetoric, Stoic, Intimidation",
    "with discipline": "Hearten, Iron Will, War Cry",
}
KEPT = [("Stoic", "Iron Will"), ("Intimidation", "War Cry")]


@pytest.mark.parametrize(("new", "empty"), [("Deceit", []), ("", []), ("Bartering", [("Bartering", "")])])
def test_each_ability_stays_with_its_discipline_when_another_changes(new, empty):
    paladin = changed(trained("Paladin", 6, "Presence", SPEAKER), "Presence discipline", 0, new)
    assert (places(paladin, "with discipline"), bad(paladin)) == ([*empty, *KEPT], [])
    assert paladin.choices.picks["with discipline"] == ("Iron Will", "War Cry")


def test_a_disciplines_place_takes_only_its_own_abilities_and_can_be_filled_in_any_order():
    paladin = trained("Paladin", 6, "Presence", {"Presence discipline": "Rhetoric, Stoic"})
    with pytest.raises(Refused, match="Iron Will does not go with Rhetoric"):
        changed(paladin, "with discipline", 0, "Iron Will")
    paladin = changed(paladin, "with discipline", 1, "Iron Will")
    assert places(paladin, "with discipline") == [("Rhetoric", ""), ("Stoic", "Iron Will")]
    at_first = evaluate(paladin.rulebook, paladin.choices.back_at(1))  # Stoic waits, and its ability with it.
    assert (places(at_first, "with discipline"), bad(at_first)) == ([("Rhetoric", "")], [])


def test_each_benefit_stays_with_its_creature_lore():
    picks = {"Creature Lore": "Fae Lore, Dragon Lore", "per Creature Lore": "Slayer, Warder"}
    gnome = trained("Gnome", 6, picks=picks)
    assert places(changed(gnome, "Creature Lore", 0, ""), "per Creature Lore") == [("Dragon Lore", "Warder")]
    with pytest.raises(Refused, match="Choose another in place of Slayer"):
        changed(gnome, "per Creature Lore", 0, "")
