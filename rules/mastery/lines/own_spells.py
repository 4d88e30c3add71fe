"""Puts together the line of a player's own spell from its parameters."""

from collections.abc import Iterator

from rules.mastery.data_files import data_file
from rules.mastery.lines.placeholders import Subject, filled
from rules.mastery.spells.spell import COMPONENTS, Spell
from rules.words import listed


def own_spell_line(spell: Spell, form_name: str, subject: Subject) -> str:
    parts = data_file("mastery-spell-lines")
    target = f"{parts['scales'][spell.scale]} {parts['reaches'][spell.reach]}"
    if (spell.scale, spell.reach) == ("Personal", "Self"):
        target = "yourself"
    dice = filled("{casting die + form die}", subject)
    sentences = [parts["commands"][spell.command].format(form=form_name, target=target, dice=dice)]
    if target != "yourself":
        sentences.append(filled("Anyone unwilling avoids it by passing a trial against {DC}.", subject))
    if extras := listed(_extras(spell)):
        sentences.append(f"It {extras}.")
    return " ".join(sentences)


def _extras(spell: Spell) -> Iterator[str]:
    parts = data_file("mastery-spell-lines")
    if spell.effects > 1:
        yield f"has {spell.effects} effects"
    if spell.condition_tier > 1:
        yield f"gives its conditions at tier {spell.condition_tier}"
    if spell.omitted:
        omitted = (parts["components"][each] for each in COMPONENTS if each in spell.omitted)
        yield f"needs no {listed(omitted, 'or')}"
    if spell.duration in parts["durations"]:
        yield parts["durations"][spell.duration]
