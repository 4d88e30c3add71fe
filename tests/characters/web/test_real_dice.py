"""A typed total does as well as the app's roll, and the log says so."""

import itertools
import random
import re

import pytest

from characters.games.mastery.play.storage import play_of
from characters.models import Ask, LoggedRoll
from rules import free_roll
from rules.competencies import dice as competencies
from rules.mastery.dice.chart import Dice
from rules.mastery.dice.roll import Bonus, DicePool, Modifier, Roll, RollKind, resolve
from rules.mastery.dice.roller import typed_result
from rules.problem import Refused
from rules.real_dice import RealDice, one_die
from tests.characters.games.mastery.test_play import ATTACK, made
from tests.visitor import stored, text_of


def typing(*totals):
    return RealDice(totals, random.Random(1))


def accepted(roll, totals):
    for total in totals:
        try:
            yield typed_result(resolve(roll), total).total
        except Refused:
            continue


def chains(sides, explodes_on, depth=12):
    """Every total of one die, by listing each run of explosions."""
    last = [face for face in range(1, sides + 1) if face not in explodes_on]
    runs = (run for n in range(depth) for run in itertools.combinations_with_replacement(explodes_on, n))
    return {sum(run) + face for run in runs for face in last}


@pytest.mark.parametrize("sides", [(6,), (2, 2), (4, 6), (3, 2, 2)])
@pytest.mark.parametrize(("modifier", "faces"), [(None, 1), ("superiority", 2), ("inferiority", 0)])
def test_exactly_the_totals_that_the_dice_can_show_are_accepted(sides, modifier, faces):
    modifiers = frozenset([Modifier(modifier)] if modifier else [])
    roll = Roll(RollKind.DEFENSE, tuple(DicePool(Dice(1, each)) for each in sides), modifiers, (Bonus(2),))
    dice = [chains(each, range(max(2, each - faces + 1), each + 1)) for each in sides]
    possible = {sum(each) + 2 for each in itertools.product(*dice)}
    assert list(accepted(roll, range(-1, 24))) == sorted(each for each in possible if each < 24)


def test_a_typed_trial_of_all_ones_fails_and_damage_stops_at_0():
    pools = (DicePool(Dice(1, 4)),) * 2
    assert (
        typed_result(resolve(Roll(RollKind.TRIAL, pools, bonuses=(Bonus(3),), target=2)), 5).success is False
    )
    assert list(accepted(Roll(RollKind.ATTACK, pools, bonuses=(Bonus(-3),)), (-1, 0, 1))) == [0, 1]


def test_the_small_games_take_real_dice():
    assert [one_die(typing(each), 100) for each in ("37", "00")] == [37, 100]
    assert free_roll.parse("d20+3").throw(typing("23")).total == 23
    assert competencies.injury(typing("1", "3")).loss == 3
    with pytest.raises(Refused, match="d20 − d4 comes to between −3 and 19, not 20"):
        free_roll.parse("d20-d4").throw(typing("20"))


@pytest.mark.parametrize(
    ("total", "said"),
    [
        ("1", "d6 + d6 cannot come to 1. The least is 2."),
        ("6 and 3", "“6 and 3” is not a total."),
        ("1001", "is not a total"),
    ],
)
def test_an_impossible_total_is_refused_and_logs_nothing(player, total, said):
    assert said in text_of(player.taps("mastery:quick_roll", made(player), what=ATTACK, total=total))
    assert not LoggedRoll.objects.exists()


def test_a_typed_attack_is_logged_as_real_dice(player):
    aldith = made(player)
    assert "Real dice: d6 + d6 17 damage" in text_of(
        player.taps("mastery:quick_roll", aldith, what=ATTACK, total=17)
    )
    assert "Real dice" in text_of(player.opens("roll_log", aldith))


def test_a_rest_takes_a_total_for_health_and_rolls_the_magan_left_blank(player, dice_show):
    aldith = made(player)
    for gauge in ("health", "magan"):
        player.taps("mastery:change_gauge", aldith, gauge=gauge, how="lose", amount=10)
    dice_show(2)
    said = text_of(player.taps("mastery:rest", aldith, name="Good Night’s Rest", total=["5", ""]))
    assert "+5 health, now 11 of 16; +2 magan, now 6 of 14" in said
    assert "d6 came to 5 with real dice" in text_of(player.opens("roll_log", aldith))


def test_an_asked_trial_takes_a_total_and_stays_open_after_an_impossible_one(gm, player, campaign, brannoc):
    gm.submits("campaigns:ask_for_a_roll", campaign, trial="attribute:Wisdom", difficulty=4, who=brannoc.slug)
    ask = Ask.objects.get()
    assert "The most is 6" in text_of(player.submits("campaigns:answer_ask", brannoc, ask=ask.pk, total=7))
    player.submits("campaigns:answer_ask", brannoc, ask=ask.pk, total=5)
    assert Ask.objects.get().outcome == "5 (success), real dice"


@pytest.fixture
def aldith(stranger, campaign):
    """A caster who has lost 10 health and 10 magan, and who sits down after Brannoc."""
    aldith = made(stranger)
    stranger.joins(campaign, "Ilse", aldith)
    for gauge in ("health", "magan"):
        stranger.taps("mastery:change_gauge", aldith, gauge=gauge, how="lose", amount=10)
    return aldith


@pytest.mark.parametrize("secrecy", [{}, {"secret": 1}])
def test_a_gm_types_what_one_player_rolled_and_the_app_rolls_for_the_other(
    gm, campaign, brannoc, aldith, dice_show, secrecy
):
    trial = {"trial": "attribute:Wisdom", "difficulty": 4, "who": [brannoc.slug, aldith.slug]}
    gm.submits("campaigns:ask_for_a_roll", campaign, **trial)
    dice_show(1, 1)
    gm.submits("campaigns:roll", campaign, **trial, **secrecy, **{f"total-{brannoc.slug}": 5})
    rolled = {each.character_id: each.result for each in LoggedRoll.objects.all()}
    assert (rolled[brannoc.pk]["total"], rolled[brannoc.pk]["real_dice"]) == (5, True)
    assert "real_dice" not in rolled[aldith.pk]
    assert Ask.objects.get(seat__character=brannoc).outcome == "5 (success), real dice"


def test_nobody_rolls_if_the_gm_types_a_wrong_total(gm, campaign, brannoc, aldith):
    def rolls(total, *who):
        sent = {
            "trial": "attribute:Wisdom",
            "who": [each.slug for each in who],
            f"total-{aldith.slug}": total,
        }
        return text_of(gm.submits("campaigns:roll", campaign, **sent))

    assert "cannot come to 70" in rolls(70, brannoc, aldith)
    assert "Aldith has a total, but is not ticked" in rolls(2, brannoc)
    assert not LoggedRoll.objects.exists()


@pytest.mark.parametrize("route", ["mastery:scene_rest", "campaigns:end_session"])
def test_the_partys_rest_takes_each_ones_totals_or_nobody_rests(
    gm, player, campaign, brannoc, aldith, dice_show, route
):
    def rests(*totals):
        night = "Good Night’s Rest"
        sent = {"name": night, "rest": night, "who": [brannoc.slug, aldith.slug]}
        return text_of(gm.submits(route, campaign, **sent, **{f"total-{aldith.slug}": list(totals)}))

    def lost():
        hers = play_of(stored(aldith))
        return play_of(stored(brannoc)).health_lost, hers.health_lost, hers.magan_spent

    player.taps("mastery:change_gauge", brannoc, gauge="health", how="lose", amount=3)
    dice_show(2, 2, 2)
    assert "Aldith: d6 comes to between 1 and 6, not 7" in rests("7", "")
    assert lost() == (3, 10, 10)
    rests("5", "")
    assert lost() == (1, 5, 8)
    assert "d6 came to 5 with real dice" in text_of(gm.opens("campaigns:table", campaign))


def test_totals_at_a_sessions_end_need_a_rest_and_are_kept(gm, campaign, aldith):
    page = gm.submits(
        "campaigns:end_session", campaign, who=aldith.slug, xp=5, **{f"total-{aldith.slug}": ["", "4"]}
    )
    assert "Aldith has a total of real dice, so choose the rest" in text_of(page)
    assert re.search(r'real dice: Magan"\s+value="4"', page.text)
