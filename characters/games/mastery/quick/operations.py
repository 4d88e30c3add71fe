"""Taking what was worked out for a character. The solving is done first, outside any transaction."""

from collections.abc import Iterator

from django.db import transaction

from characters.accounts.models import User
from characters.core import lifecycle
from characters.core.addresses import address
from characters.core.games.registry import GAMES
from characters.core.games.values import Json, Link
from characters.core.looks import Identity
from characters.core.operations import Change, Notice, Outcome, apply
from characters.core.rolls import plain_result
from characters.games.mastery.state import MasteryState
from characters.models import Membership
from rules.mastery.attributes.dice_sets import set_name
from rules.mastery.choices import Choices
from rules.mastery.masteries.ranks import Rank
from rules.mastery.planning.planner import Clash, around_the_plan, meet
from rules.mastery.planning.solver import Need
from rules.mastery.quick.build import Built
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


def take(
    state: MasteryState, choices: Choices, summary: str, notice: Notice | None = None
) -> Change[Choices]:
    dice = list(_dice(state.choices, choices))
    result = plain_result(sum(total for total, _ in dice), "In all", [", ".join(words for _, words in dice)])
    roll = ("Dice of a quick build", result) if dice else None
    return Change(choices, summary, [notice] if notice else [], roll=roll)


@transaction.atomic
def start(
    owner: User,
    me: Membership | None,
    name: str,
    blank: Choices,
    built: Built,
    identity: Identity,
    *,
    summary: str,
    hidden: bool,
    request_key: str,
    request_id: str,
) -> Outcome:
    """In two steps, so that an undo leads back to an empty character."""
    notes = "\n".join(["Why it was built this way:", *built.reasons])
    about: Json = {"hidden": hidden, "request_key": request_key, "notes": notes, "identity": identity}
    slug = lifecycle.start(owner, GAMES["mastery"], name, blank, summary, me, **about).slug
    why = Link("See why", address("mastery:sheet", slug, fragment="notes"))
    notice = Notice("Built, and all of it is yours to change.", link=why)
    return apply(
        owner,
        slug,
        "mastery",
        lambda state: take(state, built.choices, "Built by a quick build", notice),
        request_id,
    )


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
    choices = state.choices.adding(added)
    reached = sorted(at for at, each in choices.ledger if each == key)[rank.points - 1 : rank.points]
    when = f"at level {reached[0]}{', in the plan' * (reached[0] > today)}" if reached else "by itself"
    if not added:
        return Change(choices, f"{name} reaches {rank.name} {when} already")
    levels = f"level{'s' * (len(added) > 1)} {listed(str(at) for at, _ in sorted(added))}"
    notice = Notice(f"{name} reaches {rank.name} {when}, with points at {levels}.")
    return Change(choices, f"Raised {name} to {rank.name}", [notice])
