"""The figures of each maneuver, from the character's values and the foe's. The GM has the Test's target."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.competencies.dice import stun_dice
from rules.competencies.evaluation import Evaluation
from rules.competencies.rulebook import UNSCHOOLED, Column
from rules.words import count, signed

HURRIED = -2  # To the attack of a Cleave, Feint or Lunge.
TOTAL_PARRY = 1


class Situation(NamedTuple):
    """What only the table knows. None has not been entered."""

    column: Column = UNSCHOOLED  # Of the weapon in hand.
    hit_dice: int | None = None
    initiative: int | None = None
    their_initiative: int | None = None
    armor: int | None = None
    their_shield: int | None = None
    their_con: int | None = None
    their_column: Column | None = None
    parried: int | None = None
    margin: int | None = None


class Figure(NamedTuple):
    label: str
    value: str  # Empty until the situation has what it needs.
    working: str = ""
    bonus: int | None = None  # It is set when the figure is added to a d20 that the character rolls.


def _sum(label: str, *terms: tuple[str, int]) -> Figure:
    working = ", ".join(f"{why} {signed(number)}" for why, number in terms) if len(terms) > 1 else ""
    return Figure(label, signed(sum(number for _, number in terms)), working)


def _roll(label: str, *terms: tuple[str, int]) -> Figure:
    return _sum(label, *terms)._replace(bonus=sum(number for _, number in terms))


def total_parry(attack_bonus: int) -> int:
    """What a Total Parry adds to the character's AC."""
    return attack_bonus + TOTAL_PARRY


class _Fighter(NamedTuple):
    level: int
    skill: tuple[str, int]  # The maneuver's name and bonus.
    attack: tuple[str, int]
    strength: int
    dexterity: int
    shield: int
    stun: str


def _block(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    if foe.hit_dice is None or foe.initiative is None or foe.their_initiative is None:
        yield Figure("Your Test", "", "Enter their level and both Initiative totals")
    else:
        yield _roll(
            "Your Test",
            me.skill,
            (f"level {me.level} against {foe.hit_dice}:", me.level - foe.hit_dice),
            (
                f"Initiative {foe.initiative} against {foe.their_initiative}:".replace("-", "−"),
                foe.initiative - foe.their_initiative,
            ),
        )
    yield Figure("Your AC", signed(4))


def _with_attack(label: str) -> Callable[[_Fighter, Situation], Iterator[Figure]]:
    def figures(me: _Fighter, foe: Situation) -> Iterator[Figure]:
        yield _roll("Your Test", me.skill)
        yield _roll(label, me.attack, (f"for a {me.skill[0].lower()}", HURRIED))

    return figures


def _cover(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    yield _roll("Your attack, if they fail to break it", me.attack, ("for the cover", 4))


def _defend_other(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    dexterity = max(0, me.dexterity)
    yield _roll("Your Test, to lend your shield or your DEX", me.skill)
    yield _roll("Your Test, to lend both", me.skill, ("for both", -2))
    yield Figure("Ally’s AC from your shield", signed(me.shield), "Your own AC drops by the same")
    yield Figure("Ally’s AC from your DEX", signed(dexterity), "Your own AC drops by the same")
    yield _sum("Ally’s AC from both", ("shield", me.shield), ("DEX", dexterity))


def _disarm(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    yield _roll("Your Test", me.skill)
    if foe.their_column is None:
        yield Figure("Their Prowess Test", "", "Pick their skill with their weapon")
    else:
        yield Figure("Their Prowess Test", signed(foe.their_column.modifier), foe.their_column.name)
    held = foe.column.modifier
    yield Figure("Your Prowess Test, if they disarm you", signed(held), foe.column.name, held)


def _feint(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    yield from _with_attack("Your attack")(me, foe)
    if foe.margin is None:
        yield Figure("A caster’s Test", "", "Enter how much you beat the target by")
    else:
        yield Figure("A caster’s Test", signed(-foe.margin))


def _injure(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    if foe.armor:
        yield _roll("Your Test", me.skill, ("their armor", -foe.armor), ("their CON", -(foe.their_con or 0)))
    elif foe.hit_dice is not None:
        yield _roll("Your Test", me.skill, ("no armor, so their Hit Dice", -foe.hit_dice))
    else:
        yield Figure("Your Test", "", "Enter their armor and CON or, if they wear none, their Hit Dice")
    yield Figure("Your AC this round", signed(-max(0, me.dexterity)), "Without your DEX bonus")
    yield Figure("Your Initiative die", "1d4", "Instead of 1d6")


def _overbear(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    armor = foe.armor or 0
    shield = foe.their_shield or 0
    yield _roll("Your Test", me.skill)
    yield Figure("Damage to them", str(max(1, 1 + me.strength)), f"1, STR {signed(me.strength)}, at least 1")
    yield Figure(
        "Damage to you, if they stay up",
        str(1 + armor + shield),
        f"1, their armor +{armor}, their shield +{shield}",
    )


def _parry(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    yield _sum("Total Parry: your AC", me.attack, ("for doing nothing else", TOTAL_PARRY))
    if foe.parried is None or foe.parried > me.attack[1]:
        yield Figure("Partial parry", "", f"Enter 0 to {me.attack[1]} points to move to AC")
    else:
        yield Figure("Partial parry: your AC", signed(foe.parried))
        yield _roll("Partial parry: your attack", me.attack, ("moved to AC", -foe.parried))


def _press(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    yield _roll("Your roll against AC", me.skill)
    yield Figure(
        "Their Concentration, to attack freely", signed(-me.attack[1]), "Your attack bonus is their penalty"
    )


def _push(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    if foe.hit_dice is None:
        yield Figure("Your Test", "", "Enter their Hit Dice")
    else:
        yield _roll("Your Test", me.skill, (f"half of {foe.hit_dice} Hit Dice", -((foe.hit_dice + 1) // 2)))
    feet = max(3, 5 + me.strength)
    yield Figure("Pushed with both hands", f"{feet} ft", f"5, STR {signed(me.strength)}, at least 3")
    yield Figure("Pushed with one hand", f"{min(5, feet)} ft", "Without a STR bonus")


def _stun(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    yield _roll("Your Test", me.skill, ("their armor", -(foe.armor or 0)))
    yield Figure("Stunned for", count(1, "round") if me.stun == "1" else f"{me.stun} rounds")


def _plain(me: _Fighter, foe: Situation) -> Iterator[Figure]:
    yield _roll("Your Test", me.skill)


class Working(NamedTuple):
    figures: Callable[[_Fighter, Situation], Iterator[Figure]]
    asks: tuple[str, ...] = ()  # The fields of a `Situation` that it reads.
    on_sheet: tuple[str, ...] = ()  # The figures that follow from the character alone.
    from_the_foe: str = ""  # What the foe adds to the Test, which a roll with the plain bonus lacks.


WORKINGS = {
    "Block": Working(
        _block,
        ("hit_dice", "initiative", "their_initiative"),
        from_the_foe="your lead in levels and in Initiative",
    ),
    "Cleave": Working(_with_attack("Your second attack"), ("column",)),
    "Cover": Working(_cover, ("column",)),
    "Defend Other": Working(
        _defend_other, on_sheet=("Ally’s AC from your shield", "Ally’s AC from your DEX")
    ),
    "Disarm": Working(_disarm, ("their_column", "column")),
    "Feint": Working(_feint, ("column", "margin")),
    "Injure": Working(
        _injure, ("armor", "their_con", "hit_dice"), from_the_foe="their armor and CON, or their Hit Dice"
    ),
    "Lunge": Working(_with_attack("Your attack"), ("column",)),
    "Overbear": Working(_overbear, ("armor", "their_shield"), ("Damage to them",)),
    "Parry": Working(_parry, ("column", "parried")),
    "Press": Working(_press, ("column",)),
    "Push": Working(
        _push, ("hit_dice",), ("Pushed with both hands", "Pushed with one hand"), "half their Hit Dice"
    ),
    "Stun": Working(_stun, ("armor",), ("Stunned for",), "their armor"),
}


def working_of(maneuver: str) -> Working:
    return WORKINGS.get(maneuver, Working(_plain))


def work_out(evaluation: Evaluation, maneuver: str, situation: Situation) -> list[Figure]:
    choices = evaluation.choices
    standings = evaluation.maneuvers_now
    me = _Fighter(
        choices.level,
        (maneuver, standings[maneuver].bonus if maneuver in standings else 0),
        ("Attack bonus", situation.column.attack_bonus(choices.level)),
        choices.abilities.get("STR", 0),
        choices.abilities.get("DEX", 0),
        choices.shield,
        stun_dice(standings["Stun"].rank),
    )
    return list(working_of(maneuver).figures(me, situation))
