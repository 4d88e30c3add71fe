"""A few options to put first for a player who chooses by hand. They follow what a quick build would take."""

from dataclasses import replace
from itertools import islice

from rules.mastery.equipment.catalog import SHIELDS, ListedWeapon
from rules.mastery.equipment.grips import WEAPON_AND_SHIELD
from rules.mastery.equipment.kit import Kit
from rules.mastery.equipment.load import load_of
from rules.mastery.evaluation import Evaluation
from rules.mastery.quick import abilities, equipment
from rules.mastery.quick.concepts import Wishes, wishes_for
from rules.mastery.rulebook import Kind
from rules.mastery.spells.spell import Spell
from rules.mastery.vitals.figures import magan

SUGGESTED = 6
_KINDS = ("damage", "heal")
_CHEAP_SPELL = 5  # The most that a suggested spell costs while the character's magan is unknown.
_MOST_MASTERIES = 3  # Suggested weapons and spells come from this many of the best types or forms.


def _wishes(evaluation: Evaluation) -> Wishes:
    """They ignore what is carried and known, so that taking a suggestion does not change the others."""
    choices = evaluation.choices
    return wishes_for(evaluation.rulebook, replace(choices, spells=(), kit=Kit()), ())


def suggested_masteries(evaluation: Evaluation, level: int) -> set[str]:
    """The best one of each kind to begin at that level, and the best two skills."""
    choices = evaluation.choices
    ledger = frozenset(each for each in choices.ledger if each[0] < level)
    earlier = replace(choices, ledger=ledger, entropic_forms=())
    begun = {key for _, key in earlier.ledger}
    by_kind: dict[Kind, list[str]] = {}
    for key in wishes_for(evaluation.rulebook, earlier, ()).order:
        if key in evaluation.counted or key in evaluation.character_class.entropic_forms:
            by_kind.setdefault(evaluation.rulebook.masteries[key].kind, []).append(key)
    return {key for kind, keys in by_kind.items() for key in keys[: 2 if kind == Kind.SKILL else 1]} - begun


def suggested_picks(evaluation: Evaluation, level: int, list_name: str) -> list[str]:
    """The whole list, with the most suitable first."""
    wishes = _wishes(evaluation)
    weapon = equipment.main_weapon(evaluation, wishes)
    return abilities.best_first(evaluation.picks(level), list_name, wishes, weapon)


def _best_trained(evaluation: Evaluation, wishes: Wishes, *kinds: Kind) -> list[str]:
    """With none trained, those that suit the class."""
    standings = [
        each for each in evaluation.standings(evaluation.choices.level) if each.mastery.kind in kinds
    ]
    standings.sort(key=lambda each: (-each.points, wishes.order.index(each.mastery.key)))
    trained = [each for each in standings if each.points] or standings
    return [each.mastery.key for each in trained[:_MOST_MASTERIES]]


def suggested_weapons(evaluation: Evaluation) -> list[ListedWeapon]:
    wishes = _wishes(evaluation)
    types = _best_trained(evaluation, wishes, Kind.WEAPON_TYPE)
    found: list[ListedWeapon] = []
    for key in types:
        best = dict.fromkeys(each.listed for each in equipment.best_weapons(evaluation, wishes, key))
        found += islice(filter(None, best), SUGGESTED // len(types))
    return found


def suggested_armor(evaluation: Evaluation) -> str:
    """The best that it could afford and carry, or nothing."""
    kit = evaluation.choices.kit
    limit = evaluation.load(evaluation.choices.level).limit
    names = equipment.best_armors(evaluation, _wishes(evaluation))
    return next((name for name in names if load_of(replace(kit, armor_name=name)) <= limit), "")


def suggested_shield(evaluation: Evaluation) -> str:
    """The one that adds most to defense, for a character who has trained to fight with a shield."""
    if not evaluation.counted.get(WEAPON_AND_SHIELD):
        return ""
    return max(SHIELDS.values(), key=lambda each: each.defense).name


def with_a_likely_weapon(evaluation: Evaluation) -> Evaluation:
    """The same character, holding the weapon that a quick build would give it."""
    choices = evaluation.choices
    weapon = equipment.main_weapon(evaluation, _wishes(evaluation))
    kit = replace(choices.kit, weapons=(weapon,) if weapon else ())
    return replace(evaluation, choices=replace(choices, kit=kit))


def suggested_spells(evaluation: Evaluation) -> list[Spell]:
    """From its best forms. Damage and healing come first, and none costs more magan than it has."""
    wishes = _wishes(evaluation)
    forms = _best_trained(evaluation, wishes, Kind.ELEMENTAL_FORM, Kind.ENTROPIC_FORM)
    most = magan(evaluation, evaluation.choices.level).so_far or _CHEAP_SPELL
    found = []
    for form in forms:
        offered = {spell.name: spell for spell in abilities.on_offer(form, most)}
        firsts = [next((name for name in offered if offered[name].kind == kind), "") for kind in _KINDS]
        names = dict.fromkeys([*filter(None, firsts), *wishes.by_liking(offered)])
        found += [offered[name] for name in islice(names, SUGGESTED // len(forms))]
    return found
