from rules.mastery.masteries.todos import outlook
from tests.scenario import play, through

ALL_FORMS = "Fire, Sea, Sky, Stone, Profane"


def todos(evaluation, about):
    return [(each.level, each.message) for each in outlook(evaluation).todos if about in each.message]


def test_unspent_points_and_an_unmade_choice_are_to_dos_not_faults():
    magus = play("Magus", 3)
    assert magus.legal
    assert todos(magus, "entropic") == [
        (None, "Choose 2 entropic forms from Primal, Sacred, Profane and Void.")
    ]
    assert todos(magus, "spell") == [
        (1, "4 starting spell points to spend, at level 1 only."),
        (2, "2 spell points to spend by level 3."),
    ]


def test_a_carried_point_that_was_spent_is_done():
    orc = play("Orc", 3, {1: "Lore, Stealth, Tactics", 3: "Lore, Stealth"})
    assert todos(orc, "skill") == []


def test_an_unused_free_point_is_a_to_do_at_its_level():
    fighter = play("Fighter", 3, {2: "Swords", 3: "Swords, Ranged"})
    assert todos(fighter, "free") == [(2, "1 free style point to place, at level 2 only.")]


def test_to_dos_are_in_the_order_of_their_levels():
    fighter = play("Fighter", 4, {through(2, 4): "Swords"})
    assert [level for level, _ in todos(fighter, "free")] == [2, 3, 4]


def test_points_with_no_legal_place_are_stranded():
    avenger = play("Avenger", 1, {1: "Fire"}, adjustments=[(1, "spell", 5)])  # 7 points, 5 forms
    assert todos(avenger, "spell") == [
        (1, "4 starting spell points to spend, at level 1 only."),
        (1, "2 spell points stranded, with no legal place left."),
    ]


def test_points_that_can_carry_to_a_later_level_are_not_stranded():
    avenger = play("Avenger", 2, {2: ALL_FORMS}, adjustments=[(2, "spell", 9)])
    assert todos(avenger, "stranded") == []


def test_points_gained_at_the_last_level_cannot_go_back():
    avenger = play("Avenger", 30, adjustments=[(30, "spell", 4)])  # 7 at level 30, 5 forms
    assert todos(avenger, "stranded") == [(30, "2 spell points stranded, with no legal place left.")]


def test_a_non_casters_spell_points_are_stranded():
    assert len(todos(play("Fighter", 2, adjustments=[(2, "spell", 1)]), "1 spell point stranded")) == 1


def test_the_strip_marks_each_level():
    first = "Swords, Axes, Daggers, Lore, Stealth, Tactics"
    orc = play("Orc", 4, {1: first, through(2, 5): "Swords, Ranged", 2: "Lore, Fire", 3: "Lore"})
    marks = outlook(orc).marks
    assert [marks[level] for level in through(1, 6)] == [
        "done",
        "faulty",
        "done",
        "unspent",
        "planned",
        "unreached",
    ]
