"""Nothing is made or lost, whatever a party does, and however many do it at once."""

import random
from collections import Counter
from functools import partial

import pytest

from characters.core.choices import snapshots
from characters.models import Character, PlayStep, Stash
from tests.characters.core.test_races import at_once
from tests.factories import UserFactory
from tests.visitor import Visitor, as_on_a_fresh_page, hidden, is_question, stored

# In farthings. The test counts with its own tables, and reads what is stored without the code under test.
COINS = {"cf": 1, "sp": 4, "ss": 48, "gn": 320, "gs": 960}
PRICES = {"Torch": 2, "Longsword": 240, "Heater": 192}
OX = 576


def things_in(kit):
    found = Counter()
    for each in kit.get("gear", ()):
        found[each["name"]] += each.get("count", 1)
    found["Longsword"] += max((each.get("count", 1) for each in kit.get("weapons", ())), default=0)
    found[kit.get("shield_name")] += 1
    return found


def total_worth(characters):
    held = [(each.play, each.play) for each in Stash.objects.all()]
    for state in map(stored, characters):
        kit = state.game.storage.shape.dump_python(state.choices)["kit"]
        held.append((kit, state.character.play))
    return sum(
        sum(PRICES.get(name, 0) * count for name, count in things_in(kit).items())
        + sum(COINS[code] * count for code, count in play.get("purse", {}).items())
        + OX * len(play.get("companions", ()))
        for kit, play in held
    )


def send(visitor, route, *args, **data):
    """Says yes to any question but the one about taking a thing without paying, and draws no page."""
    url, data = visitor.url(route, args), as_on_a_fresh_page(route, args) | data
    answer = visitor.client.post(url, data)
    if is_question(answer) and b"cannot afford" not in answer.content:
        answer = visitor.client.post(url, data | {"agreed": hidden(answer, "agreed")})
    assert answer.status_code in (200, 302, 404, 422), route
    visitor.client.cookies.pop("messages", None)


@pytest.fixture
def party(campaign):
    players = {}
    for name in ("Ada", "Bryn", "Cole"):
        player = Visitor(UserFactory())
        player.joins(campaign, name, character := player.makes(name=name))
        player.taps("mastery:change_purse", character, how="gain", amount="2 gs")
        players[character] = player
    return players


@pytest.mark.parametrize("seed", range(3))
def test_the_total_worth_moves_only_by_what_the_standing_steps_brought_in_or_sent_out(
    seed, gm, campaign, party
):
    dice = random.Random(seed)
    start = total_worth(party)
    brought_in = dict.fromkeys(PlayStep.objects.values_list("pk", flat=True), 0)
    first_steps = list(brought_in)

    def actions(who):
        """Each has who sends it, its route, its arguments, its form, and the worth that a step of it adds."""
        player, ware, count = party[who], dice.choice(list(PRICES)), dice.randint(1, 2)
        kit = stored(who).choices.kit
        stash = getattr(Stash.objects.first(), "play", {})
        owned = [(each.id, each.name) for each in (*kit.weapons[:1], *kit.gear)]
        owned += [("shield:carried:Heater", "Heater")] if kit.shield_name else []
        thing, name = dice.choice(owned or [("gone", "Torch")])
        stashed = dice.choice(
            [each["id"] for key in ("weapons", "gear") for each in stash.get(key, ())] or ["gone"]
        )
        to = dice.choice(["stash", "stash", *(each.slug for each in party)])
        amount = dice.choice(["7 sp", "1 gn", "3 cf"])
        worth = sum(COINS[code] * held for code, held in stash.get("purse", {}).items())
        everyone = [each.slug for each in party if stored(each).character.seat]
        steps = PlayStep.objects.filter(undone=False).exclude(pk__in=first_steps).order_by("pk")
        own_step = dice.choice([*steps.filter(character=who).values_list("pk", flat=True)][-4:] or [0])
        batch = dice.choice([*steps.values_list("request_id", flat=True)][-6:] or ["none"])
        snapshot = dice.choice(list(who.snapshots.filter(revisits=None).order_by("pk")))
        gift = {"coins": "1 gs", "ware_0": ware}

        def own(route, adds=0, **form):
            return player, route, (who,), form, adds

        yield own("mastery:buy", ware=ware, count=count, how="buy")
        yield own("mastery:buy", PRICES[ware], ware=ware, how="take")
        yield own("mastery:sell", 28 - PRICES[name], thing=thing, count=1, price="7")
        oxen = [each["id"] for each in stored(who).character.play.get("companions", ())]
        yield own("mastery:buy", ware="Ox", how="buy")
        yield own("mastery:sell_animal", 28 - OX, companion=dice.choice(oxen or ["gone"]), price="7")
        yield own("mastery:drop", -PRICES[name], thing=thing, count=1)
        yield own("mastery:change_purse", -28, how="pay", amount="7")
        yield own(
            "mastery:add_grip",
            weapon=thing,
            grip=dice.choice(["Versatile in one hand", "Versatile in two hands"]),
        )
        yield own(dice.choice(["mastery:pack_item", "mastery:take_off", "mastery:put_on"]), thing=thing)
        yield own("mastery:give_coins", amount=amount, to=to)
        yield own("mastery:take_coins", amount=amount)
        yield own("mastery:split", worth=worth, among=everyone)
        for _ in range(2):
            yield own("mastery:give_item", thing=thing, count=1, to=to)
            yield own("mastery:take_item", thing=stashed, count=1)
            yield own("mastery:undo_pack", change=own_step)
            yield own(dice.choice(["undo", "redo"]))
        yield player, "mastery:point", (who, 1), {"add": dice.choice(["Swords", "Axes", "Lore"])}, 0
        yield player, "restore", (who, snapshot.pk), {}, 0
        yield gm, "campaigns:give", (campaign,), gift | {"into": "stash"}, 960 + PRICES[ware]
        yield gm, "campaigns:give", (campaign,), gift | {"who": everyone}, 960 + PRICES[ware]
        yield gm, "campaigns:undo_gift", (campaign,), {"batch": batch}, 0
        if stored(who).character.seat:
            yield player, "campaigns:change_seat", (campaign, who), {"change": "take_out"}, 0
        else:
            yield from [(player, "campaigns:bring", (campaign,), {"character": who.slug}, 0)] * 12

    for number in range(120):
        who = dice.choice(list(party))
        visitor, route, args, form, adds = dice.choice(list(actions(who)))
        for _ in range(dice.choice([1, 1, 2])):
            send(visitor, route, *args, request_id=f"r{number}", **form)
        new = PlayStep.objects.exclude(pk__in=list(brought_in))
        assert len({(each.character_id, each.stash_id) for each in new}) == len(new), "A repeat counted."
        brought_in |= dict.fromkeys((each.pk for each in new), adds)
        standing = PlayStep.objects.filter(undone=False).values_list("pk", flat=True)
        assert total_worth(party) == start + sum(brought_in[pk] for pk in standing), (number, route, form)
        state = stored(who)
        assert snapshots.choices_in(state.game, state.character.cursor) == state.choices
    trades = PlayStep.objects.filter(parties__gt=1)
    assert {each.undone for each in trades} == {True, False}, "The run must have trades, and undo some."


@pytest.mark.django_db(transaction=True)
def test_of_three_who_take_the_last_sword_and_split_the_coins_at_once_one_does_each(gm, campaign, party):
    everyone = [each.slug for each in party]
    for hoard in range(1, 4):
        gm.submits("campaigns:give", campaign, into="stash", coins="3 gs", ware_0="Longsword")
        sword = Stash.objects.get().play["weapons"][0]["id"]
        tabs = [(Visitor(player.user), Visitor(player.user), who) for who, player in party.items()]
        at_once(
            *(partial(tab.taps, "mastery:take_item", who, thing=sword, count=1) for tab, _, who in tabs),
            *(partial(tab.taps, "mastery:split", who, worth=2880, among=everyone) for _, tab, who in tabs),
        )
        assert total_worth(party) == 3 * 1920 + hoard * (2880 + 240)
        assert Stash.objects.get().play == {}
        assert [each.play["purse"] for each in Character.objects.all()] == [{"gs": 2 + hoard}] * 3


@pytest.mark.django_db(transaction=True)
def test_giving_each_other_buying_undoing_and_leaving_at_once_keep_the_total(gm, campaign, party):
    (ada, oda), (bryn, pia), _ = party.items()
    for number in range(3):
        pia.brings(campaign, bryn)
        oda.taps("mastery:give_coins", ada, amount="1 gn", to=bryn.slug)
        gift = ada.play_steps.latest("pk").pk
        twice = {"amount": "7", "to": bryn.slug, "request_id": f"twice{number}"}
        answers = at_once(
            partial(Visitor(oda.user).taps, "mastery:undo_pack", ada, change=gift),
            partial(Visitor(oda.user).taps, "mastery:give_coins", ada, **twice),
            partial(Visitor(oda.user).taps, "mastery:give_coins", ada, **twice),
            partial(Visitor(pia.user).taps, "mastery:give_coins", bryn, amount="5", to=ada.slug),
            partial(Visitor(pia.user).taps, "mastery:buy", bryn, ware="Heater", how="buy"),
            partial(Visitor(pia.user).submits, "campaigns:change_seat", campaign, bryn, change="take_out"),
        )
        assert all(each.status_code < 500 for each in answers)
        assert ada.play_steps.filter(request_id=f"twice{number}").count() <= 1
        assert total_worth(party) == 3 * 1920
