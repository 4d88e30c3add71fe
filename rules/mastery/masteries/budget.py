"""What each pool gains, pays and carries, level by level."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.mastery.choices import Choices
from rules.mastery.rulebook import Mastery, Pool, Rulebook


class Account(NamedTuple):
    """One pool at one level. Made by `settle`."""

    available: int  # the level's grant, and what was carried in
    carried: int
    styles: int  # points in combat styles
    others: int  # points in all else that the pool pays for
    free_styles: bool
    free: int
    cost: int
    left: int

    @property
    def grant(self) -> int:
        return self.available - self.carried

    @property
    def over_budget(self) -> bool:
        return self.cost > self.available

    @property
    def free_styles_left(self) -> int:
        return self.others - self.free if self.free_styles else 0

    @property
    def free_types_left(self) -> int:
        """The order of clicks never matters, so a style that was paid for lets a weapon type join it."""
        return self.styles - self.free if self.free_styles else 0

    def is_free(self, mastery: Mastery) -> bool:
        return (self.free_styles_left if mastery.is_style else self.free_types_left) > 0

    def affords(self, mastery: Mastery) -> bool:
        return self.left > 0 or self.is_free(mastery)

    def with_points(self, styles: int, others: int) -> "Account":
        return settle(self.grant, self.carried, self.styles + styles, self.others + others, self.free_styles)

    def with_point(self, mastery: Mastery) -> "Account":
        return self.with_points(1, 0) if mastery.is_style else self.with_points(0, 1)


def settle(grant: int, carried: int, styles: int, others: int, free_styles: bool) -> Account:
    """Free combat style: each weapon type point pays for one style point as well."""
    free = min(styles, others) if free_styles else 0
    available = grant + carried
    cost = styles + others - free
    return Account(available, carried, styles, others, free_styles, free, cost, max(0, available - cost))


def carries_on(rulebook: Rulebook, level: int) -> bool:
    """Starting points never carry. Later ones do, unless a house rule says otherwise."""
    return level > 1 and rulebook.house_rules.banking


def keep_accounts(
    rulebook: Rulebook, choices: Choices, counted: Mapping[str, Sequence[int]], last_level: int
) -> dict[Pool, dict[int, Account]]:
    """`counted` has, for each mastery open to the character, the levels of its points."""
    character_class = rulebook.classes[choices.class_key]
    accounts: dict[Pool, dict[int, Account]] = {}
    for pool in Pool:
        progression = rulebook.progression(character_class, pool)
        grants = list(progression.grants) if progression else [0] * (last_level + 1)
        for adjustment in choices.adjustments:
            if adjustment.pool == pool:
                grants[adjustment.level] += adjustment.points

        styles = [0] * (last_level + 1)
        others = [0] * (last_level + 1)
        for key, levels in counted.items():
            mastery = rulebook.masteries[key]
            if mastery.pool == pool:
                tally = styles if mastery.is_style else others
                for level in levels:
                    tally[level] += 1

        free_styles = pool == Pool.WEAPON and character_class.free_styles
        accounts[pool] = by_level = {}
        carried = 0
        for level in range(1, last_level + 1):
            account = settle(grants[level], carried, styles[level], others[level], free_styles and level > 1)
            by_level[level] = account
            # An overspent level carries no debt, so one mistake is reported once.
            carried = account.left if carries_on(rulebook, level) else 0
    return accounts
