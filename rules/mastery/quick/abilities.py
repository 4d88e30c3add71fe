"""Making the picks that are left, and learning spells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from rules.mastery.choices import Choices
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.picks.catalog import LISTS, Ability
from rules.mastery.picks.places import Picks, picks_of
from rules.mastery.quick.concepts import Wishes
from rules.mastery.rulebook import Pool
from rules.mastery.spells.casting import spells_given
from rules.mastery.spells.spell import SAMPLES, Spell
from rules.mastery.vitals.figures import magan
from rules.words import folded

_LEVELS_FOR_A_SPELL = 3
_KINDS = ("damage", "heal")  # Each form's first, before its others.


def best_first(picks: Picks, list_name: str, wishes: Wishes, weapon: Weapon | None) -> list[str]:
    """What improves its weapon comes first, then what it likes, and of maneuvers the highest."""
    entries = LISTS[list_name].entries
    grip = GRIPS[weapon.grip] if weapon else None
    pool = f"{grip.attribute} melee pool" if grip and grip.is_melee else ""
    # A familiar's kind is named for its element.
    kindred = [name for key in wishes.order for name in entries if f"({key})" in name]
    wishes = replace(wishes, likes=(*wishes.likes, *kindred))

    def merit(ability: Ability) -> tuple[bool, bool, int]:
        steps = [each.on for each in ability.effects if each.on.endswith("melee pool")]
        is_idle = bool(steps) and pool not in steps
        return (
            is_idle or (LISTS[list_name].borrows and ability in picks.abilities),
            pool not in steps,
            -ability.rank_number,
        )

    return sorted(wishes.by_liking(entries), key=lambda name: merit(entries[name]))


def with_picks(evaluation: Evaluation, wishes: Wishes, weapon: Weapon | None) -> Choices:
    choices = evaluation.choices
    picks = evaluation.picks(choices.level)
    picked = dict(choices.picks)
    for list_name in LISTS:
        while list_name in picks.earned and picks.earned[list_name].left:
            names = list(picks.earned[list_name].names)
            position = names.index("")
            ranked = best_first(picks, list_name, wishes, weapon)
            name = next((each for each in ranked if not picks.why_not(list_name, position, each)), None)
            if name is None:
                break
            names[position] = name
            picked[list_name] = tuple(each for each in names if each)
            picks = picks_of(picks.earner, tuple(picked.items()))
    return replace(choices, picks=picked)


def on_offer(form: str, most: int) -> Iterator[Spell]:
    """Its damage and its healing before its others."""
    samples = [each for each in SAMPLES.values() if each.spell.form == form and 0 < (each.cost or 0) <= most]
    firsts = [next((each for each in samples if each.kind == kind), None) for kind in _KINDS]
    return (each.spell for each in sorted(samples, key=lambda each: each not in firsts))


def _is_new(spell: Spell, known: Sequence[Spell]) -> bool:
    """Not a second bolt or aura that differs only in its element."""
    return not any(
        folded(each.name) == folded(spell.name)
        or (each.kind and replace(each, name=spell.name, form=spell.form) == spell)
        for each in known
    )


def with_spells(evaluation: Evaluation, wishes: Wishes) -> Choices:
    """Those that it likes, then from its best forms in turn. None costs more magan than it has."""
    choices = evaluation.choices
    level = choices.level
    standings = [each for each in evaluation.standings(level, Pool.SPELL) if each.points]
    standings.sort(key=lambda each: (-each.rank.number, wishes.order.index(each.mastery.key)))
    forms = [each.mastery.key for each in standings if each.rank.number >= standings[0].rank.number - 2]
    most = magan(evaluation, level).value or 0
    offers = [on_offer(form, most) for form in forms[:3]]
    liked = {
        spell.name: spell for form in forms for spell in on_offer(form, most) if spell.name in wishes.likes
    }
    turns = [iter([liked[name]]) for name in wishes.by_liking(liked)] + offers * len(SAMPLES)
    spells = list(choices.spells)
    wanted = spells_given(evaluation, level) + level // _LEVELS_FOR_A_SPELL
    for offer in turns:
        if len(spells) < wanted:
            spells += islice((each for each in offer if _is_new(each, spells)), 1)
    return replace(choices, spells=tuple(spells))
