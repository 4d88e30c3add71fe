"""Where a GM's creatures and encounters are kept: in a campaign, or in their own library."""

from dataclasses import dataclass
from typing import TypeVar

from django.db.models import QuerySet

from characters.accounts.models import User
from characters.accounts.rate_limits import OverLimit
from characters.core import limits
from characters.core.db.locks import Gone, lock, lock_campaign
from characters.core.db.versions import bump_campaign
from characters.core.games.values import Json
from characters.models import Creature, Encounter, Membership

S = TypeVar("S", Creature, Encounter)


@dataclass(frozen=True)
class Shelf:
    """`access.shelf` makes one, for a user who may see and change all that is on it."""

    user: User
    game: str
    gm: Membership | None = None  # It is None for the library.

    @property
    def fields(self) -> Json:
        """What puts a row on this shelf."""
        return {"game": self.game} | ({"campaign": self.gm.campaign} if self.gm else {"owner": self.user})

    @property
    def library(self) -> "Shelf":
        return Shelf(self.user, self.game)

    @property
    def name(self) -> str:
        return "this campaign" if self.gm else "your library"

    def direction(self, model: type[S], slug: str) -> tuple["Shelf", "Shelf"]:
        """Of this campaign and the library, the one that has the row, and then the other."""
        is_here = self.rows(model).filter(slug=slug).exists()
        return (self, self.library) if is_here else (self.library, self)

    def rows(self, model: type[S]) -> QuerySet[S]:
        return model.objects.filter(**self.fields).order_by("name", "pk")

    def one(self, model: type[S], slug: str) -> S:
        if found := self.rows(model).filter(slug=slug).first():
            return found
        raise Gone(f"That {model.__name__.lower()} has been removed.")

    def begin_change(self) -> None:
        """Locks the shelf until this transaction ends, and has the GMs' open pages redraw afterwards."""
        if self.gm:
            lock_campaign(pk=self.gm.campaign_id)
        else:
            lock(User.objects.filter(pk=self.user.pk))
        self.announce_change()

    def announce_change(self) -> None:
        if self.gm:
            bump_campaign(self.gm.campaign_id, secret=True)

    def check_room(self, model: type[S], more: int = 1) -> None:
        if self.rows(model).count() + more > limits.ON_A_SHELF:
            place, things = "campaign" if self.gm else "library", f"{model.__name__.lower()}s"
            raise OverLimit(f"A {place} can have at most {limits.ON_A_SHELF} {things}. Remove some first.")
