"""Doing something for each of a campaign's characters, however many it has."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from characters.core import sql
from characters.core.locks import lock_party
from characters.core.state import AnyState, load, load_each, version_of
from characters.core.turns import Steps, in_turns
from characters.models import Character, Membership

T = TypeVar("T")


def as_they_are(gm: Membership, characters: Iterable[Character]) -> Iterator[AnyState]:
    """Each is read again when its turn comes, and passed over if it has left the campaign."""
    for earlier in characters:
        for now in sql.characters([earlier.pk]):
            if now.seat and now.seat.campaign_id == gm.campaign_id and not now.deleted:
                now.label = earlier.label
                yield load(now)


def with_the_party_locked(gm: Membership, steps: Steps) -> None:
    in_turns(steps, partial(lock_party, gm.campaign_id))


def for_each(gm: Membership, characters: Iterable[Character], change: Callable[[AnyState], T]) -> list[T]:
    """Changes them in turns. `change` must do no harm when a request that was cut short comes again."""
    results = []

    def steps() -> Steps:
        for state in as_they_are(gm, characters):
            results.append(change(state))
            yield

    with_the_party_locked(gm, steps())
    return results


class Survey(Generic[T]):
    """Works something out for each character and, when asked again, only for those that have changed."""

    def __init__(self) -> None:
        self.known: dict[object, T] = {}

    @staticmethod
    def _key(character: Character) -> object:
        return character.pk, character.label, character.changed, version_of(character)

    def of(self, characters: Sequence[Character], work: Callable[[AnyState], T]) -> dict[Character, T]:
        keys = {each: self._key(each) for each in characters}
        for state in load_each(each for each in characters if keys[each] not in self.known):
            self.known[keys[state.character]] = work(state)
        return {each: self.known[key] for each, key in keys.items() if key in self.known}
