"""What a GM can give in a game that uses the tracker: an item of gear."""

from typing import Any

from characters.core import limits
from characters.core.games.giving import GiftForm, Giving, PlayGift
from characters.core.games.values import PlayChange
from characters.core.playing import tracker
from characters.models import Character, Stash
from characters.web.fields import OneLine


class GearForm(GiftForm):
    item = OneLine(max_length=limits.PLAY_NAME_LENGTH, required=False, label="An item for each one’s gear")
    note = OneLine(max_length=limits.REASON_LENGTH, required=False, label="A note on it")

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("note") and self.cleaned_data.get("item") == "":
            self.add_error("item", "Name the item that the note is for.")
        return self.cleaned_data

    def for_each(self) -> PlayGift | None:
        name, note = self.cleaned_data["item"], self.cleaned_data["note"]

        def give(_: object, to: Character | Stash) -> PlayChange:
            return tracker.add_item(tracker.from_json(to.play), name, note)

        return PlayGift(name, give) if name else None


GIVING = Giving(form=GearForm)
