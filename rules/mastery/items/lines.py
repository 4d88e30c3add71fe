"""What an item does, in a sentence or two."""

from rules.mastery.equipment.catalog import Ammunition, Armor, Container, Listed, ListedKit, Shield
from rules.mastery.equipment.kit import Entry, Item
from rules.mastery.items.catalog import DOSES, FOOD, LINES, SUPPLIES, Dose, Grade, Meal, grade_of_scroll
from rules.mastery.items.scrolls import Scroll
from rules.mastery.spells.spell import MATERIALS
from rules.words import a, count, listed

_COMPONENTS = {f"Spell Component ({grade})": less for grade, less in MATERIALS.items()}


def _sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _dose_line(dose: Dose) -> str:
    substance, potency = dose
    trials = f"{a(substance.resisted_by)} trial against DC {potency.dc}"
    if potency.number > 1:
        trials += f" each round for {potency.number} rounds"
    more = substance.by_potency[potency.number - 1] if substance.by_potency else ""
    thrown = (
        "Throw it up to 45 feet; an Agility trial against DC {dc} resists it."
        if "thrown" in substance.delivery
        else ""
    )
    return _sentences(substance.line, more, thrown).format(
        dc=potency.dc, damage=potency.damage, potency=potency.number, rank=potency.rank, trials=trials
    )


def _supply_line(grade: Grade) -> str:
    injuries = "1 Injury" if grade.tier == 1 else f"{grade.tier} Injuries"
    line = f"Heals {grade.healing} + your Healer and Intelligence dice, or treats {injuries}."
    if grade.tier == 1:
        return line
    return f"{line} Below {grade.rank.name} in Healer, pass a trial against DC {grade.dc} or waste it."


def _meal_line(meal: Meal) -> str:
    if meal.dice:
        line = f"Gives back {meal.dice} Endurance dice of health, and {meal.dice} casting dice of magan."
    else:
        twice = "twice " if meal.tiers == 2 else ""
        line = f"Gives back {twice}your Endurance tier in health, and {twice}your casting tier in magan."
    return _sentences(line, meal.note or "Two meals a day count.")


def _ammunition_line(ammunition: Ammunition) -> str:
    launchers = (a(" ".join(reversed(each.lower().split(", ")))) for each in ammunition.fits)
    bonus = f", and +{ammunition.attack_bonus} to the attack" if ammunition.attack_bonus else ""
    sort = "Arrows or quarrels for" if "bow" in ammunition.fits else "For"
    line = f"{sort} {listed(launchers, 'or')}: {ammunition.damage} damage{bonus}."
    return _sentences(line, LINES.get(ammunition.name, ""))


def _container_line(container: Container) -> str:
    if container.capacity:
        return f"Holds {container.capacity} of load, which then weighs nothing."
    holds = container.only or f"{count(container.quick, 'dose')}, components or healing supplies"
    return f"Holds {holds}, which you reach for no AP." if container.quick else f"Holds {holds}."


def _listed_line(thing: Listed) -> str:
    if thing.name in DOSES:
        return _dose_line(DOSES[thing.name])
    if thing.name in SUPPLIES:
        return _supply_line(SUPPLIES[thing.name])
    if thing.name in FOOD:
        return _meal_line(FOOD[thing.name])
    if thing.name in _COMPONENTS:
        return f"Use it up in a spell to pay {_COMPONENTS[thing.name]} less magan."
    match thing:
        case Ammunition():
            return _ammunition_line(thing)
        case Container():
            return _container_line(thing)
        case Armor():
            least, most = min(thing.resistances), max(thing.resistances)
            stops = f"{least} to {most}" if least < most else str(most)
            return f"{thing.weight} armor. It stops {stops} of a weapon’s damage while it has durability."
        case Shield(cover=0):
            return f"Adds {thing.defense} to your defense while it has durability."
        case Shield():
            return f"You stand it up as cover with resistance {thing.cover}. It adds no defense."
        case ListedKit():
            parts = (f"{name} ×{number}" if number > 1 else name for name, number in thing.parts)
            return f"{'; '.join(parts)}."
        case Listed(group="Focus"):
            return "A focus for spells. Casting without one costs 1 more magan."
    return LINES.get(thing.name, "")


def _scroll_line(scroll: Scroll) -> str:
    grade = grade_of_scroll(scroll.magan)
    facts = [f"DC {scroll.dc}"] if scroll.dc else []
    if scroll.dice:
        facts.append(f"{' + '.join(scroll.dice)} {'healing' if scroll.heals else 'damage'}")
    line = f"Casts {scroll.spell}{f' ({listed(facts)})' if facts else ''} once, for 2 AP and no magan."
    reader = f"a scribe of its tradition at {grade.rank.name} or better"
    return f"{line} Unless you are {reader}, pass a trial against DC {grade.dc} or ruin it."


def line_of(thing: Listed | Entry) -> str:
    """An owned item has its owner's line first. A thing that has no rule has no line."""
    if isinstance(thing, Listed):
        return _listed_line(thing)
    if isinstance(thing, Item) and thing.scroll:
        return _sentences(thing.details.line, _scroll_line(thing.scroll))
    return _sentences(thing.details.line, _listed_line(thing.listed) if thing.listed else "")
