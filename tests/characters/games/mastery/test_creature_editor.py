"""The editor is driven through the form that it draws, as a browser would send it."""

from dataclasses import replace
from html.parser import HTMLParser

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

from characters.games.mastery.creatures.editor import Editor
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.creatures.creature import Attack, Creature, Trait

ONLY_FIGURES = Creature("Goblin", 7, "d6+1", "d4 + d4", attacks=(Attack("Attack", "2d6", "Cutting"),))


class Entries(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.data, self.menu, self.box = QueryDict(mutable=True), None, None
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs["type"] != "checkbox" or "checked" in attrs):
            self.data.appendlist(attrs["name"], attrs.get("value", "on" if "checked" in attrs else ""))
        elif tag == "option" and self.menu and ("selected" in attrs or self.menu not in self.data):
            self.data[self.menu] = attrs["value"]
        elif tag in ("select", "datalist"):
            self.menu = attrs.get("name")
        elif tag == "textarea":
            self.box = attrs["name"]

    def handle_data(self, data):
        if self.box:
            self.data[self.box], self.box = data.removeprefix("\n").replace("\n", "\r\n"), None


def drawn(editor):
    context = {"editor": editor, "csrf": "", "here": "/", "save_label": "Save", "back": "/"}
    return render_to_string("mastery/creatures/editor.html", context)


def sends(editor, **changes):
    data = Entries(drawn(editor)).data
    for name, value in changes.items():
        data[name.replace("__", "-")] = str(value)
    return Editor(data, editor.start)


def test_a_name_a_tier_and_a_rank_make_a_creature():
    preview = sends(Editor(None, None), tier=2, rank="Champion")
    assert (preview.is_saving, preview.creature, preview.errors) == (False, None, [])
    assert sends(preview, save=1).errors == [("creature-name", "Name: Give it a name.")]
    saved = sends(preview, name="Troll", Endurance=16, save=1)
    troll = saved.creature
    assert saved.is_saving
    # These are the figures of the Monstrous Widow, which has the same tier, rank and Endurance.
    assert (troll.health, troll.health_dice, troll.dc, troll.ap) == (38, "5d6 + d8 + 16", 6, 3)


def test_what_is_typed_overrides_its_formula():
    typed = {
        "health": 50,
        "dc": 0,
        "immune": "none",
        "Fire": 10,
        "attack__1__dice": "2d8",
        "never_defends": "on",
    }
    made = sends(Editor(None, None), name="Wisp", kind="Fae", **typed).creature
    assert (made.health, made.health_dice, made.dc, made.defense) == (50, "", 0, "")
    assert (made.immune, made.vulnerable, made.resistances) == ("", "Void", {"Fire": 10})
    assert made.attacks[0].dice == "2d8"


def test_saving_without_a_change_changes_nothing():
    odd = replace(
        ONLY_FIGURES,
        ap=0,
        shield="Door",
        rank="Epic",
        attacks=(Attack("Spear", "d6", "Fire", grip="in its tail"),),
        traits=(Trait("<b>", "One line.\nAnother </textarea>."),),
    )
    for each in (*bestiary().values(), ONLY_FIGURES, odd):
        assert sends(Editor(None, each), save=1).creature == each


def test_figures_stay_until_they_are_worked_out_again():
    wolf = bestiary()["wolf-beta"]
    raised = sends(Editor(None, wolf), rank="Champion")
    assert raised.creature == replace(wolf, rank="Champion")
    made = sends(sends(raised, work_out=1), save=1).creature
    assert (made.health_dice, made.dc, made.speed, made.attacks[0].dice) == (
        "5d4 + d8 + 13",
        6,
        10,
        "d8 + d4",
    )
    assert (sum(made.resistances.values()), made.resistances.keys()) == (40, wolf.resistances.keys())
    assert "against DC 6" in made.traits[0].line
    assert (made.page, made.senses, made.attributes) == (wolf.page, wolf.senses, wolf.attributes)


def test_another_weapon_brings_its_own_figures():
    changed = sends(Editor(None, bestiary()["guard"]), attack__1__weapon="Pike")
    expected = Attack("Pike", "d6 + d8", "Puncturing", "two hands", "Slow", 15, defense="d3 + d4")
    assert changed.creature.attacks[0] == sends(changed, save=1).creature.attacks[0] == expected


def test_attacks_and_traits_are_added_and_removed_up_to_a_limit():
    editor = sends(sends(Editor(None, bestiary()["boar"]), remove="trait-1"), add="trait")
    assert [each.name for each in sends(editor, trait__3__name="Mud").creature.traits] == ["Gore", "Mud"]
    assert sends(editor, trait__3__line="It wallows.", save=1).creature is None
    for _ in range(12):
        editor = sends(editor, add="attack")
    assert len(editor.creature.attacks) == 12
    assert "at most 12 attacks" in drawn(editor)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"health": "lots"}, "Health: Enter a whole number from 1 to 1,000."),
        ({"attack__1__dice": "d7"}, "Attack 1, Dice: “d7” is not on the die chart"),
        ({"rank": "Minion", "health": 41}, "Heads: Enter a whole number from 1 to 40."),
        ({"rank": "Minion"}, "A minion rolls one die for each head"),
        ({"Strength": 9}, "Fill in all eight attributes, or none."),
        ({"tier": "9"}, "Tier: Select a valid choice."),
        ({"name": "x" * 61}, "at most 60 characters"),
    ],
)
def test_a_wrong_value_is_named_and_kept(typed, message):
    editor = sends(Editor(None, ONLY_FIGURES), save=1, **typed)
    assert editor.creature is None
    assert message in drawn(editor)
    assert "tier" in typed or sends(editor, save=1).errors == editor.errors
