"""Items and their bonuses in a character's file."""

import json

import pytest

from characters.files import character_file
from characters.games.mastery.report import report
from characters.models import Character, LoggedRoll
from rules.mastery.equipment.kit import Details, Item, Weapon
from rules.mastery.items.bonuses import ItemBonus
from tests.characters.games.mastery.test_item_pages import EMBERFANG, FIERY, carrying, kit_of
from tests.visitor import as_upload, stored, text_of

FILE = {"format": 1, "game": "mastery", "name": "Aldith", "class": "Fighter", "level": 1}


def test_the_formats_example_counts_in_the_report_and_survives_a_file(player):
    kit = {
        "weapons": [
            {
                "name": "Longsword",
                "label": "Emberfang",
                "bonuses": [{"on": "attack", "add": 2}, {"on": "attack", "die": "1d4", "type": "Fire"}],
            }
        ],
        "gear": [
            {
                "name": "Ring of the Mere",
                "enc": 0,
                "bonuses": [{"on": "resistance:Fire", "add": 3}, {"on": "speed", "add": -1}],
            }
        ],
    }
    state = stored(player.uploads(FILE | {"attributes": {"Agility": 3}, "kit": kit}))
    said = report(state.evaluation)
    assert (said["attacks"][0]["name"], said["attacks"][0]["bonus"]) == ("Longsword", 2)
    assert (said["resistances"]["Fire"], said["speed"]) == (3, 3 + 3 - 1)
    written = character_file.write(state, private=True)["kit"]
    assert written["gear"] == kit["gear"]
    assert written["weapons"][0].items() >= kit["weapons"][0].items()
    sheet = text_of(player.opens("mastery:sheet", state.character))
    assert "Emberfang: +2 attack, +d4 Fire" in sheet
    assert "Ring of the Mere: +3 resistance to Fire · −1 speed" in sheet


@pytest.mark.parametrize(
    ("bonuses", "message"),
    [
        ([{"on": "atack", "add": 1}], "Did you mean attack?"),
        ([{"on": "resistance:Ice", "add": 1}], "The type of a resistance must be Cutting"),
        ([{"on": "trial:", "add": 1}], "names its mastery or attribute"),
        ([{"on": "speed"}], "needs an “add”, a “die” or a “modifier”"),
        ([{"on": "speed", "add": 1000}], "at most 999"),
        ([{"on": "speed", "add": "1"}], "must be a whole number"),
        ([{"on": "speed", "die": "1d4", "type": "Fire"}], "goes only on “attack”"),
        ([{"on": "attack", "die": "1d4"}], "needs a “type”"),
        ([{"on": "attack", "die": "1d7", "type": "Fire"}], "not on the die chart"),
        ([{"on": "health", "modifier": "dominance"}], "goes only on an attack, a defense or a trial"),
        ([{"on": "speed", "add": 1}] * 21, "more than 20 entries"),
    ],
)
def test_a_bad_bonus_in_a_file_is_explained(player, bonuses, message):
    file = FILE | {"kit": {"gear": [{"name": "Ring", "bonuses": bonuses}]}}
    assert message in text_of(player.submits("upload", file=as_upload(file)))
    assert not Character.objects.exists()


def test_a_bonus_on_an_unknown_trial_is_kept_with_a_warning(player):
    file = FILE | {"own_abilities": [{"name": "Sly", "bonuses": [{"on": "Trial: Stelth", "add": 1}]}]}
    assert "Did you mean Stealth?" in text_of(player.submits("upload", file=as_upload(file)))
    assert stored(Character.objects.get()).choices.own_abilities[0].bonuses == (ItemBonus("trial:Stelth", 1),)


def test_bonuses_have_a_limit_in_all_and_the_sheet_opens_at_it(player):
    bonuses = [{"on": "attack", "add": 999}, {"on": "attack", "die": "4d12", "type": "Void"}]
    bonuses += [{"on": "resistance", "add": 999}, {"on": "defense", "add": -999}]
    gear = [{"name": f"Ring {number}", "enc": 0, "bonuses": bonuses * 5} for number in range(11)]
    too_many = as_upload(FILE | {"kit": {"gear": gear}})
    assert "more than 200 bonuses" in text_of(player.submits("upload", file=too_many))
    hero = player.uploads(FILE | {"kit": {"gear": gear[1:], "weapons": [{"name": "Club"}]}})
    assert "at most 200 bonuses" in text_of(player.taps("mastery:new_item", hero, **EMBERFANG))
    for what in (f"attack:{kit_of(hero).weapons[0].id}", "defense"):
        assert player.taps("mastery:quick_roll", hero, what=what).status_code == 200
        assert player.opens("mastery:roll", hero, what=what).status_code == 200
    assert LoggedRoll.objects.count() == 1 + 10 + 1


def test_an_item_that_was_made_up_before_it_was_listed_survives_a_file(player):
    state = stored(carrying(player, Item("Waterskin", enc=1)))
    file = character_file.as_text(character_file.write(state, private=True))
    assert character_file.read(file.encode()).content.choices.kit == state.choices.kit


def test_a_spreadsheet_update_keeps_labels_and_bonuses(player):
    sword = Weapon(
        "Swords", "Versatile in one hand", name="Longsword", details=Details("Emberfang", bonuses=FIERY)
    )
    ward = Details("Mere Mail", bonuses=(ItemBonus("resistance", 1),))
    hero = carrying(
        player, Item("Ring", enc=0, details=ward), weapons=(sword,), armor_name="Byrnie", armor_details=ward
    )
    before = kit_of(hero)
    preview = player.sends(party_csv=b"Name,Class,Level,Swords\nBrannoc,Fighter,2,2\n")
    player.confirms(player.rechecks(preview, update="on"))
    assert (Character.objects.count(), stored(hero).choices.level, kit_of(hero)) == (1, 2, before)


def test_a_bow_that_shoots_named_arrows_survives_a_file(player):
    bow = Weapon("Projectiles", "Heavy projectile", name="Selfbow")
    hero = carrying(player, Item("Leaf Head", 3, details=Details("Wyrmbane")), weapons=(bow,))
    player.taps("mastery:load_ammunition", hero, thing=bow.id, sort="Wyrmbane")
    assert kit_of(hero).weapons[0].ammunition == "Wyrmbane"
    file = character_file.as_text(character_file.write(stored(hero), private=True))
    assert character_file.read(file.encode()).content.choices.kit == kit_of(hero)
    misspelt = FILE | {"kit": {"weapons": [{"name": "Selfbow", "ammunition": "Leaf Hed"}]}}
    assert "Did you mean Leaf Head?" in text_of(player.submits("upload", file=as_upload(misspelt)))


def test_a_bonus_that_a_file_gives_in_three_parts_counts_as_three_towards_the_limit(player):
    """They are written back as three, and that file must still be read."""
    triple = {"on": "attack", "add": 1, "die": "1d4", "type": "Fire", "modifier": "dominance"}
    item = {"kit": {"gear": [{"name": "Ring", "bonuses": [triple] * 7}]}}
    index = {"format": 1, "library": [{"game": "mastery", "items": [item]}]}
    for answer in (
        player.submits("upload", file=as_upload(FILE | item)),
        player.sends(pointwright_json=json.dumps(index).encode()),
    ):
        assert "“Ring” has more than 20 bonuses" in text_of(answer)
    assert player.opens("mastery:saved_items").status_code == 200
