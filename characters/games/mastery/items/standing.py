"""Standing bonuses in play, with Enchant and Imbue."""

from dataclasses import replace

from django.core.exceptions import ValidationError

from characters.core import limits
from characters.core.games.values import Json, PlayChange
from characters.core.playing import counters
from characters.games.mastery.items.forms import targets, typed_bonus
from characters.games.mastery.play.operations import gauge_news, step
from rules.homebrew import free_name
from rules.mastery.dice.roll import LARGEST_NUMBER
from rules.mastery.evaluation import Evaluation
from rules.mastery.items import enchanting
from rules.mastery.play import gauges
from rules.mastery.play.state import Play, StandingBonus
from rules.problem import Refused
from rules.words import folded


def standing_context(evaluation: Evaluation) -> Json:
    return {
        "bonus_targets": targets(evaluation.rulebook),
        "enchantments": list(enchanting.offers(evaluation)),
    }


def _with_bonus(play: Play, bonus: StandingBonus) -> tuple[Play, list[str]]:
    """A source replaces its earlier bonus, because one source never stacks."""
    others = tuple(each for each in play.bonuses if folded(each.source) != folded(bonus.source))
    counters.room_in(others, "standing bonuses", limits.STANDING_BONUSES)
    news = ["it replaces the earlier one"] if len(others) < len(play.bonuses) else []
    return replace(play, bonuses=(*others, bonus)), news


def add_bonus(evaluation: Evaluation, play: Play, source: str, on: str, amount: str) -> PlayChange:
    """Unnamed bonuses add up. A die from a source called Enchant is another caster's Enchant spell."""
    if on and not any(on in group for group in targets(evaluation.rulebook).values()):
        raise Refused("A bonus cannot be on that. Choose from the menu.")
    try:
        typed = typed_bonus(on, amount, LARGEST_NUMBER)
    except ValidationError as error:
        raise Refused(f"Not saved. Bonus: {error.messages[0]}") from error
    if not (typed.add or typed.die or typed.modifier):
        raise Refused("A bonus of 0 would change nothing.")
    taken = {folded(each.source) for each in play.bonuses}
    source = source or free_name("Penalty" if typed.add < 0 else "Bonus", taken)
    bonus = StandingBonus(typed.add, source, typed.on, typed.die, typed.type, typed.modifier)
    if typed.die and folded(source) == folded(enchanting.ENCHANT):
        bonus = replace(bonus, skips_armor=True, for_fight=True)
    after, news = _with_bonus(play, bonus)
    return step(after, f"Turned on {bonus}", news)


def enchant(evaluation: Evaluation, play: Play, offer: str) -> PlayChange:
    found = next((each for each in enchanting.offers(evaluation) if each.id == offer), None)
    if found is None:
        raise Refused("The character no longer has that weapon or form.")
    if found.bonus in play.bonuses:
        raise Refused(f"{found.bonus.source} is on already.")
    after, news = _with_bonus(gauges.paid(evaluation, play, found.magan), found.bonus)
    return step(after, f"Turned on {found.bonus}", [*news, *gauge_news(evaluation, play, after)])


def remove_bonus(_: Evaluation, play: Play, source: str) -> PlayChange:
    kept = tuple(each for each in play.bonuses if each.source != source)
    return step(replace(play, bonuses=kept), f"Turned off {source}")
