"""A Mastery character as one row of a roster."""

from collections import Counter

from characters.core.games.values import ONLY_SHOWN
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.difference import describe_item
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import Rulebook
from rules.mastery.vitals.figures import known_vitals
from rules.words import folded

_FIXED = ("Class", "Level", *ATTRIBUTES)
SCORES = {name: f"{name} score" for name in ATTRIBUTES}
_TAKEN = {
    folded(each)
    for each in (
        *_FIXED,
        *SCORES.values(),
        "Adjustments",
        "Name",
        "Notes",
        "Player",
        "Legal",
        "Review",
        "Status",
        "Closed sheet",
        "Game",
    )
}


def mastery_headings(rulebook: Rulebook) -> dict[str, str]:
    """Each heading, with its mastery's key. Homebrew may have taken the name of another column."""
    return {
        f"{each.name} (mastery)" if folded(each.name) in _TAKEN else each.name: key
        for key, each in rulebook.masteries.items()
    }


def headings(rulebook: Rulebook) -> list[str]:
    return [*_FIXED, *mastery_headings(rulebook), "Adjustments"]


def cells(evaluation: Evaluation) -> dict[str, str | int]:
    choices = evaluation.choices.as_played()
    attributes = [evaluation.attribute(name, choices.level) for name in ATTRIBUTES]
    # Points that count for nothing are written too, or the row would come back legal without them.
    points = dict(Counter(key for _, key in choices.ledger))
    points |= {each.mastery.key: each.points for each in evaluation.standings(choices.level)}
    names = {key: heading for heading, key in mastery_headings(evaluation.rulebook).items()}
    adjustments = "; ".join(
        f"{each.points} {each.pool} at level {each.level}"
        for each in choices.adjustments
        if not each.extra_pick
    )
    return {
        "Class": evaluation.character_class.name,
        "Level": choices.level,
        **{each.name: each.tier.number for each in attributes},
        **{SCORES[each.name]: each.score for each in attributes if each.known_by != "tier"},
        **{f"{ONLY_SHOWN}{name}": value for name, value in _shown(evaluation).items() if value},
        **{
            names.get(key, f"{key} (unknown)"): points[key]
            for key in evaluation.rulebook.in_order(points)
            if points[key]
        },
        **({"Adjustments": adjustments} if adjustments else {}),
    }


def _shown(evaluation: Evaluation) -> dict[str, str | int]:
    """The rest of the sheet, which only a character file can bring back."""
    choices = evaluation.choices
    kit = choices.kit
    earned = evaluation.picks(choices.level).earned.values()
    return {
        **known_vitals(evaluation, choices.level),
        "Load": evaluation.load(choices.level).total,
        "Armor": "; ".join(filter(None, [kit.armor_name, kit.shield_name])),
        "Weapons": "; ".join(each.name for each in kit.weapons if each.name),
        "Gear": "; ".join(map(describe_item, kit.gear)),
        "Picks": "; ".join(ability.name for each in earned for ability in each.abilities),
        "Spells": "; ".join(each.name for each in choices.spells),
    }
