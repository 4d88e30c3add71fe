"""What the benchmark's users do, over HTTP."""

import json
import re
import secrets

from characters.games.mastery import files
from rules.mastery.bundled import bundled_rulebook
from tests.scenario import filled

PASSWORD = "a long winter"
LIVE = {"HX-Request": "true"}
DRAWER = LIVE | {"HX-Target": "drawer"}


def ok(response, status=200):
    if response.status != status:
        raise SystemExit(f"Expected {status}, got {response.status}: {response.text[:300]}")
    return response


def once(values):
    return values | {"request_id": secrets.token_hex(8)}


def signed_up(connection, name=None):
    connection.get("/account/sign-up/")
    account = {"username": name or secrets.token_hex(8), "password1": PASSWORD, "password2": PASSWORD}
    ok(connection.post("/account/sign-up/", account | {"guest": "move"}), 302)
    return connection


def uploaded(connection, choices, name="Bench"):
    """The slug of a new Mastery character."""
    file = {"format": 1, "game": "mastery", "name": name, **files.write(bundled_rulebook(), choices)}
    connection.get("/characters/upload/")
    address = ok(connection.upload("/characters/upload/", json.dumps(file)), 302).headers["Location"]
    connection.get("/characters/")  # This shows the upload's notices, so that they ride on no timed request.
    return address.split("/")[-2]


def version_in(answer):
    return re.search(r'data-version="(\d+)"', answer.text)[1]


def clicker(connection, slug, choices):
    """Removes a point and adds it again, each time another, sending the version as a page does."""
    points, page = sorted(choices.ledger, reverse=True), {"version": "", "part": "weapon"}

    def click(turn):
        level, key = points[turn // 2 % len(points)]
        values = page | {"add" if turn % 2 else "remove": key}
        answer = ok(connection.post(f"/mastery/{slug}/build/{level}/point/", values, LIVE))
        page["version"] = version_in(answer)

    return click


def health_change(turn):
    """The form of the health drawer. It loses a point on even turns and regains it on odd ones."""
    return once({"gauge": "health", "how": ("lose", "regain")[turn % 2], "amount": 1, "drawer": "health"})


def attack(choices):
    return once({"what": f"attack:{choices.kit.weapons[0].id}"})


def new_campaign(gm):
    return ok(gm.post("/campaigns/", {"name": "Bench", "game": "mastery"}), 302).headers["Location"]


def add_foes(gm, campaign, number):
    """Returns the slug of the last."""
    for _ in range(number):
        ok(gm.post(f"/mastery{campaign}foes/add/", once({"creature": "orc-raider"})), 302)
    return re.findall(r'id="place-(\w+)"', gm.get(f"{campaign}table/").text)[-1]


def harmless_hit(foe):
    """The foe rolls a trial and nothing hurts it, so this lands at once and can be sent again and again."""
    return {"move": "other", "target": foe, "trial": "Agility", "dc": 6}


def party_of_six(gm):
    """The address of a new campaign with six characters at level 30."""
    campaign = new_campaign(gm)
    for name in ("Fili", "Fighter", "Magus", "Thief", "Paladin", "Sylvan Elf"):
        choices = filled(name, 30)
        slug = uploaded(gm, choices, name)
        ok(gm.post(f"{campaign}bring/", {"character": slug}), 302)
        review = gm.get(f"{campaign}characters/{slug}/").text
        seen = dict(re.findall(r'name="(seen|rules)"\s+value="([^"]*)"', review))
        ok(gm.post(f"{campaign}characters/{slug}/approve/", seen), 302)
        # A character that has changed since its approval costs the most, because it has to be compared.
        clicker(gm, slug, choices)(0)
        ok(gm.post(f"/mastery/{slug}/quick-roll/", once({"what": "defense"}), LIVE))
    return campaign
