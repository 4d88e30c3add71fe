"""The sheet as lines of text: the figures first, and then what each ability and spell does."""

from collections.abc import Iterable, Iterator

from characters.games.mastery.sheet import lines
from rules.mastery import actions
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.difference import describe_item
from rules.mastery.equipment.defense import resistances
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.granted import bonuses_in_words
from rules.mastery.lines.lines import entries_of
from rules.mastery.masteries.standing import Standing
from rules.mastery.rulebook import Pool
from rules.mastery.spells.casting import casting
from rules.mastery.vitals.experience import title_at
from rules.mastery.vitals.figures import known_vitals


def vitals_line(evaluation: Evaluation) -> str:
    return ", ".join(
        f"{name} {value}" for name, value in known_vitals(evaluation, evaluation.choices.level).items()
    )


def _ranked(standing: Standing) -> str:
    return f"{standing.mastery.name} {standing.rank.name} ({standing.points})"


def _rolled(evaluation: Evaluation, level: int, pool: Pool) -> Iterator[str]:
    for each in evaluation.standings(level, pool):
        if each.points:
            dice = lines.dice_of(actions.trial_action(evaluation, level, each).roll)
            held = lines.disciplines(evaluation, level, each.mastery.key)
            yield f"{_ranked(each)} {dice}" + (f" [{'; '.join(held)}]" if held else "")


def _attributes(evaluation: Evaluation, level: int) -> Iterator[str]:
    for name, score, tier, known_by, _ in (evaluation.attribute(name, level) for name in ATTRIBUTES):
        yield f"{name} d{tier.sides}" if known_by == "tier" else f"{name} {score} d{tier.sides}"


def _spells(evaluation: Evaluation, level: int) -> Iterator[str]:
    for spell in evaluation.choices.spells:
        _, _, dc, off = casting(evaluation, level, spell)
        is_resisted = spell.sample is None or spell.sample.resisted_by
        note = "; cannot be cast" if off else f"; DC {dc}" if is_resisted else ""
        yield f"{spell.name} ({spell.cost_in_words}{note})"


def sheet_lines(evaluation: Evaluation) -> Iterator[str]:
    choices = evaluation.choices
    level = choices.level
    kit = choices.kit
    load = evaluation.load(level)
    vitals = vitals_line(evaluation)
    attacks = [each for each in lines.attack_lines(evaluation, level) if not (each.is_off or each.is_under)]
    hallmark = actions.hallmark(evaluation, level)
    parts: dict[str, Iterable[object]] = {
        "Title": [title_at(evaluation.character_class, level) if vitals else "", choices.alignment],
        "Vitals": [vitals, f"Load {load.total} of {load.limit}" if load.total else ""],
        "Attributes": _attributes(evaluation, level),
        "Weapons": [_ranked(each) for each in evaluation.standings(level, Pool.WEAPON) if each.points],
        **{line.spoken: [line.dice] for line in attacks},
        "Defense": [lines.defense_line(evaluation, level).dice, kit.shield_name],
        kit.armor_name: [f"{name} {value}" for name, value in resistances(evaluation, level).items()],
        "Forms": _rolled(evaluation, level, Pool.SPELL),
        "Spells": _spells(evaluation, level),
        "Skills": _rolled(evaluation, level, Pool.SKILL),
        "Hallmark": [hallmark.name, f"tier {hallmark.tier}", hallmark.dc and f"DC {hallmark.dc}"]
        if hallmark
        else [],
        "Gear": [describe_item(each) + (" (packed)" if each.packed else "") for each in kit.gear],
        "Bonuses": [f"{name} ({words})" for name, words in bonuses_in_words(choices)],
    }
    for title, listed in parts.items():
        if title and (text := ", ".join(str(each) for each in listed if each)):
            yield f"{title}: {text}"
    if entries := [f"- {each.name}: {each.line}".rstrip(": ") for each in entries_of(evaluation, level)]:
        yield from ["", "What they can do:", *entries]
