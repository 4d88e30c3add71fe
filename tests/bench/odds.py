"""The simulation of a fight, beside a plain loop over the Table's own function."""

import statistics
import time
from random import Random

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Choices
from rules.mastery.combat.combatant import Combatant
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.evaluation import evaluate
from rules.mastery.odds import landings
from rules.mastery.odds.fight import RUNS, fight_odds
from rules.mastery.odds.fighters import Fighter
from rules.mastery.odds.suggestions import AIMS, suggest
from rules.mastery.play.state import Play
from rules.mastery.quick.build import build
from rules.mastery.quick.concepts import concept_named
from tests.plain_fight import fights

CONCEPTS = ("Shield wall", "Fire mage", "Sneaky archer", "Twin blades")
FOES = ("revenant-soldier", "orc-raider", "guard", "boar", "militia")
LOOP_RUNS = 100


def built(name, level):
    rulebook, concept = bundled_rulebook(), concept_named(name)
    return evaluate(rulebook, build(rulebook, Choices(concept.class_key, level), name, (), concept).choices)


def seconds(work, times):
    """The median. Each time begins without the chances that the last one worked out, as a new fight would."""
    samples = []
    for _ in range(times):
        landings.chances_of.cache_clear()
        start = time.perf_counter()
        work()
        samples.append(time.perf_counter() - start)
    return statistics.median(samples)


def run(bench):
    characters = {name: built(name, 8) for name in CONCEPTS}

    def party():
        return [Fighter.of(name, Combatant(each, Play())) for name, each in characters.items()]

    def foes():
        return [Fighter.of_creature(bestiary()[key]) for key in FOES]

    odds = fight_odds(party(), foes())
    print(f"  The fight is {odds.verdict}, with a median of {odds.rounds} rounds")
    once = seconds(lambda: fight_odds(party(), foes()), 7)
    bench.states("10,000 fights, four against five", f"{once:.2f} s (at most 0.5 s)", once <= 0.5)
    loop = seconds(lambda: list(fights(party(), foes(), LOOP_RUNS, Random(0))), 3) * RUNS / LOOP_RUNS
    verdict = f"{loop / once:.0f}× (at least 30×); the loop would take {loop:.0f} s"
    bench.states("Their speed, beside a plain loop", verdict, loop / once >= 30)
    ratio = seconds(lambda: fight_odds(party(), foes(), 10 * RUNS), 3) / once
    bench.states("Ten times the runs", f"{ratio:.1f}× as long (at most 12×)", ratio <= 12)
    slowest = max(seconds(lambda word=word: suggest(party(), word), 1) for word in AIMS)
    bench.states("A suggestion, the slowest difficulty", f"{slowest:.2f} s (at most 3 s)", slowest <= 3)
