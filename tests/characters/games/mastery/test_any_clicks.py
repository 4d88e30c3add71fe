"""Whatever the builder accepts at the current level stays legal, by an independent referee."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from characters.core.choices.state import State
from characters.core.games.registry import GAMES
from characters.games.mastery.levels.operations import set_level
from characters.games.mastery.masteries.operations import add_point, remove_point
from characters.models import Character
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.masteries.options import options_at
from rules.problem import Refused

BOOK = bundled_rulebook()
KINDS = {key: mastery.kind.value for key, mastery in BOOK.masteries.items()}
RATES = {"Grand Master": (4, 6, 16, 26), "Master": (3, 11, 21), "Expert": (2, 16, 26), "Skilled": (1, 21)}
CAPS = {"Grand Master": 21, "Master": 15, "Expert": 10, "Skilled": 6}


def referee(choices, banking):
    chosen = BOOK.classes[choices.class_key]
    forms = chosen.entropic_forms[: chosen.entropic_count]
    for key, points in Counter(key for _, key in choices.ledger).items():
        if key in chosen.granted_skills + chosen.barred_skills or (
            KINDS[key] == "entropic_form" and key not in forms
        ):
            return False
        if points > (CAPS[chosen.weapon_cap] if KINDS[key] in ("weapon_type", "combat_style") else 21):
            return False
    bank = Counter()
    for level in range(1, choices.level + 1):
        spent = Counter(KINDS[key] for at, key in choices.ledger if at == level)
        weapons = [spent["weapon_type"], spent["combat_style"]]
        costs = {
            "weapon": max(weapons) if level > 1 and CAPS[chosen.weapon_cap] >= 15 else sum(weapons),
            "spell": spent["elemental_form"] + spent["entropic_form"],
            "skill": spent["skill"],
        }
        for pool, cost in costs.items():
            if rates := RATES.get(getattr(chosen, f"{pool}_progression")):
                bank[pool] += rates[0] if level == 1 else 1 + sum(level >= step for step in rates[1:])
            bank[pool] -= cost
            if bank[pool] < 0:
                return False
        if level == 1 or not banking:
            bank.clear()
    return True


@given(st.sampled_from(list(BOOK.classes)), st.booleans(), st.randoms(use_true_random=True))
def test_accepted_clicks_stay_legal_and_refused_ones_would_not(class_key, banking, random):
    chosen = BOOK.classes[class_key]
    character = Character(slug="any", name="Any")
    game, house_rules = GAMES["mastery"], {"banking": banking}
    state = State(character, game, Choices(class_key), house_rules, game.rulebook(None, house_rules))
    choices = replace(state.choices, entropic_forms=chosen.entropic_forms[: chosen.entropic_count])
    favourites = random.sample(list(KINDS), 12)  # Few enough that caps are reached.

    for _ in range(150):
        state = replace(state, choices=choices)
        level, key = choices.level, random.choice(favourites)
        if random.random() < 0.2:
            with suppress(Refused):
                choices = set_level(state, level + 1, random.choice(["same", "same", "none"])).choices
        elif (level, key) in choices.ledger:
            choices = remove_point(state, level, key).choices
        else:
            offered = {
                each.standing.mastery.key for each in options_at(state.evaluation, level) if not each.off
            }
            assert (key in offered) == referee(choices.adding([(level, key)]), banking)
            with suppress(Refused):
                choices = add_point(state, level, key).choices
            assert ((level, key) in choices.ledger) == (key in offered)
        assert referee(choices, banking)
        assert state.evaluation.legal
