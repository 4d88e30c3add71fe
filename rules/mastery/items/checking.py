"""Reading a bonus as a file or a form gives it."""

from collections.abc import Collection, Iterator

from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.dice.chart import chart_entry
from rules.mastery.dice.roll import Modifier
from rules.mastery.items.bonuses import ALL_TYPES, FIGURES, KINDS_OF_ROLL, ItemBonus
from rules.problem import Refused
from rules.words import did_you_mean, folded, listed, matching, quoted

TARGETS = (*FIGURES, "resistance:TYPE", "trial:NAME")


def _one_of(text: str, known: Collection[str], what: str) -> str:
    if found := matching(text, known):
        return found
    raise Refused(
        f"{what} must be {listed(known, 'or')}, not {quoted(text)}.{did_you_mean(text, known, 0.6)}"
    )


def checked_target(on: str) -> str:
    """A trial may be of a homebrew mastery, so a name that is unknown here is kept as it is spelled."""
    figure, colon, name = (each.strip() for each in on.partition(":"))
    if colon and folded(figure) == "resistance":
        return f"resistance:{_one_of(name, ALL_TYPES, 'The type of a resistance')}"
    if folded(figure) == "trial":
        if not name:
            raise Refused("A bonus on a trial names its mastery or attribute, as in “trial:Stealth”.")
        official = (each.name for each in bundled_rulebook().masteries.values())
        return f"trial:{matching(name, [*ATTRIBUTES, *official]) or name}"
    return _one_of(on, TARGETS, "What it is “on”")


def is_a_roll(on: str) -> bool:
    return on in ("attack", "defense", *KINDS_OF_ROLL) or on.startswith("trial:")


def checked_bonus(
    on: str, add: int | None, die: str, damage_type: str, modifier: str, *, is_standing: bool = False
) -> Iterator[ItemBonus]:
    """Yields a bonus for each of `add`, `die` and `modifier` that is given."""
    if not (is_standing and on in KINDS_OF_ROLL):
        on = checked_target(on)
    if add is None and not die and not modifier:
        raise Refused("It needs an “add”, a “die” or a “modifier”.")
    if damage_type and not die:
        raise Refused("A “type” goes only with a “die”.")
    if add is not None:
        yield ItemBonus(on, add)
    if die:
        if on != "attack":
            raise Refused(f"A “die” is a second hit, so it goes only on “attack”, not on {quoted(on)}.")
        if not damage_type:
            raise Refused("A “die” needs a “type” of damage, such as Fire.")
        yield ItemBonus(on, die=str(chart_entry(die)), type=_one_of(damage_type, ALL_TYPES, "Its “type”"))
    if modifier:
        if not is_a_roll(on):
            raise Refused(f"A “modifier” goes only on an attack, a defense or a trial, not on {quoted(on)}.")
        yield ItemBonus(on, modifier=str(_one_of(modifier, list(Modifier), "Its “modifier”")))
