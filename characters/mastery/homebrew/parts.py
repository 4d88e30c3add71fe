"""The three parts of a rulebook that a GM can change, and what it means to remove an entry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from characters.mastery.homebrew.forms import ClassForm, EntryForm, MasteryForm, ProgressionForm
from characters.models import Snapshot
from characters.state import AnyState
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.homebrew import Entry
from rules.mastery.rulebook import Pool, Rulebook


class Listed(NamedTuple):
    entry: Entry
    mark: str  # "Homebrew", "Changed" or nothing.


@dataclass(frozen=True)
class Part:
    name: str
    noun: str
    form: type[EntryForm]
    is_in_use: Callable[[Rulebook, Sequence[AnyState], str], bool]

    def entries(self, rulebook: Rulebook) -> Mapping[str, Entry]:
        entries: Mapping[str, Entry] = getattr(rulebook, self.name)
        return entries

    def official(self, key: str) -> Entry | None:
        return self.entries(bundled_rulebook()).get(key)

    def mark(self, entry: Entry) -> str:
        official = self.official(entry.key)
        if official is None:
            return "Homebrew"
        return "" if replace(entry, archived=False) == official else "Changed"

    def listing(self, rulebook: Rulebook) -> list[Listed]:
        return [Listed(entry, self.mark(entry)) for entry in self.entries(rulebook).values()]

    def setting(self, rulebook: Rulebook, key: str, entry: Entry | None) -> Rulebook:
        """The rulebook with that entry replaced or, for None, gone."""
        entries = {**self.entries(rulebook), key: entry}
        return replace(rulebook, **{self.name: {each: entries[each] for each in entries if entries[each]}})  # type: ignore[arg-type]

    def can_be_deleted(self, rulebook: Rulebook, party: Sequence[AnyState], key: str) -> bool:
        return self.official(key) is None and not self.is_in_use(rulebook, party, key)


def _mastery_in_use(rulebook: Rulebook, party: Sequence[AnyState], key: str) -> bool:
    classes = rulebook.classes.values()
    listed = any(key in each.granted_skills + each.barred_skills + each.entropic_forms for each in classes)
    return listed or any(key in state.choices.masteries_named for state in party)


def _progression_in_use(rulebook: Rulebook, party: Sequence[AnyState], key: str) -> bool:
    return any(
        getattr(each, f"{pool}_progression") == key for each in rulebook.classes.values() for pool in Pool
    )


def _class_in_use(rulebook: Rulebook, party: Sequence[AnyState], key: str) -> bool:
    """History counts, since a character can go back to any state in it."""
    return Snapshot.objects.filter(
        character__in=[state.character for state in party], choices__class_key=key
    ).exists()


PARTS = {
    part.name: part
    for part in (
        Part("classes", "class", ClassForm, _class_in_use),
        Part("masteries", "mastery", MasteryForm, _mastery_in_use),
        Part("progressions", "progression", ProgressionForm, _progression_in_use),
    )
}
