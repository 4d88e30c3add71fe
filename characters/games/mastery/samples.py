"""The demo's Mastery campaign: complete characters, and a fight that is under way."""

from dataclasses import replace
from functools import partial
from itertools import count

from characters.core import access
from characters.core.games.looks import Identity
from characters.core.games.values import Starter
from characters.core.playing import encounters, foes
from characters.games.mastery.creatures import storage
from characters.games.mastery.levels.starting import built_play
from characters.games.mastery.play import operations
from characters.games.mastery.scene import attacks, tending, turns
from characters.games.mastery.scene.attack import Attack, Part
from characters.games.mastery.scene.change import changing
from characters.games.mastery.scene.lineup import line_up
from characters.models import Encounter, Membership
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.quick.build import build
from rules.mastery.quick.concepts import concepts_on_offer
from rules.mastery.rulebook import Pool


def _built(class_key: str, level: int) -> Starter:
    rulebook = bundled_rulebook()
    concept = next(each for each in concepts_on_offer(rulebook) if each.class_key == class_key)
    built = build(rulebook, Choices(class_key, level), class_key, concept.focus, concept)
    return Starter(Identity(concept=concept.line), built.choices, built_play(rulebook, built.choices))


def party() -> dict[str, Starter]:
    """The last two give a GM something to look at: their own adjustment, and too many points."""
    thief, knight = _built("Thief", 6), _built("Knight", 5)
    training = Adjustment(6, Pool.SKILL, 2, "A month with the guild")
    return {
        "Brannoc": _built("Fighter", 6),
        "Ilse": _built("Magus", 6),
        "Tam": thief._replace(choices=replace(thief.choices, adjustments=(training,))),
        "Aymer": knight._replace(choices=knight.choices.adding([(4, "Stealth"), (4, "Lore")])),
    }


def villain() -> dict[str, Starter]:
    return {"The Fen Witch": _built("Druid", 9)}


def _prepare(gm: Membership, name: str, counts: dict[str, int]) -> Encounter:
    encounter = encounters.add_encounter(access.shelf_of(gm), name, "")
    for key, number in counts.items():
        creature = bestiary()[key]
        encounter.groups.create(name=creature.name, stats=storage.to_json(creature), count=number)
    return encounter


def start_a_fight(gm: Membership, party: dict[str, str]) -> None:
    """Takes each character's slug, by name."""
    ambush = _prepare(gm, "Ambush at the ford", {"orc-raider": 2, "ogre": 1})
    _prepare(gm, "Wolves at dusk", {"wolf-alpha": 1, "wolf-beta": 2, "wolf-runt": 1})
    foes.start(gm, ambush.slug, "demo", "", hidden=True)
    first_orc, second_orc, _ = gm.campaign.foes.order_by("pk").values_list("slug", flat=True)
    foes.show(gm, [first_orc, second_orc])  # The ogre is still in hiding.
    request_ids = (f"demo-{number}" for number in count())

    def attack(who: str, target: str, damage: int, *, lands: bool = True) -> None:
        """The damage is given, so that the demo tells the same story whatever the dice show."""
        lineup = line_up(gm.campaign)
        attacker, struck = lineup.fighters[who], lineup.fighters[target].combatant
        strike = attacker.combatant.attacks[0]
        blow = strike.blow(damage + struck.resistances[strike.types[0]])
        part = Part("0", target, lineup.fighters[target].name, blow, is_asked=not lands)
        made = Attack(who, attacker.name, strike.name, (part,), 1, is_confirmed=True)
        with changing(gm, next(request_ids)) as change:
            attacks.settle(change, change.new_entry(), made)

    turns.begin_round(gm, next(request_ids), 1, 2, turns.Startle())
    attack(party["Tam"], first_orc, 4)
    attack(second_orc, party["Tam"], 6)
    attack(party["Brannoc"], second_orc, 13)
    tending.tend(
        gm, next(request_ids), party["Tam"], partial(operations.gain_condition, name="Prone", tiers=1)
    )
    turns.begin_round(gm, next(request_ids), 2, 5, turns.Startle())
    while (turn := line_up(gm.campaign).present) and turn.who != first_orc:
        turns.end_turn(gm, next(request_ids), 2, turn.id)
    attack(first_orc, party["Brannoc"], 7, lands=False)
