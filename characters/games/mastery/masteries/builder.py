"""One level of the builder, laid out for its page. It decides nothing: it words what the rules say."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from characters.games.mastery.classes.cards import POOL_TITLES, form_choices
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.gains import next_rank_buys
from rules.mastery.masteries.options import Option, options_at
from rules.mastery.masteries.ranks import RANKS
from rules.mastery.masteries.standing import Standing
from rules.mastery.masteries.todos import spent_later
from rules.mastery.planning.reach import Horizon
from rules.mastery.rulebook import POOL_OF, Kind, Pool
from rules.problem import Problem
from rules.words import count


class Group(NamedTuple):
    kind: Kind
    title: str
    rows: SafeString
    offers_forms: bool


class Panel(NamedTuple):
    pool: Pool
    title: str
    in_play: bool
    left: int
    free: int
    facts: str
    groups: list[Group]
    closed: list[str]


class Stray(NamedTuple):
    """A mastery whose points count for nothing."""

    key: str
    name: str
    points: int
    here: bool


def panels(horizon: Horizon, last_chances: Sequence[Problem], only: Pool | None) -> list[Panel]:
    """With `only`, the other pools have their figures but no rows."""
    warnings = {each.mastery: each.message for each in last_chances}
    return [
        _panel(
            horizon.evaluation,
            pool,
            horizon.level,
            _groups(horizon, pool, warnings) if only in (None, pool) else [],
        )
        for pool in Pool
    ]


def _groups(horizon: Horizon, pool: Pool, warnings: Mapping[str | None, str]) -> list[Group]:
    evaluation, level = horizon.evaluation, horizon.level
    rows: dict[Kind, list[str]] = {kind: [] for kind in Kind if POOL_OF[kind] == pool}
    # Trained masteries first, going by earlier levels, so that no click here moves a row.
    for option in sorted(options_at(evaluation, level, pool), key=_is_untried):
        standing, mastery = option.standing, option.standing.mastery
        gain, best = next_rank_buys(evaluation, level, standing), horizon.best_rank(standing).name
        rows[mastery.kind].append(_row(option, gain, best, warnings.get(mastery.name, "")))
    groups = []
    for kind, drawn in rows.items():
        offers_forms = kind == Kind.ENTROPIC_FORM and bool(form_choices(evaluation))
        if drawn or offers_forms:
            title = "" if kind == Kind.SKILL else f"{kind.label.capitalize()}s"
            if pool == Pool.WEAPON:
                title += f", up to {evaluation.character_class.cap.name}"
            groups.append(Group(kind, title, mark_safe("".join(drawn)), offers_forms))
    return groups


def _is_untried(option: Option) -> bool:
    return option.standing.granted or option.standing.points == option.taken


def _panel(evaluation: Evaluation, pool: Pool, level: int, groups: list[Group]) -> Panel:
    account = evaluation.accounts[pool][level]
    shown_elsewhere = evaluation.character_class.granted_skills + evaluation.character_class.entropic_forms
    closed = [
        reason
        for key, reason in evaluation.closed.items()
        if evaluation.rulebook.masteries[key].pool == pool and key not in shown_elsewhere
    ]
    free = account.free_styles_left + account.free_types_left
    in_play = pool != Pool.SPELL or evaluation.character_class.casts or bool(account.available)
    facts = " · ".join(_facts(evaluation, pool, level))
    return Panel(pool, POOL_TITLES[pool], in_play, account.left, free, facts, groups, closed)


def _facts(evaluation: Evaluation, pool: Pool, level: int) -> list[str]:
    account = evaluation.accounts[pool][level]
    if account.over_budget:
        facts = [f"{count(account.cost - account.available, 'point')} overspent"]
    else:
        facts = [f"{count(account.left, 'point')} left"]
    if account.free_styles_left:
        facts.append(count(account.free_styles_left, "free style point"))
    if account.free_types_left:
        facts.append(count(account.free_types_left, "free weapon type point"))
    if later := spent_later(evaluation, pool, level):
        facts.append(f"later levels use {later}")
    elif account.carried:
        facts.append(f"{account.carried} carried in")
    return facts


def unconfirmed(evaluation: Evaluation) -> list[tuple[int, list[str]]]:
    points = evaluation.choices.unconfirmed
    levels = sorted({level for level, _ in points})
    return [(level, evaluation.rulebook.names(key for at, key in points if at == level)) for level in levels]


def strays(evaluation: Evaluation, level: int) -> list[Stray]:
    name_of = evaluation.rulebook.name_of
    return [
        Stray(key, name_of(key), len(levels), level in levels) for key, levels in evaluation.uncounted.items()
    ]


@lru_cache(maxsize=4096)
def _row(option: Option, gain: str, best: str, warning: str) -> str:
    """A click leaves most rows as they were, and drawing them is most of its cost."""
    standing = option.standing
    newest = "free" if option.free else "new"
    context = {
        "option": option,
        "standing": standing,
        "mastery": standing.mastery,
        "gain": gain,
        "best": best,
        "warning": warning,
        "pips": pips(standing, newest if option.taken else ""),
    }
    return render_to_string("mastery/builder/row.html", context)


def pips(standing: Standing, newest: str = "") -> SafeString:
    """A pip for each point, grouped by rank so that the rising cost is seen."""

    def pip(number: int) -> str:
        looks = ["on" if number <= standing.points else "", "past" if number > standing.cap else ""]
        look = " ".join(filter(None, [*looks, newest if number == standing.points else ""]))
        return f'<i class="{look}"></i>' if look else "<i></i>"

    groups = (range(rank.points + 1, rank.next.points + 1) for rank in RANKS if rank.next)
    inner = "".join(f"<span>{''.join(map(pip, group))}</span>" for group in groups)
    label = f"{count(standing.points, 'point')} of at most {standing.cap}"
    return mark_safe(f'<span class="pips" role="img" aria-label="{label}">{inner}</span>')


def opening_level(evaluation: Evaluation) -> int:
    """Today's level, unless the character is still being built up to it."""
    choices = evaluation.choices
    last_filled = max((level for level in choices.by_level if level <= choices.level), default=0)
    return min(choices.level, last_filled + 1)
