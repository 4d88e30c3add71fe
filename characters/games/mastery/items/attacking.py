"""What items add to an attack that is rolled from a character's own sheet."""

from collections.abc import Sequence
from random import Random

from characters.core.games.values import Json, PlayChange
from characters.games.mastery.pack.owned import owned_json
from characters.games.mastery.rolling.results import action_result
from rules.mastery.actions import Action
from rules.mastery.combat.strikes import extra_action
from rules.mastery.dice.roll import RollKind
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.items import ammunition


def extra_rolls(evaluation: Evaluation, actions: Sequence[Action], random: Random) -> list[tuple[str, Json]]:
    """The sheet does not know the target, so it rolls each extra die and says when that counts."""
    rolled = []
    for number, hit in enumerate(each for action in actions for each in action.extra_hits):
        result = action_result(evaluation, extra_action(evaluation, number, hit), random)
        where = ", straight to health" if hit.skips_armor else ""
        meaning = f"{result['total']} {hit.damage_type} damage more{where}, if the attack does damage"
        rolled.append(
            (f"{hit.source}: extra {hit.damage_type}", result | {"meaning": meaning, "is_extra": True})
        )
    return rolled


def _weapon_of(kit: Kit, action: Action) -> Weapon | None:
    """The id of an attack, and of a maneuver, ends in its weapon's."""
    if action.roll.kind != RollKind.ATTACK:
        return None
    weapon_id = action.id.split(":", 2 if action.id.startswith("maneuver:") else 1)[-1]
    return kit.weapon(weapon_id)


def with_the_shot(kit: Kit, action: Action, change: PlayChange) -> PlayChange:
    """A launcher's attack uses one of its ammunition, in the same step as any other cost."""
    weapon = _weapon_of(kit, action)
    if weapon is None:
        return change
    shot = ammunition.loaded(kit, weapon)
    after, warning = ammunition.shot(kit, weapon)
    summary, news = [change.summary], [change.news or change.summary]
    if shot:
        left = ammunition.left_of(after, shot)
        summary.append(f"Shot one {shot.called}: {left:,} left.")
        change = change._replace(owned=owned_json(after))
    news.append(warning or (summary[-1] if shot else ""))
    return change._replace(summary=" ".join(filter(None, summary)), news=" ".join(filter(None, news)))
