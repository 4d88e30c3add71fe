"""The form that makes or changes a magic or made-up item, and the rows of bonuses that it has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms

from characters.core import limits
from characters.games.mastery.pack.forms import Amount
from characters.web.fields import OneLine, WholeNumber
from rules.mastery.actions import has_a_trial
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.dice.chart import chart_entry
from rules.mastery.dice.roll import Modifier
from rules.mastery.equipment.catalog import ITEMS, WEAPONS
from rules.mastery.equipment.kit import Details, Entry, Item, Weapon
from rules.mastery.items.bonuses import ALL_TYPES, ItemBonus
from rules.mastery.items.checking import is_a_roll
from rules.mastery.items.scrolls import Scroll
from rules.mastery.rulebook import Rulebook
from rules.mastery.trade import money
from rules.mastery.trade.holdings import name_of
from rules.problem import Refused
from rules.words import matching, sentence, signed

SCROLL = "scroll"
_DIE = "die:"  # In a menu of targets, this and a type of damage stand for an extra die on the attack.
_BLANK_ROWS = 4
Menu = dict[str, dict[str, str]]  # The options by value, under their headings.


def targets(rulebook: Rulebook) -> Menu:
    trials = [*ATTRIBUTES, *(each.name for each in rulebook.masteries.values() if has_a_trial(each))]
    return {
        "Rolls and figures": {
            "attack": "Attack",
            "defense": "Defense",
            "dc": "DC of weapons and spells",
            "speed": "Speed",
            "health": "Maximum health",
            "magan": "Maximum magan",
        },
        "An extra die of damage": {f"{_DIE}{each}": f"Extra {each} damage" for each in ALL_TYPES},
        "Resistance": {"resistance": "Resistance to all weapons"}
        | {f"resistance:{each}": f"Resistance to {each}" for each in ALL_TYPES},
        "Trials": {f"trial:{each}": f"{each} trials" for each in trials},
    }


def typed_bonus(target: str, text: str, most: int = limits.ITEM_BONUS) -> ItemBonus:
    """From a menu's target and what was typed beside it. Raises `ValidationError`."""
    if target.startswith(_DIE):
        try:
            return ItemBonus("attack", die=str(chart_entry(text.lstrip("+"))), type=target.removeprefix(_DIE))
        except Refused as refusal:
            raise forms.ValidationError(f"Extra damage is a die, such as d4. {refusal}") from refusal
    if modifier := matching(text, Modifier):
        if not is_a_roll(target):
            raise forms.ValidationError(
                f"{sentence(modifier)} changes dice, so it goes on an attack, a defense or a trial."
            )
        return ItemBonus(target, modifier=str(modifier))
    if "d" in text.lower() and text[-1].isdigit():
        raise forms.ValidationError("For a die, choose extra damage of some type in the menu.")
    return ItemBonus(target, WholeNumber(-most, most, required=True).clean(text))


def _as_typed(bonus: ItemBonus) -> tuple[str, str]:
    if bonus.die:
        return _DIE + bonus.type, chart_entry(bonus.die).short
    return bonus.on, bonus.modifier.title() or signed(bonus.add)


def _grouped(first: str, menu: Menu) -> list[tuple[str, Any]]:
    return [("", first), *((heading, list(options.items())) for heading, options in menu.items())]


class BonusesForm(forms.Form):
    """It has a row for each bonus and a few blank ones. Its `cleaned_data["bonuses"]` are those filled in."""

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        rulebook: Rulebook,
        bonuses: Sequence[ItemBonus] = (),
        **options: Any,
    ) -> None:
        super().__init__(data, **options)
        menu = targets(rulebook)
        typed = [_as_typed(each) for each in bonuses]
        known = {value for group in menu.values() for value in group}
        menu["Trials"] |= {on: f"{on.removeprefix('trial:')} trials" for on, _ in typed if on not in known}
        sent = sum(self.add_prefix(f"on_{row}") in self.data for row in range(limits.BONUSES_ON_AN_ITEM))
        self.row_count = min(max(len(typed) + _BLANK_ROWS, sent), limits.BONUSES_ON_AN_ITEM)
        for row in range(self.row_count):
            on, by = typed[row] if row < len(typed) else ("", "")
            self.fields[f"on_{row}"] = forms.ChoiceField(
                choices=_grouped("Add a bonus…", menu),
                required=False,
                initial=on,
                widget=forms.Select({"aria-label": f"Bonus {row + 1} is on"}),
            )
            attributes = {
                "aria-label": f"Bonus {row + 1} adds",
                "list": "bonus-amounts",
                "autocomplete": "off",
            }
            self.fields[f"by_{row}"] = OneLine(
                max_length=20,
                required=False,
                initial=by,
                widget=forms.TextInput(attributes | {"placeholder": "+2"}),
            )

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"on_{row}"], self[f"by_{row}"]) for row in range(self.row_count)]

    def clean(self) -> dict[str, Any]:
        """A row whose menu is set back to its first option is removed."""
        bonuses = []
        for row in range(self.row_count):
            on, by = self.cleaned_data.get(f"on_{row}"), self.cleaned_data.get(f"by_{row}")
            if on and by is not None:
                try:
                    bonuses.append(typed_bonus(on, by))
                except forms.ValidationError as error:
                    self.add_error(f"by_{row}", error)
        return self.cleaned_data | {"bonuses": tuple(bonuses)}


def _kinds() -> Menu:
    menu: Menu = {"Magic": {SCROLL: "A scroll"}}
    for each in sorted([*WEAPONS.values(), *ITEMS.values()], key=lambda each: each.name):
        menu.setdefault(each.group, {})[each.name] = each.name
    first = ("Magic", "Weapon", "Armor", "Shield", "Ammunition")
    return {name: menu[name] for name in (*first, *menu)}


def _name_to_edit(entry: Entry) -> str:
    if isinstance(entry, Item) and entry.scroll:
        return entry.scroll.spell
    return entry.details.label or (entry.name if isinstance(entry, Item) and not entry.listed else "")


def _initial(entry: Entry) -> dict[str, Any]:
    value = entry.details.value
    initial = {
        "name": _name_to_edit(entry),
        "line": entry.details.line,
        "value": "" if value is None else money.in_pennies(value),
        "enc": entry.enc,
    }
    if isinstance(entry, Item) and (scroll := entry.scroll):
        dice = " + ".join(chart_entry(each).short for each in scroll.dice)
        initial |= {"magan": scroll.magan, "dc": scroll.dc or None, "dice": dice, "heals": scroll.heals}
    return initial


class ItemForm(BonusesForm):
    """Draw it with "mastery/items/fields.html". With `is_optional`, a form that is left blank is valid."""

    kind = forms.ChoiceField(
        label="What is it?", choices=_grouped("Something of your own", _kinds()), required=False
    )
    name = OneLine(max_length=limits.NAME_LENGTH, required=False)
    line = OneLine(label="What it does", max_length=limits.REASON_LENGTH, required=False)
    magan = WholeNumber(1, limits.SCROLL_NUMBER, label="The spell’s magan")
    dc = WholeNumber(1, limits.SCROLL_NUMBER, label="Its DC")
    dice = OneLine(
        label="Its dice", max_length=40, required=False, help_text="The writer’s, such as d6 + d8."
    )
    heals = forms.BooleanField(label="The dice heal", required=False)
    value = Amount("Value each", can_be_nothing=True, required=False, help_text="As 120, or 3 gs.")
    enc = WholeNumber(0, limits.ITEM_LOAD, label="Load")
    count = WholeNumber(1, limits.ITEM_COUNT, label="How many")

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        rulebook: Rulebook,
        edited: Entry | None = None,
        *,
        is_optional: bool = False,
        is_worn: bool = False,
        **options: Any,
    ) -> None:
        bonuses = edited.details.bonuses if edited else ()
        super().__init__(data, rulebook, bonuses, initial=_initial(edited) if edited else {}, **options)
        self.edited, self.is_optional = edited, is_optional
        self.title = f"Change {name_of(edited)}" if edited else "A magic or made-up item"
        self.fields["enc"].disabled = is_worn  # What is worn always has its listed load.
        if edited:
            del self.fields["kind"], self.fields["count"]
            if not (isinstance(edited, Item) and edited.scroll):
                for name in ("magan", "dc", "dice", "heals"):
                    del self.fields[name]

    @property
    def is_a_scroll(self) -> bool:
        return "dice" in self.fields if self.edited else self["kind"].value() == SCROLL

    def clean_dice(self) -> tuple[str, ...]:
        texts = self.cleaned_data["dice"].replace("+", " ").split() if self.is_a_scroll else []
        if len(texts) > limits.SCROLL_POOLS:
            raise forms.ValidationError(f"A scroll has at most {limits.SCROLL_POOLS} pools of dice.")
        try:
            return tuple(str(chart_entry(each)) for each in texts)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def clean_value(self) -> int | None:
        coins = self.cleaned_data["value"]
        if coins and money.worth(coins) > limits.ITEM_VALUE:
            raise forms.ValidationError(f"An item is worth at most {money.in_pennies(limits.ITEM_VALUE)}.")
        return None if coins is None else money.worth(coins)

    def clean(self) -> dict[str, Any]:
        asked = super().clean()
        is_listed = isinstance(self.edited, Weapon) or bool(
            self.edited.listed if self.edited else asked.get("kind")
        )
        is_blank = self.is_optional and not self.has_changed()
        if asked.get("name") == "" and not is_blank:
            if self.is_a_scroll:
                self.add_error("name", "Type the name of the scroll’s spell.")
            elif not is_listed:
                self.add_error("name", "Give it a name, or choose what it is from the list.")
        return asked

    def _start(self) -> Entry:
        """A name that is on the game's lists means that thing."""
        asked = self.cleaned_data
        name = asked["kind"] or matching(asked["name"], [*WEAPONS, *ITEMS]) or asked["name"]
        if listed := WEAPONS.get(name):
            return Weapon(listed.type, listed.grips[0], name=name, count=asked["count"] or 1)
        return Item(name, asked["count"] or 1)

    @cached_property
    def entry(self) -> Entry | None:
        """It is None for a form that has a mistake, or that is left blank."""
        if not self.is_valid() or (self.is_optional and not self.has_changed()):
            return None
        asked = self.cleaned_data
        name, entry = asked["name"], self.edited or self._start()
        details = Details(
            "" if matching(name, [entry.name]) else name, asked["line"], asked["bonuses"], asked["value"]
        )
        if isinstance(entry, Weapon):
            return replace(entry, details=details, enc=asked["enc"])
        if self.is_a_scroll:
            scroll = Scroll(name, asked["magan"] or 1, asked["dc"] or 0, asked["dice"], asked["heals"])
            entry, name = replace(entry, scroll=scroll), f"Scroll of {name}"[: limits.NAME_LENGTH]
        elif entry.listed:
            return replace(entry, details=details, enc=asked["enc"])
        if matching(name, ITEMS):  # A made-up item that took a listed name would become that item.
            return replace(entry, details=details, enc=asked["enc"] or 0)
        return replace(entry, name=name, details=replace(details, label=""), enc=asked["enc"] or 0)
