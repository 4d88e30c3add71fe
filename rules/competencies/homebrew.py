"""A campaign's classes and backgrounds, and those that a character keeps from campaigns that it left."""

from collections.abc import Mapping
from dataclasses import replace

from rules.competencies.choices import Choices
from rules.competencies.names import spelled
from rules.competencies.rulebook import Entry, Rulebook, bundled_rulebook, named


def _kept(own: Mapping[str, Entry], offered: Mapping[str, Entry]) -> dict[str, Entry]:
    return {
        **offered,
        **{key: replace(each, archived=True) for key, each in own.items() if key not in offered},
    }


def combined(own: Rulebook | None, campaign: Rulebook | None) -> Rulebook:
    """No entry is ever deleted, so every step of a character's history finds the ones that it names."""
    official, own = bundled_rulebook(), own or Rulebook({})
    changed = {key: each for key, each in own.classes.items() if key in official.classes}
    offered = campaign or Rulebook(changed)
    classes = _kept(own.classes, {**official.classes, **offered.classes})
    return Rulebook(classes, _kept(own.backgrounds, offered.backgrounds), in_campaign=campaign is not None)


def matched_by_name(choices: Choices, campaign: Rulebook) -> Choices:
    """What the campaign has under the same name takes the place of the character's own."""
    theirs = named(campaign.classes, choices.class_in(campaign).name)
    listed = set(map(spelled, theirs.proficiencies if theirs else ()))
    held = zip(choices.backgrounds, choices.backgrounds_in(campaign), strict=True)
    backgrounds = [
        same.key if (same := named(campaign.backgrounds, each.name)) else chosen for chosen, each in held
    ]
    return replace(
        choices,
        character_class=theirs.key if theirs else choices.character_class,
        proficiencies=tuple(name for name in choices.proficiencies if spelled(name) not in listed),
        backgrounds=tuple(dict.fromkeys(backgrounds)),
    )
