"""Taking what was worked out for a character. The solving is done first, outside any transaction."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db import transaction

from characters.accounts.models import User
from characters.core import access, lifecycle
from characters.core.addresses import address
from characters.core.choices.operations import ALREADY_SAVED, Change, Notice, Outcome, apply
from characters.core.choices.state import load
from characters.core.games.looks import Identity
from characters.core.games.registry import GAMES
from characters.core.games.values import Json, Link, PlayChange
from characters.core.playing import play as core_play
from characters.core.rolls import plain_result
from characters.games.mastery.pack.operations import with_balance
from characters.games.mastery.pack.owned import changed, owned_json, with_owned
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.state import MasteryState
from characters.models import Membership, Receipt
from rules.mastery.attributes.dice_sets import set_name
from rules.mastery.choices import Choices
from rules.mastery.equipment.kit import SLOTS, Kit, stacked
from rules.mastery.items.entries import with_wear, worn_item
from rules.mastery.masteries.ranks import Rank
from rules.mastery.planning.planner import Clash, around_the_plan, meet
from rules.mastery.planning.solver import Need
from rules.mastery.play.state import Play
from rules.mastery.trade.holdings import worth_of
from rules.mastery.trade.money import in_pennies
from rules.mastery.trade.wealth import after_outfitting
from rules.problem import Refused
from rules.words import listed


def _dice(before: Choices, after: Choices) -> Iterator[tuple[int, str]]:
    """Each new roll's total, and its words."""
    for name, total in after.attribute_rolls.items():
        if name not in before.attribute_rolls:
            yield total, f"{name} {total} on {set_name(after.attribute_dice[name])}"
    for pool, results in after.pool_dice.items():
        if new := results[len(before.pool_dice.get(pool, ())) :]:
            yield sum(new), f"{pool} {' + '.join(map(str, new))}"


def _take(state: MasteryState, built: Choices, summary: str, notice: Notice | None) -> Change[Choices]:
    choices = with_owned(built, state.owned)
    dice = list(_dice(state.choices, choices))
    result = plain_result(sum(total for total, _ in dice), "In all", [", ".join(words for _, words in dice)])
    roll = ("Dice of a quick build", result) if dice else None
    return Change(choices, summary, [notice] if notice else [], roll=roll)


def _keeping_wear(before: Kit, built: Kit, play: Play) -> tuple[Kit, Play]:
    """A build knows nothing of play, so the armor or shield that it packed away gets its wear here."""
    for slot in SLOTS:
        if (old := worn_item(before, play, slot)) and built.worn(slot) != before.worn(slot):
            spare = replace(old, packed=True)
            built = replace(built, gear=stacked([*built.using(replace(spare, wear=0)).gear, spare]))
            play = with_wear(play, slot, old.name, 0)
    return built, play


def _outfit(state: MasteryState, built: Choices) -> PlayChange:
    kit, before = _keeping_wear(state.choices.kit, built.kit, play_of(state))
    if worth_of(kit) == worth_of(state.choices.kit):
        return changed(kit, before, "Rearranged the equipment")
    after, cost = after_outfitting(before, state.choices, built)
    took_wealth = after.wealth_taken and not before.wealth_taken
    what = "Took the starting wealth, and bought equipment" if took_wealth else "Bought equipment"
    return changed(kit, after, f"{what} for {in_pennies(cost)}")


@transaction.atomic
def take(
    owner: User,
    slug: str,
    built: Choices,
    summary: str,
    request_id: str,
    version: int | None = None,
    notice: Notice | None = None,
) -> Outcome:
    """The equipment is bought in the log of play, and the rest is one step of the history.

    `version` is the character's when the build was worked out.
    """
    state = load(access.lock_own_character(owner, slug, "mastery"))
    character = state.character
    if Receipt.objects.filter(character=character, request_id=request_id).exists():
        return Outcome(state, [ALREADY_SAVED])
    if version not in (None, character.version):
        return Outcome(
            state,
            [Notice(f"Nothing was done: {character.name} has changed since. Look again.", "error")],
            True,
        )
    bought: Sequence[Notice] = ()
    if owned_json(built.kit) != state.owned:
        outcome = core_play.apply_to(
            character, owner, lambda: _outfit(state, built), f"{request_id[:60]}-kit"
        )
        if outcome.refused:
            return Outcome(state, outcome.notices, refused=True)
        bought = with_balance(outcome)
    done = apply(owner, slug, "mastery", lambda now: _take(now, built, summary, notice), request_id)
    return replace(done, notices=[*done.notices, *bought])


@transaction.atomic
def start(
    owner: User,
    me: Membership | None,
    name: str,
    blank: Choices,
    built: Choices,
    identity: Identity,
    *,
    play: Json,
    summary: str,
    hidden: bool,
    request_key: str,
    request_id: str,
) -> Outcome:
    """In two steps, so that an undo leads back to a character with nothing chosen."""
    about: Json = {"hidden": hidden, "request_key": request_key, "play": play, "identity": identity}
    slug = lifecycle.start(owner, GAMES["mastery"], name, blank, summary, me, **about).slug
    why = Link("See why", address("mastery:why_built", slug))
    notice = Notice("Built, and all of it is yours to change.", link=why)
    return take(owner, slug, built, "Built by a quick build", request_id, notice=notice)


def raise_to(state: MasteryState, level: int, key: str, rank: Rank) -> Change[Choices]:
    """By that level or today's if it can be, or else as soon as possible. May raise `Undecided`."""
    name = state.rulebook.name_of(key)
    today = state.choices.level
    horizon = around_the_plan(state.evaluation)
    earliest = horizon.earliest(key, rank.points) if key in state.rulebook.masteries else None
    found = meet(horizon, [Need(key, rank.points, max(level, today, earliest or horizon.last_level))])
    if isinstance(found, Clash):
        raise Refused(f"{name} was not raised to {rank.name}. {found.reason}")
    added = found.choices.ledger - horizon.evaluation.choices.ledger
    choices = replace(state.choices.adding(added), entropic_forms=found.choices.entropic_forms)
    reached = sorted(at for at, each in choices.ledger if each == key)[rank.points - 1 : rank.points]
    when = f"at level {reached[0]}" if reached else "by itself"
    if reached and reached[0] > today:
        when += ", in the plan"
    if not added:
        return Change(choices, f"{name} reaches {rank.name} {when} already")
    levels = f"{'levels' if len(added) > 1 else 'level'} {listed(str(at) for at, _ in sorted(added))}"
    notice = Notice(f"{name} reaches {rank.name} {when}, with points at {levels}.")
    return Change(choices, f"Raised {name} to {rank.name}", [notice])
