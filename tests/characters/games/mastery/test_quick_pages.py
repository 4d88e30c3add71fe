"""Quick builds, spending the rest, raising a rank and comparing, through their pages and the command."""

import json
from urllib.parse import urlencode

import pytest

from characters.core.games.registry import GAMES
from characters.models import Character, LoggedRoll
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Goal
from tests.scenario import EXAMPLES, example, rank, through
from tests.visitor import hidden, markup_of, stored, text_of


def quick(visitor, query, *campaign, **values):
    route = "mastery:quick_build_in" if campaign else "mastery:quick_build"
    return visitor.posts(f"{visitor.url(route, campaign)}?{urlencode(query)}", values)


def test_a_concept_opens_on_a_playable_sheet_once_and_can_be_undone(player):
    page, _ = (
        quick(player, {"concept": "Sneaky archer"}, level=10, first="Projectiles", request_id="same")
        for _ in range(2)
    )
    archer = Character.objects.get()
    for expected in (
        "Sneaky archer Ranger 10",
        "Warbow",
        "Health",
        "See why",
    ):
        assert expected in text_of(page)
    assert (stored(archer).summary.todos, LoggedRoll.objects.count()) == ([], 1)
    why = "Why it was built this way Projectiles Expert"
    assert why in text_of(player.opens("mastery:why_built", archer))
    player.taps("undo", archer)
    assert (stored(archer).choices.ledger, stored(archer).character.notes) == (frozenset(), "")
    assert why not in text_of(player.opens("mastery:why_built", archer))


def test_a_focus_that_cannot_be_had_gets_the_reason(player):
    answer = quick(player, {"class": "Cleric"}, level=3, first="Sacred", second="Profane")
    assert (answer.status_code, Character.objects.count()) == (422, 0)
    assert "A Cleric has one entropic form, so it cannot have Sacred and Profane together" in text_of(answer)
    answer = quick(player, {"class": "Magus"}, level=3, first="Primal", second="Void", third="Sacred")
    assert "A Magus has two entropic forms" in text_of(answer)


def test_it_works_under_a_campaigns_rules_and_for_its_own_class_and_weapon_type(gm, campaign, player):
    player.joins(campaign, "Oda")
    gm.submits("campaigns:rules", campaign, banking="False")
    whips = gm.adds_homebrew(campaign, "masteries", name="Whips", kind="weapon_type")
    tamer = {
        "weapon_progression": "Master",
        "skill_progression": "Master",
        "weapon_cap": "Master",
        "entropic_count": 0,
    }
    key = gm.adds_homebrew(campaign, "classes", name="Tamer", **tamer)
    quick(player, {"class": key}, campaign, level=10, first=whips)
    state = stored(campaign.seats.get().character)
    assert (state.evaluation.problems, state.summary.todos, rank(state.evaluation, whips)) == (
        (),
        [],
        "Expert",
    )
    assert state.choices.kit.weapons[0].type == whips


def test_the_rest_is_shown_before_it_is_taken_and_only_as_it_was_shown(player):
    fighter = player.makes("Fighter", 3, {1: "Axes"})
    page = player.opens("mastery:spend_the_rest", fighter)
    assert "Level 2 adds Axes" in text_of(page)
    assert hidden(player.opens("mastery:spend_the_rest", fighter), "seen") == hidden(page, "seen")
    player.adds(fighter, 1, "Swords")
    assert "has changed since" in text_of(
        player.submits("mastery:spend_the_rest", fighter, seen=hidden(page, "seen"))
    )
    assert len(stored(fighter).choices.ledger) == 2
    seen = hidden(player.opens("mastery:spend_the_rest", fighter), "seen")
    player.submits("mastery:spend_the_rest", fighter, seen=seen)
    assert (stored(fighter).summary.todos, len(stored(fighter).choices.attribute_rolls)) == ([], 8)


def test_after_a_change_of_class_the_stranded_points_move_in_one_step(player):
    thief = player.makes("Fighter", 6, {through(1, 6): "Stealth"})
    assert "Move them for me" in text_of(player.submits("mastery:set_class", thief, key="Knight"))
    url = player.url("mastery:spend_the_rest", [thief]) + "?points"
    page = player.client.get(url)
    assert "removes Stealth" in text_of(page)
    player.posts(url, {"seen": hidden(page, "seen")})
    state = stored(thief)
    assert (state.evaluation.legal, state.summary.todos, state.choices.kit.weapons) == (True, [], ())


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ("Skilled:Swords", "Swords reaches Skilled at level 6, with points at levels 1, 3, 4, 5 and 6."),
        ("Expert:Swords", "Swords reaches Expert at level 10, in the plan"),
        ("Untrained:Swords", "Swords reaches Untrained at level 2 already"),
        ("Basic:Fire", "Fire was not raised to Basic. A Fighter casts no spells"),
    ],
)
def test_raising_to_a_rank_places_the_points_at_the_right_levels(player, wanted, message):
    fighter = player.makes("Fighter", 8, {2: "Swords"})
    assert message in text_of(player.taps("mastery:point", fighter, 8, **{"raise": wanted}))
    assert stored(fighter).faults == []


def test_the_planner_fills_the_past_and_says_so_and_shows_how_it_read_a_goal(player):
    fighter = player.makes("Fighter", 10)
    answer = player.taps("mastery:set_goals", fighter, typed="sword expert by level 10, two handed basic")
    assert "Read as Swords Expert by 10 and Two-Handed Weapon Basic." in text_of(answer)
    page = player.opens("mastery:proposal", fighter)
    assert "It uses points that were left at earlier levels: 1, 2, 3" in text_of(page)
    player.taps(
        "mastery:accept_plan", fighter, **{name: hidden(page, name) for name in ("points", "based_on")}
    )
    assert rank(stored(fighter).evaluation, "Swords") == "Expert"


def test_a_goal_that_was_met_late_is_brought_on_time_through_the_past(player):
    fighter = player.makes("Fighter", 5, {through(2, 4): "Swords"})
    answer = player.taps("mastery:set_goals", fighter, typed="longsword basic by 3")
    assert "Read as Swords Basic by 3" in text_of(answer)
    assert "Level 1 adds Swords" in text_of(player.opens("mastery:proposal", fighter))


def test_a_comparison_leaves_unspent_points_unspent(player):
    page = player.opens("mastery:side_by_side", player.makes("Fighter", 10, {1: "Swords"}))
    assert "Swords Untrained d3 Untrained d3" in text_of(page)


def test_one_remedy_settles_every_goal(player):
    goals = (Goal("Swords", "Master", 10), Goal("Axes", "Master", 12), Goal("Stealth", "Basic"))
    paladin = player.makes("Paladin", goals=goals)
    page = player.opens("mastery:proposal", paladin)
    assert "and drop Stealth Basic" in text_of(page)
    assert "There is a path" in text_of(
        player.submits("mastery:take_remedy", paladin, moves=hidden(page, "moves"))
    )


def test_compare_with_another_level_class_or_character_but_nobody_elses(player, stranger):
    aldith = player.uploads(example("aldith"))
    mine, theirs = player.makes("Orc", 9, name="Grum"), stranger.makes(name="Secret")

    def compared(**query):
        return text_of(player.opens("mastery:side_by_side", aldith, **query))

    assert "Against an Orc Raider Deals a round" in compared()
    assert "Swords Untrained d3 ▲ better, Expert d8" in compared(
        other_level=12
    )  # Its points are spent for it.
    assert "As an Orc, level 2" in compared(**{"with": "class:Orc"})
    assert "Health 7 ▲ better, about 20" in compared(**{"with": f"character:{mine.slug}"})  # 1.5 + 2 + 12 + 5
    assert "Secret" not in compared(**{"with": f"character:{theirs.slug}", "roll": "nonsense", "level": "x"})
    assert stored(aldith).character.snapshots.count() == 1


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in GAMES.values() for name in game.pages.starters]
)
def test_a_ready_character_is_legal_with_nothing_left_to_do(newcomer, game, name):
    assert name in text_of(newcomer.opens("new_character", game=game.id))
    page = newcomer.submits("start_ready", game=game.id, starter=name)
    state = stored(Character.objects.get())
    assert (state.faults, list(state.summary.todos), page.redirect_chain[-1][0].endswith("/sheet/")) == (
        [],
        [],
        True,
    )


def test_the_build_command_prints_a_file_that_validates(command, tmp_path):
    arguments = (
        "build",
        "--class",
        "paladin",
        "--level",
        7,
        "--focus",
        "sacred",
        "--name",
        "Aldith",
        "--seed",
        3,
        "--json",
    )
    run = command(*arguments)
    assert (run.status, run.out) == (0, command(*arguments).out)
    (tmp_path / "a.json").write_text(run.out)
    answer = command("validate", tmp_path / "a.json", "--json").answer
    assert (answer["name"], answer["legal"], answer["warnings"], answer["masteries"]["Sacred"]["rank"]) == (
        "Aldith",
        True,
        [],
        "Skilled",
    )
    assert "the best mean damage in Projectiles" in command("build", "--concept", "sneaky-archer").out


def test_the_build_command_finishes_a_file(command):
    made = command("build", "--from", EXAMPLES / "fighter.json", "--level", 8, "--json").answer
    kept = example("fighter")["investments"]
    assert (made["name"], made["level"], made["attributes"]) == ("Brannoc", 8, {"Strength": 4, "Physique": 3})
    assert all(set(names) <= set(made["investments"][level]) for level, names in kept.items())


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--class", "Knight", "--focus", "Stealth"], 1, "A Knight cannot learn Stealth"),
        (["--from", EXAMPLES / "knight-sneaks.json"], 1, "not legal as it stands"),
        (["--class", "Knigt"], 2, "Did you mean Knight?"),
        (["--concept", "Sneaky"], 2, "Did you mean Sneaky archer?"),
        (["--class", "Orc", "--focus", "Sords"], 2, "Did you mean Swords?"),
        (["--class", "Orc", "--level", 31], 2, "from 1 to 30"),
        (["--from", EXAMPLES / "climber.json"], 2, "Only a Mastery character"),
    ],
)
def test_the_build_command_says_why_not(command, arguments, status, message):
    run = command("build", *arguments)
    assert (run.status, message in (run.out if status == 1 else run.err)) == (status, True)


def test_the_plan_command_fills_the_past_only_when_asked(command, tmp_path):
    path = tmp_path / "a.json"
    path.write_text(
        json.dumps({"format": 1, "game": "mastery", "name": "A", "class": "Fighter", "level": 10})
    )
    assert [
        command("plan", path, "--goal", "Swords=Expert@10", *flag).status for flag in ([], ["--fill-past"])
    ] == [1, 0]


@pytest.mark.parametrize("ticked", [{"hidden": "on"}, {}])
def test_a_gms_ready_character_is_a_hidden_foe_or_one_of_the_party(gm, ticked):
    campaign = gm.starts_campaign(game="percentile")
    page = text_of(gm.submits("campaigns:start_ready", campaign, starter="Poacher", **ticked))
    assert campaign.seats.get().hidden == ("Added Poacher, hidden" in page) == bool(ticked)


@pytest.mark.parametrize(("level", "steps", "rest"), [(1, 0, 0), (2, 0, 100), (8, 6, 100 + 25 * 6 * 5)])
def test_a_character_starts_with_the_experience_of_its_level(player, command, level, steps, rest):
    quick(player, {"class": "Fighter"}, level=level)
    player.submits("mastery:start", "fighter", level=level)
    player.submits("mastery:paper", class_key="Fighter", level=level)
    file = command("build", "--class", "Fighter", "--level", level, "--json").answer
    found = [*(each.play for each in Character.objects.all()), file.get("play", {})]
    xp = bundled_rulebook().classes["Fighter"].xp_step * steps + rest
    assert [each.get("xp", 0) for each in found] == [xp] * 4


@pytest.mark.parametrize("concept", ["Holy blade", ""])
def test_the_name_and_level_go_along_from_starting_by_hand_to_a_quick_build(player, concept):
    page = markup_of(player.submits("mastery:start", "paladin", name="Aldith", level=8, concept=concept))
    for expected in ('value="Aldith"', '<option value="8" selected>', f"<h1>{concept or 'Build a Paladin'}"):
        assert expected in page
    assert not Character.objects.exists()


def test_a_comparison_tells_namesakes_apart_and_measures_low_skills_by_an_easy_trial(player):
    first, second = player.makes("Orc", 1, {1: "Lore"}), player.makes("Orc")
    page = text_of(player.opens("mastery:side_by_side", second, **{"with": f"character:{first.slug}"}))
    assert "Figure Brannoc (2), level 1 Brannoc (1), level 1" in page
    # Against 4, d3 + d2 succeeds in 3 throws of 6, and d3 + d3 in 6 of 9.
    assert "Lore Straightforward 50% Unskilled" in page
    assert "better, Straightforward 67% Untrained" in page
