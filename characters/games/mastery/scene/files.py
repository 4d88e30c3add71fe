"""A fight in a campaign's zip: its round, and the attacks that wait."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter, ValidationError

from characters.core import limits
from characters.core.games.values import Json
from characters.games.mastery.scene.attack import Attack, Part
from characters.games.mastery.scene.forms import MOST_PARTS
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.creatures.creature import HIT_TYPES, PHASES
from rules.mastery.dice.roll import LARGEST_NUMBER
from rules.mastery.fight.order import Round, Turn
from rules.mastery.play.catalog import CONDITIONS, WARD_TYPES
from rules.mastery.play.fights import LAST_ROUND
from rules.problem import Refused

_LONGEST_TEXT = 4000
_MOST_VALUES = 100_000


@dataclass(frozen=True)
class _Waiting:
    attack: Attack
    round: int = 0
    unseen: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Fight:
    play: Round = field(default_factory=Round)
    waiting: tuple[_Waiting, ...] = ()


_FIGHT = TypeAdapter(_Fight)


def _json(fight: _Fight) -> Json:
    data: Json = _FIGHT.dump_python(fight, mode="json", exclude_defaults=True)
    return data


def _values(data: object) -> Iterator[object]:
    if isinstance(data, dict | list):
        for each in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from _values(each)
    else:
        yield data


def _is_storable(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= _LONGEST_TEXT and not re.search("[\0\ud800-\udfff]", value)
    return not isinstance(value, int) or abs(value) <= LAST_ROUND


def _can_be_answered(attack: Attack, part: Part) -> bool:
    """A player is asked for a trial or a defense, and Startle is one trial."""
    if attack.startle_dc:
        return len(part.trials) == (0 if part.is_asked else 1)
    return not part.is_asked or bool(attack.magic.trials if attack.magic else part.blow)


def _is_sound(attack: Attack) -> bool:
    magic, parts = attack.magic, attack.parts
    types = {each.blow.type for each in parts if each.blow and not magic}
    numbers = [attack.ap, attack.magan, *(number for each in parts for number in each.ruled or ())]
    numbers += (number for each in parts if each.blow for number in (each.blow.total, each.blow.dice))
    if magic:
        numbers += (magic.tiers, magic.attrition, magic.ward_pool, magic.dc)
    return (
        0 < len({each.id for each in parts}) == len(parts) <= MOST_PARTS
        and all(each.id.isalnum() for each in parts)
        and min(numbers) >= 0
        and types <= {"", *HIT_TYPES}
        and attack.phase in ("", *PHASES)
        and 0 <= attack.startle_dc <= LARGEST_NUMBER
        and all(_can_be_answered(attack, each) for each in parts)
        and (
            magic is None
            or (
                set(magic.trials) <= set(ATTRIBUTES)
                and {magic.condition, magic.cures} <= {"", *CONDITIONS}
                and magic.ward in ("", *WARD_TYPES)
                and (magic.form in HIT_TYPES or not magic.attrition)
            )
        )
    )


def read(given: Json) -> Json:
    """Raises `Refused`."""
    try:
        fight = _FIGHT.validate_python(given)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refused(f"Its “{'.'.join(map(str, first['loc']))[:80]}” is wrong. {first['msg']}.") from error
    data, now = _json(fight), fight.play
    values = list(_values(data))
    if len(values) > _MOST_VALUES or len(fight.waiting) > limits.WAITING_ATTACKS:
        raise Refused("It is too large.")
    if not all(map(_is_storable, values)):
        raise Refused(f"It has a number above {LAST_ROUND:,}, or a text that cannot be stored.")
    counts = [now.number, now.die, *now.spent.values(), *(each.round for each in fight.waiting)]
    if min(counts) < 0 or now.die > 6:
        raise Refused("A round, a count of AP or the d6 is out of range.")
    if not {*now.phases.values(), *(each.phase for each in (*now.line, *now.done))} <= set(PHASES):
        raise Refused("A phase must be Fast, Moderate or Slow.")
    if not all(_is_sound(each.attack) for each in fight.waiting):
        raise Refused("One of its waiting attacks is damaged.")
    return data


def renamed(stored: Json, ids: Mapping[str, str]) -> Json:
    """The same fight, with other ids for its characters and creatures."""
    fight = _FIGHT.validate_python(stored)

    def new(old: str) -> str:
        """A companion's id, and that of one of several turns, begins with its owner's."""
        who, at, phase = old.partition("@")
        owner, dash, companion = (who, "", "") if who in ids else who.rpartition("-")
        return f"{ids[owner]}{dash}{companion}{at}{phase}" if owner in ids else old

    def turns(old: tuple[Turn, ...]) -> tuple[Turn, ...]:
        return tuple(replace(each, id=new(each.id)) for each in old)

    def waiting(old: _Waiting) -> _Waiting:
        parts = tuple(replace(each, target=new(each.target)) for each in old.attack.parts)
        attack = replace(old.attack, attacker=new(old.attack.attacker), parts=parts)
        return _Waiting(attack, old.round, tuple(map(new, old.unseen)))

    old = fight.play
    now = Round(
        old.number,
        old.die,
        turns(old.line),
        turns(old.done),
        {new(key): each for key, each in old.spent.items()},
        {new(key): each for key, each in old.extra_attacks.items()},
        {new(key): each for key, each in old.attacks.items()},
        {new(key): each for key, each in old.using.items()},
        {new(key): each for key, each in old.phases.items()},
        tuple(map(new, old.absent)),
        old.gm_rolls,
    )
    return _json(_Fight(now, tuple(map(waiting, fight.waiting))))
