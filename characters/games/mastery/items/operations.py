"""Making, changing and repairing an owned item. Each is a step in the log of play."""

from dataclasses import replace
from random import Random

from characters.core import rolls
from characters.core.games.values import PlayChange
from characters.games.mastery.pack.owned import changed
from rules.mastery.combat.combatant import Combatant
from rules.mastery.equipment.catalog import Armor, Shield
from rules.mastery.equipment.kit import Entry, Item, Kit, Weapon, stacked
from rules.mastery.evaluation import Evaluation
from rules.mastery.items import ammunition, using
from rules.mastery.items.bonuses import in_words
from rules.mastery.items.catalog import REPAIR_KIT
from rules.mastery.items.entries import with_wear
from rules.mastery.play.gauges import Gauge
from rules.mastery.play.state import Play
from rules.mastery.trade import holdings
from rules.mastery.trade.holdings import Holding, described, name_of
from rules.problem import Refused


def _bonus_news(entry: Entry) -> list[str]:
    return [in_words(entry.details.bonuses)] if entry.details.bonuses else []


def add(evaluation: Evaluation, play: Play, entry: Entry) -> PlayChange:
    kit, play = holdings.receiving(evaluation, evaluation.choices.kit, play, entry)
    return changed(kit, play, f"Added {described(entry)}", _bonus_news(entry))


def _following(play: Play, old: Weapon, new: Weapon) -> Play:
    """A weapon's id changes with its details, and the pins and saved rolls that hold it follow."""

    def moved(line: str) -> str:
        return line.removesuffix(old.id) + new.id if line.endswith(f":{old.id}") else line

    return replace(
        play,
        pinned=tuple(map(moved, play.pinned)),
        unpinned=tuple(map(moved, play.unpinned)),
        saved_rolls=tuple(replace(each, what=moved(each.what)) for each in play.saved_rolls),
    )


def _grips_of(kit: Kit, held: Holding) -> list[Weapon]:
    return holdings.grips_of(kit, held.entry) if isinstance(held.entry, Weapon) else []


def _with_weapon_edited(kit: Kit, play: Play, held: Holding, new: Weapon) -> tuple[Kit, Play]:
    """Every grip of the weapon changes. If it becomes like another weapon, it is still one more."""
    grips = _grips_of(kit, held)
    others = {each.piece for each in kit.weapons if each not in grips}
    while new.piece in others:
        new = replace(new, copy=new.copy + 1)
    edited = {each: replace(each, details=new.details, enc=new.enc, copy=new.copy) for each in grips}
    for old, after in edited.items():
        play = _following(play, old, after)
    return replace(kit, weapons=tuple(edited.get(each, each) for each in kit.weapons)), play


def edit(evaluation: Evaluation, play: Play, held: Holding, new: Entry) -> PlayChange:
    kit = evaluation.choices.kit
    if isinstance(new, Weapon):
        kit, play = _with_weapon_edited(kit, play, held, new)
    elif held.slot:
        kit = kit.wearing(held.slot, new)
    else:
        kit = replace(kit, gear=stacked(new if each == held.entry else each for each in kit.gear))
    return changed(kit, play, f"Changed {name_of(new)}", _bonus_news(new))


def load(evaluation: Evaluation, play: Play, thing: str, sort: str) -> PlayChange:
    kit = evaluation.choices.kit
    held = holdings.holding(kit, play, thing)
    grips = _grips_of(kit, held)
    if not (grips and any(each.called == sort for each in ammunition.owned_for(kit, grips[0]))):
        raise Refused(f"You have none of that ammunition for {name_of(held.entry)}.")
    weapons = tuple(replace(each, ammunition=sort) if each in grips else each for each in kit.weapons)
    return changed(replace(kit, weapons=weapons), play, f"{name_of(held.entry)} now shoots {sort}")


def durability_of(entry: Entry) -> Gauge | None:
    """It is None for anything but armor and shields."""
    if isinstance(entry, Item) and isinstance(entry.listed, Armor | Shield):
        return Gauge(entry.listed.durability, entry.wear)
    return None


def repair_kit_in(kit: Kit) -> Item | None:
    return next((each for each in kit.gear if each.name == REPAIR_KIT), None)


def _repaired(kit: Kit, play: Play, thing: str, amount: int, what: str) -> PlayChange:
    held = holdings.holding(kit, play, thing)
    piece, gauge = held.entry, durability_of(held.entry)
    if not (isinstance(piece, Item) and gauge and gauge.lost):
        raise Refused(f"{name_of(piece)} needs no repair.")
    amount = min(amount, gauge.lost)
    gauge = gauge._replace(lost=gauge.regaining(amount))
    if held.slot:
        play = with_wear(play, held.slot, piece.name, gauge.lost)
    else:
        kit = kit.using(piece)
        kit = replace(kit, gear=stacked([*kit.gear, replace(piece, count=1, wear=gauge.lost)]))
    return changed(kit, play, f"Repaired {piece.called} by {amount}{what}", [f"durability {gauge}"])


def repair_by(evaluation: Evaluation, play: Play, thing: str, amount: int) -> PlayChange:
    """For a spell's roll, or a smith's work."""
    return _repaired(evaluation.choices.kit, play, thing, amount, "")


def repair_with_kit(evaluation: Evaluation, play: Play, thing: str, random: Random) -> PlayChange:
    kit = evaluation.choices.kit
    if (tools := repair_kit_in(kit)) is None:
        raise Refused("You have no Repair Kit. The shop sells them.")
    total, working = using.repair_roll(Combatant(evaluation, play)).rolled(random)
    amount, working = using.REPAIR_MULTIPLE * total, f"{using.REPAIR_MULTIPLE} × ({working})"
    change = _repaired(kit.using(tools), play, thing, amount, " with a Repair Kit")
    result = rolls.plain_result(str(amount), "Durability", [working])
    return change._replace(rolls=[("Repair", result)], news=f"{change.summary} The roll was {working}.")
