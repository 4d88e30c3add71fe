"""Working on several of a campaign's characters at once."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from django.db import transaction
from django.db.models import QuerySet

from characters.core import access, limits
from characters.core.choices.state import AnyState, load_all, load_each
from characters.core.db.batches import PAUSE_SECONDS
from characters.core.db.locks import lock_party
from characters.models import Character, Membership
from rules.problem import Refused

T = TypeVar("T")
_one_at_a_time = threading.RLock()


@contextmanager
def party_transaction() -> Iterator[None]:
    """A transaction that may change a whole party. It also works as a decorator.

    SQLite gives its write lock to whoever asks at the right moment. So these run one at a time in each
    process, with a pause between two, or a row of them would keep another user's click waiting for all.
    """
    if not _one_at_a_time.acquire(blocking=False):
        _one_at_a_time.acquire()
        time.sleep(PAUSE_SECONDS)
    try:
        with transaction.atomic():
            yield
    finally:
        _one_at_a_time.release()


def locked_states(gm: Membership, characters: QuerySet[Character]) -> list[AnyState]:
    """Locks the campaign and its characters until this transaction ends, and then loads these ones."""
    lock_party(gm.campaign_id)
    wanted = set(characters.values_list("pk", flat=True))
    if len(wanted) > limits.IN_PLAY:
        raise Refused(f"At most {limits.IN_PLAY} characters can be changed at once. Retire some first.")
    # Namesakes are told apart among the whole roster, so that their labels are those on the page.
    return load_all(each for each in access.labelled(gm, access.roster(gm)) if each.pk in wanted)


class Survey(Generic[T]):
    """Works something out for each character and, when asked again, only for those that have changed.

    A slow check runs once with no lock, and is then quick to repeat under the lock.
    """

    def __init__(self) -> None:
        self.known: dict[tuple[int, int], T] = {}

    def _unknown(self, characters: Iterable[Character]) -> list[Character]:
        return [each for each in characters if (each.pk, each.version) not in self.known]

    def of(self, characters: Sequence[Character], work: Callable[[AnyState], T]) -> dict[Character, T]:
        for state in load_each(self._unknown(characters)):
            self.known[state.character.pk, state.character.version] = work(state)
        erased = self._unknown(characters)
        return {each: self.known[each.pk, each.version] for each in characters if each not in erased}
