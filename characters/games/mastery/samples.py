"""The demo's Mastery campaign: complete characters, and a fight that is under way."""

from dataclasses import replace
from functools import partial

from characters.core import foes
from characters.core.games.values import Json, Starter
from characters.core.looks import Identity
from characters.games.mastery.play import operations
from characters.games.mastery.scene import combatants
from characters.models import Membership
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.quick.build import build
from rules.mastery.quick.concepts import concepts_on_offer
from rules.mastery.rulebook import Pool

BOG_ORC: Json = {
    "health": 22,
    "attack": "d6 + d6",
    "hit_type": "Cutting",
    "defense": "d6 + 2",
    "resistance": 1,
    "resist": "d4 + d6",
}


def _built(class_key: str, level: int) -> Starter:
    rulebook = bundled_rulebook()
    concept = next(each for each in concepts_on_offer(rulebook) if each.class_key == class_key)
    built = build(rulebook, Choices(class_key, level), class_key, concept.focus, concept)
    return Starter(Identity(concept=concept.line), built.choices)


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


def start_a_fight(gm: Membership, party: dict[str, str]) -> None:
    """Takes each character's slug, by name."""
    foes.add(gm, "Bog orc", BOG_ORC, 2, "demo")
    first_orc, second_orc = gm.campaign.foes.order_by("pk").values_list("slug", flat=True)
    hurt = partial(operations.take_hit, hit_type="Cutting", to_armor=0)
    combatants.act_on_all(gm, combatants.playing(operations.next_round), "demo", with_foes=True)
    for number, (who, step) in enumerate(
        [
            (party["Brannoc"], partial(hurt, to_health=4)),
            (party["Tam"], partial(hurt, to_health=6)),
            (party["Tam"], partial(operations.gain_condition, name="Prone", tiers=1)),
            (second_orc, partial(hurt, to_health=7)),
            (second_orc, partial(operations.gain_condition, name="Impaired", tiers=1)),
        ]
    ):
        combatants.act(gm, who, combatants.playing(step), f"demo-{number}")
    for who in (first_orc, party["Brannoc"]):
        combatants.throw(gm, who, "attack", None, f"demo-{who}")
