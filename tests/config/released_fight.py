"""The campaign that release 0.3's database holds in the middle of a fight, checked through its pages.

Una plays Aldith and Cerys, and a guest plays Berin. The GM is called marshal.
"""

import json
import re

from tests.releases import RELEASED, assert_holds, assert_same_campaign
from tests.server import Connection
from tests.visitor import text_of


def _browser(server, cookie):
    """A browser that was signed in before the upgrade. The cookie's name depends on the address."""
    connection = Connection(server, headers={"Host": "localhost:8000"})
    connection.cookies.load(cookie)
    return connection


def _assert_in_order(page, *parts):
    assert re.search(".*?".join(map(re.escape, parts)), page), page


def _check_the_table(gm, una, known):
    path = f"/campaigns/{known['campaign']}/table/"
    for_the_gm, for_una = text_of(gm.get(path)), text_of(una.get(path))
    _assert_in_order(for_the_gm, "Aldith: 11 / 16", "Restricted 1", "Berin: 0 / 16", "Dying", "Cerys")
    _assert_in_order(for_the_gm, "Mother Eel: 10 / 16", "The Lurker: 15 / 16", "Reed ghoul: 18 / 22")
    _assert_in_order(for_the_gm, "Marsh wolf: 9 / 14", "Impaired 2")
    # Of the two foes who were kept for later, one has a sheet.
    assert "The Sleeper" in text_of(gm.get(f"/campaigns/{known['campaign']}/")).partition("Retired")[2]
    encounters = text_of(gm.get(f"/mastery/campaigns/{known['campaign']}/encounters/"))
    _assert_in_order(encounters, "Kept for later", "Drowned king")
    assert "Round 2 The party goes first" in for_the_gm
    _assert_in_order(for_una, "Mother Eel", "Marsh wolf")
    assert not re.search("Lurker|ghoul|wolf 2|Sleeper|Drowned|10 / 16|9 / 14", for_una)

    open_rolls = ("Wisdom trial", "6 damage", "Lore trial", "Berin rolled by the GM", "Meets 6", "Bed Rest")
    _assert_in_order(for_the_gm, "13 damage", "5 damage", "Charisma trial")
    for page in (for_the_gm, for_una):
        _assert_in_order(page, *open_rolls)
    assert not re.search(r"13 damage|5 damage|Charisma trial|\(8\)|Falls short of 8", for_una)

    _assert_in_order(for_the_gm, "Difficult (8)", "Aldith: not yet", "Cerys: 5 (failure)")
    _assert_in_order(for_the_gm, "Aldith: 10 (success)", "Cerys: not yet")
    given = text_of(gm.get(f"/campaigns/{known['campaign']}/give/"))
    for gift in ("Level 7", "+500 XP", "+2 skill points at level 7 (The bridge)"):
        assert gift in given

    # In this game the dice would give a secret difficulty away, so the answer was stored as the GM's roll.
    path = f"/campaigns/{known['percentile']}/table/"
    assert ["Critical failure" in text_of(each.get(path)) for each in (gm, una)] == [True, False]


def _check_the_sheets(una, guest, slugs):
    aldith = json.loads((RELEASED / "0.3/fight.json").read_text("utf-8"))
    del aldith["play"]["round"]  # The campaign has it now.
    assert_holds(json.loads(una.get(f"/characters/{slugs['Aldith']}/download/").text), aldith)
    berin = json.loads(guest.get(f"/characters/{slugs['Berin']}/download/").text)
    assert berin["play"]["dying"] == {"target": 16, "rounds": 4}
    assert "0 / 16" in text_of(guest.get(f"/mastery/{slugs['Berin']}/sheet/"))
    for name, asked in (("Aldith", "Lore trial"), ("Cerys", "Athletics trial")):
        page = text_of(una.get(f"/mastery/{slugs[name]}/sheet/"))
        assert re.findall(r"asks for your (\w+ trial)", page) == [asked]
        assert "Difficult (8)" not in page.partition("asks for")[2][:40]


def _check_that_play_goes_on(gm, una, known):
    slugs, scene = known["slugs"], f"/mastery/campaigns/{known['campaign']}/scene"
    sheet = f"/mastery/{slugs['Aldith']}/sheet/"

    def aldith():
        return json.loads(una.get(f"/characters/{slugs['Aldith']}/download/").text)["play"]

    log = una.get(f"{sheet}?drawer=changes")
    _assert_in_order(text_of(log), "Took 5 Cutting", "Lost 1", "Lost 7", "Spent 1", "Lost 2", "+37 Silver")
    # Her log has 12 steps, of which two are undone. The newest is a hit that took 3 health.
    steps = sorted({int(each) for each in re.findall(r'name="change"\s+value="(\d+)"', log.text)})
    assert len(steps) == 10
    una.post(f"/mastery/{slugs['Aldith']}/play/undo/", {"request_id": "undo", "change": steps[-1]})
    assert aldith()["health_lost"] == 2

    una.post(
        f"/characters/{slugs['Aldith']}/answer/",
        {"request_id": "answer", "ask": re.search(r'name="ask"\s+value="(\d+)"', una.get(sheet).text)[1]},
    )
    assert "asks for" not in text_of(una.get(sheet))

    # The ghoul's wound is from before the upgrade. Sent again, it counts once, and it can be undone.
    wound = {"gauge": "health", "how": "lose", "amount": 4, "request_id": "b2e1d4c3f5a6b7889a0b1c2d"}
    assert gm.post(f"{scene}/{slugs['Reed ghoul']}/change-gauge/", wound).status == 302
    table = f"/campaigns/{known['campaign']}/table/"
    _assert_in_order(text_of(gm.get(table)), "Reed ghoul", "18 / 22")
    offered = re.findall(r'value="(\d+)"\s+aria-label="Undo: ([^":]*)', gm.get(f"{scene}/changes/").text)
    [step] = [step for step, who in offered if who == "Reed ghoul"]
    gm.post(f"{scene}/undo/", {"request_id": "undo-wound", "change": step})
    page = text_of(gm.get(table))
    _assert_in_order(page, "Reed ghoul", "22 / 22", "Marsh wolf", "9 / 14")
    assert "Aldith: not yet" not in page

    gm.post(f"{scene}/round/", {"request_id": "third", "number": 3})
    _assert_in_order(text_of(gm.get(table)), "Round 3", "Berin: 0 / 16", "Dying: 3 left")


def assert_the_fight_goes_on(server, known):
    gm, una, guest, ended = (
        _browser(server, known["cookies"][name]) for name in ("marshal", "una", "guest", "ended")
    )
    campaign = f"/campaigns/{known['campaign']}"
    assert [each.get(f"{campaign}/").status for each in (gm, una, guest)] == [200] * 3
    assert ended.get(f"{campaign}/").status == 302  # Una changed her password in her other browser.
    assert known["recovery"] in guest.get("/account/").text
    assert text_of(gm.get(f"{campaign}/")).count("Approved") == 3
    assert_same_campaign(gm.get(f"{campaign}/download/").content, RELEASED / "0.3/fight-campaign.zip")
    _check_the_table(gm, una, known)
    _check_the_sheets(una, guest, known["slugs"])
    _check_that_play_goes_on(gm, una, known)
