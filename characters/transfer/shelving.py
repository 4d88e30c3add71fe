"""Importing creatures, encounters and saved homebrew, into a library or a campaign.

They are saved in batches where only the upload's stand-in owner has them, and handed over with the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from characters.accounts.models import User
from characters.core import library
from characters.core.db.batches import Steps
from characters.core.db.locks import lock
from characters.core.db.versions import bump_campaign
from characters.models import Campaign, Encounter, Group
from characters.transfer.shelf_keys import Prepared
from rules.problem import Refused

_Shelf = tuple[User | Campaign, type[library.Row], str]  # A place, a sort of row and a game.


def _now_on(shelf: _Shelf) -> list[tuple[str, str, str]]:
    place, model, game = shelf
    return list(library.rows_in(place, model).filter(game=game).values_list("slug", "source_id", "name"))


def _marks(rows: Sequence[tuple[str, str, str]]) -> Counter[tuple[str, str]]:
    """What a file's entry may know each row by: either of its ids, or its name."""
    return Counter(
        mark for slug, source_id, name in rows for mark in (("id", slug), ("id", source_id), ("name", name))
    )


@dataclass
class Shelving:
    user: User
    stand_in: User
    request_key: str
    copies: bool  # Whether what is already here comes in again.
    skipped: list[str]
    arrived: dict[User | Campaign, Counter[type[library.Row]]]
    # For each shelf that was there before: what was on it, and the rows that wait to go there.
    found: dict[_Shelf, list[tuple[str, str, str]]] = field(default_factory=dict)
    waiting: dict[_Shelf, list[library.Row]] = field(default_factory=lambda: defaultdict(list))
    encounters: dict[tuple[User | Campaign, str], Encounter] = field(default_factory=dict)  # By their ids.

    def is_repeat(self) -> bool:
        return bool(self.request_key) and any(
            library.rows_in(self.user, model).filter(request_id=self.request_key).exists()
            for model in library.NOUNS
        )

    def staging(self, place: User | Campaign, given: Sequence[Prepared], *, is_new: bool = False) -> Steps:
        """A new campaign is still the stand-in's, so its rows go straight into it."""
        shelves: dict[_Shelf, list[Prepared]] = defaultdict(list)
        for each in given:
            shelves[place, each.model, each.game].append(each)
        missing = {shelf: self._missing(shelf, entries) for shelf, entries in shelves.items()}
        for shelf, entries in missing.items():
            library.check_room(*shelf, len(self.waiting[shelf]) + len(entries))
        for shelf, entries in missing.items():
            for each in entries:
                row = self._save(each, {"campaign": place} if is_new else {"owner": self.stand_in})
                if isinstance(row, Encounter):
                    Group.objects.bulk_create(Group(encounter=row, **group) for group in each.groups)
                    self.encounters[place, each.id] = row
                if not is_new:
                    self.waiting[shelf].append(row)
                self.arrived.setdefault(place, Counter())[each.model] += 1
                yield

    def _missing(self, shelf: _Shelf, entries: Sequence[Prepared]) -> list[Prepared]:
        """Each row here stands for at most one entry of a zip: by its id, or by its name if it has none."""
        if self.copies:
            return list(entries)
        now = _now_on(shelf)
        self.found.setdefault(shelf, now)
        here = _marks([*now, *((row.slug, row.source_id, row.name) for row in self.waiting[shelf])])
        missing = []
        for each in entries:
            mark = ("id", each.id) if each.id else ("name", each.name)
            if here[mark]:
                here[mark] -= 1
                self.skipped.append(each.name)
            else:
                missing.append(each)
        return missing

    def _save(self, given: Prepared, place: dict[str, object]) -> library.Row:
        return given.model.objects.create(
            game=given.game,
            name=given.name,
            source_id="" if self.copies else given.id,
            request_id=self.request_key,
            **given.fields | place,
        )

    def hand_over(self) -> None:
        """Call it in the transaction that hands over the rest of the upload."""
        lock(User.objects.filter(pk=self.user.pk))
        for shelf, rows in self.waiting.items():
            if not rows:
                continue
            place, model, _ = shelf
            if shelf in self.found and set(_now_on(shelf)) - set(self.found[shelf]):
                raise Refused("Your library or campaign changed during this upload. Upload it again.")
            library.check_room(*shelf, len(rows))
            staged = library.rows_in(self.stand_in, model).filter(pk__in=[row.pk for row in rows])
            if isinstance(place, User):
                staged.update(owner=place)
            elif place.members.filter(user=self.user, is_gm=True).exists():
                staged.update(owner=None, campaign=place)
                bump_campaign(place.pk, secret=True)
            else:
                raise Refused(f"You are no longer a GM of {place.name}.")
