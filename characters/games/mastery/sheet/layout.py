"""The sheet at one level, laid out for its page."""

from collections.abc import Iterator
from dataclasses import replace

from characters.core.games.values import Json
from characters.games.mastery.rolling.prepared import SAVED, prepare
from characters.games.mastery.rolling.tuning import Tuning
from characters.games.mastery.sheet import lines
from rules.mastery import actions
from rules.mastery.attributes.tiers import TIERS
from rules.mastery.dice import trials
from rules.mastery.difference import describe_adjustment, describe_item
from rules.mastery.equipment.defense import defense_notes
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.bonuses import reasons_for
from rules.mastery.items.granted import bonuses_in_words
from rules.mastery.picks.maneuvers import maneuvers
from rules.mastery.play.conditions import in_play
from rules.mastery.play.state import Play
from rules.mastery.rulebook import Pool
from rules.mastery.vitals.experience import experience_for, title_at
from rules.mastery.vitals.figures import health, known_vitals, magan
from rules.problem import Refused


def _masteries(evaluation: Evaluation, level: int, pool: Pool) -> tuple[list[lines.Line], list[lines.Line]]:
    """The trained ones, and the others."""
    found: tuple[list[lines.Line], list[lines.Line]] = ([], [])
    for standing in evaluation.standings(level, pool):
        found[not standing.points].extend(lines.mastery_lines(evaluation, level, standing))
    return found


def _unknown(evaluation: Evaluation, level: int) -> list[str]:
    """Once dice are begun, a maximum that lacks one keeps its place."""
    maximums = {"Health": health(evaluation, level), "Magan": magan(evaluation, level)}
    return [name for name, each in maximums.items() if each.pools and evaluation.choices.pool_dice]


def _saved_rolls(evaluation: Evaluation, level: int, play: Play) -> Iterator[lines.Line]:
    for saved in play.saved_rolls:
        what = SAVED + saved.name
        try:
            found = prepare(evaluation, level, play, what, Tuning.read({}))
            yield lines.line_for(replace(found.tuned, id=what), saved.name, found.action.name)
        except Refused as refusal:
            yield lines.Line(saved.name, str(refusal), action=what, is_off=True)


def sheet_context(rested: Evaluation, level: int, play: Play | None = None) -> Json:
    """With a state of play, the dice are as it leaves them, and spells and abilities can be used."""
    evaluation = in_play(rested, play) if play else rested
    usable = play is not None
    choices = evaluation.choices
    character_class = evaluation.character_class
    attacks = list(lines.attack_lines(evaluation, level))
    forms = _masteries(evaluation, level, Pool.SPELL)
    skills = _masteries(evaluation, level, Pool.SKILL)
    hallmark = actions.hallmark(evaluation, level)
    dcs = {line.dc for group in (attacks, *forms, *skills) for line in group} | {
        hallmark.dc if hallmark else None
    }
    known = maneuvers(evaluation, level)
    return {
        "level": level,
        "play": play,
        "saved_rolls": list(_saved_rolls(evaluation, level, play)) if play else [],
        "kit": choices.kit,
        "vitals": dict.fromkeys(_unknown(evaluation, level), "?") | known_vitals(rested, level),
        "why_vitals": {
            name: reasons_for(evaluation.granted, name.lower()) for name in ("Health", "Magan", "Speed")
        },
        "bonuses": bonuses_in_words(choices),
        "load": evaluation.load(level),
        "title": title_at(character_class, level),
        "alignment": choices.alignment,
        "next_xp": experience_for(character_class, level + 1)
        if level < evaluation.rulebook.house_rules.max_level
        else None,
        "attacks": attacks,
        "defense": lines.defense_line(evaluation, level),
        "resistances": lines.resistance_lines(evaluation, level),
        "against_magic": lines.against_magic(evaluation, level),
        "defense_notes": list(defense_notes(evaluation)),
        "training": [each for each in evaluation.standings(level, Pool.WEAPON) if each.points],
        "hallmark": hallmark,
        "spells": [lines.spell_line(evaluation, level, each, usable=usable) for each in choices.spells],
        "forms": forms,
        "skills": skills,
        "attributes": list(lines.attribute_lines(evaluation, level)),
        "maneuvers": [
            lines.maneuver_line(evaluation, level, each, usable=usable)
            for each in known
            if each.kind == "maneuver"
        ],
        "guards": [lines.maneuver_line(evaluation, level, each) for each in known if each.kind == "guard"],
        "abilities": lines.ability_groups(evaluation, level, usable=usable),
        "gear": [describe_item(each) + (" (packed)" if each.packed else "") for each in choices.kit.gear],
        "resisting": [(dc, trials.resisting(dc)) for dc in sorted(each for each in dcs if each is not None)],
        "adjustments": [describe_adjustment(each) for each in choices.adjustments if each.level <= level],
        "tiers": TIERS.values(),
    }
