"""What a GM gives in play: experience, a rest, coins and items."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms

from characters.core import access, limits
from characters.core.choices.state import rules_of
from characters.core.games.giving import GiftForm, Giving, PlayGift, Stashing
from characters.core.games.values import Json, PlayChange
from characters.games.mastery.creatures import storage
from characters.games.mastery.items.forms import ItemForm
from characters.games.mastery.items.library import library_items
from characters.games.mastery.pack import stash_keys
from characters.games.mastery.pack.forms import Amount, count_field
from characters.games.mastery.pack.layout import stash_shown
from characters.games.mastery.pack.operations import gaining, ware_described, with_ware
from characters.games.mastery.pack.owned import changed, stash_changed, stash_from
from characters.games.mastery.play import keeping, operations
from characters.games.mastery.play.party_rest import sleepers
from characters.games.mastery.play.storage import from_json
from characters.models import Character, FightEntry, Membership, Stash
from characters.web.fields import Checkboxes, OneLine, WholeNumber
from characters.web.play_forms import dice_for
from rules.mastery.creatures import encounters
from rules.mastery.equipment.kit import Entry
from rules.mastery.evaluation import Evaluation
from rules.mastery.play.catalog import RESTS
from rules.mastery.trade import holdings, money, shop
from rules.matching import words_in
from rules.problem import Refused
from rules.words import did_you_mean, listed, matching, quoted

_ROWS = 4  # Of things from the shop.
_MOST_SAVED = 20  # The party is locked while each of them is added to each character.


class _WareName(OneLine):
    """A name from the shop, or words that find only one thing there."""

    def clean(self, value: Any) -> shop.Ware | None:
        if not (typed := super().clean(value)):
            return None
        name = matching(typed, shop.wares())
        found = [shop.wares()[name]] if name else shop.found(typed)
        found = [each for each in found if set(words_in(typed)) <= set(words_in(each.name))] or found
        if len(found) == 1:
            return found[0]
        hint = f" Did you mean {listed([each.name for each in found[:3]], 'or')}?" if found else ""
        hint = hint or did_you_mean(typed, shop.wares()) or " Make it up below."
        raise forms.ValidationError(f"The shop has nothing called {quoted(typed)}.{hint}")


def _has_fought_since_experience(gm: Membership) -> bool:
    """Creatures can stay on the Table after their experience was given, and must not count twice."""
    fought = FightEntry.objects.filter(fight=gm.campaign_id, status=FightEntry.Status.DONE)
    if (last := fought.order_by("made").last()) is None:
        return False
    return not access.play_steps(gm).filter(undone=False, made__gt=last.made, changes__has_key="xp").exists()


class MasteryGiftForm(GiftForm):
    template_name = "mastery/pack/gift.html"

    xp = WholeNumber(0, limits.PLAY_COUNT, label="Experience for each")
    rest = forms.ChoiceField(choices=[("", "Not now"), *((each, each) for each in RESTS)], required=False)
    is_safe = forms.BooleanField(label="The camp is safe, if it is a Wilderness Rest", required=False)
    into = forms.ChoiceField(
        label="Coins and items go to",
        choices=[("", "Each one who is ticked"), ("stash", "The party’s stash")],
        required=False,
    )
    coins = Amount(
        "Coins", required=False, help_text="Such as 120, or 3 gs 4 sp. A plain number is silver pennies."
    )

    def __init__(
        self, gm: Membership, data: Mapping[str, Any] | None, ends_the_session: bool, **options: Any
    ):
        super().__init__(gm, data, ends_the_session, **options)
        self.sleepers = sleepers(gm, self.data) if ends_the_session else []
        if ends_the_session:
            self._suggest_experience(gm)
        else:
            del self.fields["rest"], self.fields["is_safe"]
        for row in range(_ROWS):
            named = {"list": "wares", "autocomplete": "off", "aria-label": f"Item {row + 1} from the shop"}
            self.fields[f"ware_{row}"] = _WareName(
                max_length=limits.NAME_LENGTH,
                required=False,
                widget=forms.TextInput(named | {"placeholder": "Type a name…"}),
            )
            self.fields[f"count_{row}"] = count = count_field()
            count.widget.attrs |= {
                "aria-label": f"How many of item {row + 1}",
                "placeholder": "×1",
                "class": "number",
            }
        self.library = library_items(gm.user)
        self.fields["saved"] = forms.MultipleChoiceField(
            label="From your library",
            choices=[(slug, holdings.described(each)) for slug, each in self.library.items()],
            widget=Checkboxes,
            required=False,
            error_messages={"invalid_choice": "One of those has been removed from your library."},
        )
        self.made_up = ItemForm(data, rules_of(gm.campaign), is_optional=True, prefix="item")
        self.wares = shop.wares()

    def _suggest_experience(self, gm: Membership) -> None:
        """The party has not met a hidden creature, and nothing is kept of one that was removed."""
        if not _has_fought_since_experience(gm):
            return
        shown = access.foes(gm).filter(hidden=False)
        if worth := encounters.experience(storage.from_json(each.name, each.stats) for each in shown):
            field = self.fields["xp"]
            field.initial = worth
            field.help_text = f"The creatures shown on the Table are worth {worth} XP. Add earlier fights."

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"ware_{row}"], self[f"count_{row}"]) for row in range(_ROWS)]

    def clean(self) -> dict[str, Any]:
        asked = self.cleaned_data
        if len(asked.get("saved", ())) > _MOST_SAVED:
            self.add_error("saved", f"Tick at most {_MOST_SAVED} for one gift.")
        if not self.made_up.is_valid():
            self.add_error(None, "Fix the item that you are making up.")
        for row in range(_ROWS):
            if (ware := asked.get(f"ware_{row}")) and ware.animal and asked.get("into"):
                self.add_error(f"ware_{row}", "An animal needs an owner, so it cannot go in the stash.")
        try:
            self._check_real_dice()
        except Refused as refusal:
            self.add_error(None, str(refusal))
        return asked

    def _check_real_dice(self) -> None:
        """Tries each rest that has a typed total, so that a wrong one is found before anything is given."""
        for state, _, typed in self.sleepers:
            character = state.character
            if not any(typed):
                continue
            if not self.cleaned_data.get("rest"):
                raise Refused(f"{character.label} has a total of real dice, so choose the rest.")
            try:
                self._rested(state.evaluation, character.play, character.slug)
            except Refused as refusal:
                raise Refused(f"{character.label}: {refusal}") from None

    def _rested(self, evaluation: Evaluation, stored: Json, slug: str) -> PlayChange:
        asked, dice = self.cleaned_data, dice_for(self.data, slug)
        return operations.rest(evaluation, from_json(stored), asked["rest"], asked["is_safe"], dice)

    @cached_property
    def _bought(self) -> list[tuple[shop.Ware, int]]:
        rows = ((self.cleaned_data[f"ware_{row}"], self.cleaned_data[f"count_{row}"]) for row in range(_ROWS))
        return [(ware, count or 1) for ware, count in rows if ware]

    @cached_property
    def _entries(self) -> list[Entry]:
        saved = [self.library[slug] for slug in self.cleaned_data["saved"]]
        return [*saved, self.made_up.entry] if self.made_up.entry else saved

    @property
    def _coins(self) -> money.Coins:
        return self.cleaned_data["coins"] or {}

    @property
    def _goods(self) -> str:
        wares = (ware_described(*each) for each in self._bought)
        return listed(
            filter(None, [money.in_short(self._coins), *wares, *map(holdings.described, self._entries)])
        )

    def for_each(self) -> PlayGift | None:
        asked = self.cleaned_data
        goods = "" if asked["into"] else self._goods
        words = ", ".join(filter(None, [asked["xp"] and f"+{asked['xp']:,} XP", asked.get("rest"), goods]))

        def give(evaluation: Evaluation, to: Character | Stash) -> PlayChange:
            assert isinstance(to, Character)
            steps = [PlayChange(to.play)]
            if asked["xp"]:
                steps.append(keeping.change_xp(evaluation, from_json(to.play), "regain", asked["xp"]))
            if asked.get("rest"):
                steps.append(self._rested(evaluation, steps[-1].play, to.slug))
            dice = steps[-1].rolls
            if goods:
                steps.append(self._received(evaluation, steps[-1].play))
            return steps[-1]._replace(summary=" ".join(each.summary for each in steps[1:]), rolls=dice)

        return PlayGift(words, give) if words else None

    def _received(self, evaluation: Evaluation, stored: Json) -> PlayChange:
        kit, play = evaluation.choices.kit, gaining(from_json(stored), self._coins)
        for ware, lots in self._bought:
            kit, play = with_ware(evaluation, kit, play, ware, lots)
        for entry in self._entries:
            kit, play = holdings.receiving(evaluation, kit, play, entry)
        return changed(kit, play, f"Got {self._goods}")

    def for_the_stash(self) -> PlayGift | None:
        def give(_: None, to: Character | Stash) -> PlayChange:
            kit, play = stash_from(to.play)
            bought = (shop.entries_of(ware.listed, lots) for ware, lots in self._bought if ware.listed)
            for entry in (*(entry for each in bought for entry in each), *self._entries):
                kit = holdings.stored(kit, entry)
            return stash_changed(kit, gaining(play, self._coins), f"Got {self._goods}")

        return PlayGift(self._goods, give) if self.cleaned_data["into"] and self._goods else None


GIVING = Giving(
    form=MasteryGiftForm, stash=Stashing(shown=stash_shown, write=stash_keys.write, read=stash_keys.read)
)
