"""Changing one's mind in Build: what was bought in the last day goes back for what was paid."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from characters.core.choices import snapshots
from characters.core.games.values import OWNED, Json
from characters.core.playing.play import newest_first
from characters.games.mastery.pack.operations import gaining
from characters.games.mastery.pack.owned import with_owned
from characters.games.mastery.state import MasteryState
from characters.models import PlayStep
from characters.models.history import WITH_CHOICES
from rules.mastery.equipment.kit import Entry, Item, Kit, Weapon
from rules.mastery.play.state import Play
from rules.mastery.trade import holdings, money, shop
from rules.mastery.trade.wealth import wealth_of

RETURN_WITHIN = timedelta(days=1)
_MOST_STEPS = 200


def _held(state: MasteryState, changes: Json, side: int) -> Counter[Entry]:
    """What a step's keys held before it, or after it. Grips and places do not count."""
    owned = {key: sides[side] for key, sides in changes.items() if key.startswith(OWNED) and sides[side]}
    found: Counter[Entry] = Counter()
    for each in holdings.holdings(with_owned(state.choices, owned).kit, Play()):
        found[_kind(each.entry)] += each.entry.count
    return found


def _kind(entry: Entry) -> Entry:
    """One of the thing as the shop sells it, so that renaming or revaluing it is no purchase."""
    if isinstance(entry, Weapon):
        grip = entry.listed.grips[0] if entry.listed else entry.grip
        return Weapon(entry.type, grip, name=entry.name)
    return Item(entry.name)


def _wealth_taken(state: MasteryState, step: PlayStep) -> int:
    """A first purchase also takes the starting wealth, of the class that the character had at that time."""
    if "wealth_taken" not in step.changes:
        return 0
    then = state.character.snapshots.filter(WITH_CHOICES, made__lte=step.made).latest("pk")
    return wealth_of(snapshots.choices_in(state.game, then).class_key).farthings


def _paid(state: MasteryState, step: PlayStep, traded_in: Counter[Entry]) -> int:
    before, after = (money.worth(side or {}) for side in step.changes.get("purse", [{}, {}]))
    refunded = sum(shop.full_price(each) * count for each, count in traded_in.items())
    return before + _wealth_taken(state, step) + refunded - after


def _last_purchase(state: MasteryState, entry: Entry) -> tuple[int, int]:
    """How many came in the last step that brought one which is still here, and what that step cost."""
    steps = state.character.play_steps.filter(undone=False, made__gt=timezone.now() - RETURN_WITHIN)
    gone = 0
    for step in newest_first(steps)[:_MOST_STEPS]:
        before, after = _held(state, step.changes, 0), _held(state, step.changes, 1)
        gone += before[_kind(entry)] - after[_kind(entry)]
        if gone < 0:
            return -gone, _paid(state, step, before - after)
    return 0, 0


def returned(
    state: MasteryState, kit: Kit, play: Play, held: holdings.Holding
) -> tuple[Kit, Play, str] | None:
    """The kit and the purse afterwards, and the words for it. It is None for what was not bought lately."""
    count, paid = _last_purchase(state, held.entry)
    if paid <= 0 or not held.entry.listed or (isinstance(held.entry, Item) and held.entry.wear):
        return None
    kit, play, entry = holdings.without(kit, play, held, min(count, held.entry.count))
    refund = min(paid, shop.full_price(replace(_kind(entry), count=entry.count)))
    play = gaining(play, money.as_pennies(refund))
    return kit, play, f"Returned {holdings.described(entry)} for {money.in_pennies(refund)}"
