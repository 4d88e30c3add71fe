"""The spells step, laid out: the samples as cards, and the spells that are known."""

from collections.abc import Iterator

from characters.core.games.values import Json
from characters.games.mastery.building.cards import Card, Narrowing
from rules.mastery.data_files import GAME_PAGES
from rules.mastery.evaluation import Evaluation
from rules.mastery.lines.lines import spell_line
from rules.mastery.quick.suggestions import suggested_spells
from rules.mastery.rulebook import Pool
from rules.mastery.spells.casting import casting, spells_given
from rules.mastery.spells.spell import SAMPLES, Spell
from rules.mastery.vitals.figures import magan


def _facts(evaluation: Evaluation, spell: Spell) -> Iterator[str]:
    yield evaluation.rulebook.name_of(spell.form)
    yield spell.cost_in_words
    if spell.takes_two_ap:
        yield "2 AP"
    if spell.speed:
        yield f"{spell.speed.lower()} to cast"


def _card(evaluation: Evaluation, spell: Spell, line: str, most_magan: int | None) -> Card:
    level = evaluation.choices.level
    warning = ""
    if off := casting(evaluation, level, spell).off:
        warning = f"You cannot cast it yet. {off}."
    elif most_magan is not None and (spell.cost or 0) > most_magan:
        warning = f"You have only {most_magan} magan, so casting it would leave you Exhausted."
    is_known = any(each.name == spell.name for each in evaluation.choices.spells)
    return Card(spell.name, line, is_known, list(_facts(evaluation, spell)), warning=warning)


def _samples(evaluation: Evaluation, narrowing: Narrowing) -> Iterator[tuple[Spell, str]]:
    """Each with its line. A search puts the forms with the most points first."""
    if narrowing.is_suggested:
        spells = suggested_spells(evaluation)
    else:
        spells = [each.spell for each in SAMPLES.values() if narrowing.show in ("", each.spell.form)]
        points = {key: len(levels) for key, levels in evaluation.counted.items()}
        spells.sort(key=lambda spell: -points.get(spell.form, -1))
    lines = {spell.name: spell_line(spell, evaluation) for spell in spells}
    texts = {each.name: f"{each.form} {each.command} {each.kind} {lines[each.name]}" for each in spells}
    for name in narrowing.found(texts):
        yield SAMPLES[name].spell, lines[name]


def spells_context(evaluation: Evaluation, narrowing: Narrowing) -> Json:
    level = evaluation.choices.level
    most = magan(evaluation, level).value if evaluation.character_class.casts else None
    forms = sorted(evaluation.standings(level, Pool.SPELL), key=lambda each: -each.points)
    known = evaluation.choices.spells
    return {
        "narrowing": narrowing,
        "groups": {each.mastery.key: each.mastery.name for each in forms},
        "cards": [_card(evaluation, spell, line, most) for spell, line in _samples(evaluation, narrowing)],
        "known": [_card(evaluation, each, spell_line(each, evaluation), most) for each in known],
        "given": spells_given(evaluation, level),
        "game_page": f"{GAME_PAGES}magic/index.md",
    }
