"""Homebrew in any game: entries laid over the official ones, each known by its key and never by its name."""

import hashlib
import re
import secrets
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from rules.problem import Refused
from rules.words import folded, matching

R = TypeVar("R")  # a game's rulebook
C = TypeVar("C")  # its choices

Entry = Any  # A frozen dataclass with `key`, `name` and `archived`.
Entries = Mapping[str, Mapping[str, Entry]]  # By part, then by key.
Reference = tuple[str, str]  # (part, key)

_UNIQUE = re.compile(r"~[0-9a-f]{8}$|^[0-9a-f]{16}$")


def new_key(name: str) -> str:
    return f"{name[:40]}~{secrets.token_hex(4)}"


def name_in(key: str) -> str:
    """What to call a key that the rulebook does not have."""
    return _UNIQUE.sub("", key) or key


def is_unique(key: str) -> bool:
    """Release 0.2 and hand-written files use the name as the key, so two entries may share one."""
    return _UNIQUE.search(key) is not None


def overlaid(base: Entries, over: Entries) -> Entries:
    return {part: {**base.get(part, {}), **over.get(part, {})} for part in {**base, **over}}


def without(entries: Entries, gone: Collection[Reference]) -> Entries:
    return {
        part: {key: entry for key, entry in held.items() if (part, key) not in gone}
        for part, held in entries.items()
    }


def free_name(name: str, taken: Collection[str]) -> str:
    """`taken` holds folded names."""
    names = (name if number == 1 else f"{name[:190]} ({number})" for number in range(1, len(taken) + 2))
    return next(each for each in names if folded(each) not in taken)


class Part(NamedTuple):
    """One kind of entry. Its name is the rulebook's field that holds them."""

    noun: str
    shape: type
    is_chosen: bool = True  # False where only other entries refer to it.


class Own(NamedTuple):
    """Something that a character has and its campaign does not."""

    part: str
    key: str
    name: str
    entry: Entry | None  # None for a name that nothing defines.
    rival: Entry | None  # The campaign's entry of the same name or key.
    is_inline: bool = False  # Defined in the choices, and not in a rulebook.

    @property
    def id(self) -> str:
        return f"{self.part}:{self.key}"

    @property
    def hides_rival(self) -> bool:
        return self.rival is not None and self.rival.key == self.key and not self.is_inline


class Homebrew(ABC, Generic[R, C]):
    """A game's homebrew. `own` is a character's private entries, and `campaign` its campaign's."""

    parts: Mapping[str, Part]

    def __init__(self, official_entries: Entries | None = None) -> None:
        """The official entries are the data file's, unless the caller has read their rows."""
        self.official_entries = official_entries or self.entries_in(self.official())

    @abstractmethod
    def official(self) -> R:
        """The rulebook in the game's data file."""

    @abstractmethod
    def combined(self, own: Entries, campaign: Entries | None) -> R:
        """The rulebook that a character plays by, before house rules."""

    @abstractmethod
    def named_by(self, choices: C) -> set[Reference]:
        """What the choices refer to by key."""

    @abstractmethod
    def switched(self, choices: C, own: Own, key: str) -> C:
        """The choices with the entry of that key in the place of `own`. Raises `Refused`."""

    @abstractmethod
    def describe(self, rulebook: R, entry: Entry) -> str: ...

    def inline(self, choices: C) -> Entries:
        return {}

    def references(self, entry: Entry) -> Iterable[Reference]:
        return ()

    def with_references(self, entry: Entry, keys: Mapping[Reference, str]) -> Entry:
        return entry

    def for_a_campaign(self, entry: Entry, choices: C) -> Entry:
        """A character's own entry as a campaign would list it. Raises `Refused`."""
        return entry

    def is_copy(self, entry: Entry, original: Entry) -> bool:
        ignored = dict.fromkeys(["key", "archived", "category"])
        return asdict(entry) | ignored == asdict(original) | ignored

    def flaws(self, rulebook: R) -> Iterable[str]:
        """What would leave the rules without an answer."""
        return ()

    # The same in every game

    def entries_in(self, rulebook: R) -> Entries:
        return {part: getattr(rulebook, part) for part in self.parts}

    def over_official(self, entries: Entries) -> Entries:
        return overlaid(self.official_entries, entries)

    def unofficial(self, entries: Entries) -> Entries:
        """The reverse of `over_official`."""
        official = self.official_entries
        return {
            part: {key: entry for key, entry in entries.get(part, {}).items() if usual.get(key) != entry}
            for part, usual in official.items()
        }

    def brought(self, own: Entries, campaign: Entries) -> Entries:
        """The entries of `own` that stay as they are in the campaign. It governs the others."""
        official = self.official_entries
        table = self.over_official(campaign)
        kept: dict[str, dict[str, Entry]] = {part: {} for part in self.parts}
        moved = {}
        for part, held in own.items():
            for key, entry in held.items():
                if key not in table[part]:
                    kept[part][key] = entry
                elif key in official[part] or is_unique(key) or self.is_copy(entry, table[part][key]):
                    continue
                elif self.parts[part].is_chosen:
                    kept[part][key] = entry
                else:  # Under its own key it would change the campaign's entries that refer to that key.
                    moved[part, key] = f"{key[:40]}~{hashlib.sha256(repr(entry).encode()).hexdigest()[:8]}"
                    kept[part][moved[part, key]] = replace(entry, key=moved[part, key])
        return {
            part: {key: self.with_references(entry, moved) for key, entry in held.items()}
            for part, held in kept.items()
        }

    def marked(self, brought: Entries, table: Entries) -> Entries:
        """With "(own)" after each name that the campaign has too."""
        result: dict[str, dict[str, Entry]] = {}
        for part, held in brought.items():
            theirs = {folded(entry.name) for key, entry in table[part].items() if key not in held}
            result[part] = {
                key: replace(entry, name=f"{entry.name} (own)") if folded(entry.name) in theirs else entry
                for key, entry in held.items()
            }
        return result

    def portable(self, own: Entries, campaign: Entries | None, choices: C) -> Entries:
        """All that a character plays by, for a file or for leaving. Those in use keep their names."""
        mine = own if campaign is None else self.brought(own, campaign)
        merged = self.over_official(overlaid(campaign or {}, mine))
        official = self.official_entries
        used = self.named_by(choices)
        inline = self.inline(choices)
        renamed: dict[str, dict[str, Entry]] = {}
        for part, held in merged.items():
            fixed = [*(held[key] for key in official[part]), *inline.get(part, {}).values()]
            unknown = [name_in(key) for each, key in used if each == part and key not in held]
            taken = {folded(name) for name in (*(entry.name for entry in fixed), *unknown)}
            ranked = sorted(
                ((part, key) not in used, key not in mine.get(part, {}), key)
                for key in held.keys() - official[part].keys()
            )
            renamed[part] = {}
            for *_, key in ranked:
                renamed[part][key] = replace(held[key], name=free_name(held[key].name, taken))
                taken.add(folded(renamed[part][key].name))
        return self.unofficial(overlaid(merged, renamed))

    def own_in(self, own: Entries, campaign: Entries, choices: C) -> Iterator[Own]:
        mine = self.brought(own, campaign)
        table = self.over_official(campaign)
        used = self.named_by(choices)

        def rival(part: str, name: str) -> Entry | None:
            on_offer = (each for each in table[part].values() if not each.archived)
            return next((each for each in on_offer if folded(each.name) == folded(name)), None)

        for part, held in self.inline(choices).items():
            for key, entry in held.items():
                yield Own(part, key, entry.name, entry, rival(part, entry.name), is_inline=True)
        for part, held in mine.items():
            for key, entry in held.items():
                if key in table[part] or (part, key) in used:
                    yield Own(part, key, entry.name, entry, table[part].get(key) or rival(part, entry.name))
        for part, key in sorted(used):
            if key not in table[part] and key not in mine[part] and (same := rival(part, name_in(key))):
                yield Own(part, key, name_in(key), None, same)

    def keyed_like(self, entries: Entries, choices: C, model: C) -> C:
        """The choices with the model's entry wherever the two use different entries of the same name."""
        known = self.over_official(entries)

        def name(part: str, key: str) -> str:
            return known[part][key].name if key in known[part] else name_in(key)

        used, wanted = self.named_by(choices), self.named_by(model)
        namesakes = {(part, folded(name(part, key))): key for part, key in sorted(wanted - used)}
        for part, key in sorted(used - wanted):
            if other := namesakes.pop((part, folded(name(part, key))), None):
                choices = self.switched(choices, Own(part, key, name(part, key), None, None), other)
        return choices

    def archived_in(self, campaign: Entries, choices: C) -> list[Entry]:
        """What the character has of the campaign's that is no longer on offer."""
        held = (campaign.get(part, {}).get(key) for part, key in sorted(self.named_by(choices)))
        return [entry for entry in held if entry and entry.archived]

    def adopted(self, own: Entries, campaign: Entries, choices: C, wanted: Own) -> tuple[Entries, C]:
        """The campaign's entries with `wanted` and all that it needs, and the choices that use them."""
        mine = self.brought(own, campaign)
        table = self.over_official(campaign)
        entry = self.for_a_campaign(wanted.entry, choices)
        needed = {(part, key): mine[part][key] for part, key in self.references(entry) if key in mine[part]}
        needed[wanted.part, wanted.key] = entry
        keys = {
            (part, key): key if is_unique(key) and key not in table[part] else new_key(each.name)
            for (part, key), each in needed.items()
        }
        used = self.named_by(choices)
        for (part, key), each in needed.items():
            name = free_name(each.name, {folded(other.name) for other in table[part].values()})
            each = replace(self.with_references(each, keys), key=keys[part, key], name=name, archived=False)
            table = overlaid(table, {part: {each.key: each}})
            if (part, key) == (wanted.part, wanted.key) and (each.key != key or wanted.is_inline):
                choices = self.switched(choices, wanted, each.key)
            elif (part, key) in used and each.key != key:
                choices = self.switched(choices, Own(part, key, name, each, None), each.key)
        return self.unofficial(table), choices

    def with_needs(self, campaign: Entries, part: str, key: str) -> Entries:
        """One of a campaign's entries and the homebrew that it refers to, all on offer, for a library.

        A changed official entry that players choose stays behind, since each campaign has its own version.
        """
        if key not in campaign.get(part, {}):
            raise Refused("The campaign no longer has that homebrew.")
        found: dict[str, dict[str, Entry]] = {each: {} for each in self.parts}
        for other_part, other in self.references(campaign[part][key]):
            stays = self.parts[other_part].is_chosen and other in self.official_entries[other_part]
            if other in campaign[other_part] and not stays:
                found[other_part][other] = replace(campaign[other_part][other], archived=False)
        found[part][key] = replace(campaign[part][key], archived=False)
        return self.unofficial(found)

    def counterpart(self, table: Entries, part: str, needed: Entry) -> Entry | None:
        """The campaign's entry that can serve for one which a saved entry needs."""
        same_key = [table[part][needed.key]] if needed.key in table[part] else []
        if self.parts[part].is_chosen:
            same_name = (each for each in table[part].values() if matching(needed.name, [each.name]))
            return next(chain(same_key, same_name), None)
        # This one is part of the saved entry's figures. An earlier copy of it may have a numbered name.
        named = (each for each in table[part].values() if folded(each.name).startswith(folded(needed.name)))
        alike = chain(same_key, named)
        return next((each for each in alike if self.is_copy(replace(each, name=needed.name), needed)), None)

    def added(self, campaign: Entries, saved: Entries, part: str, key: str) -> Entries:
        """A campaign's entries with a copy of one from `with_needs`. Only that one can replace another."""
        table = self.over_official(campaign)
        entry = self.over_official(saved)[part][key]
        keys = {}
        for other_part, other in self.references(entry):
            if needed := saved[other_part].get(other):
                served = self.counterpart(table, other_part, needed)
                if served is None:
                    name = free_name(needed.name, {folded(each.name) for each in table[other_part].values()})
                    own_key = new_key(name) if other in table[other_part] else other
                    served = replace(needed, key=own_key, name=name)
                    table = overlaid(table, {other_part: {own_key: served}})
                keys[other_part, other] = served.key
        entry = self.with_references(entry, keys)
        for rival in table[part].values():
            if rival.key != key and matching(entry.name, [rival.name]):
                if not self.is_copy(entry, rival):
                    noun = self.parts[part].noun
                    raise Refused(f"The campaign has another {noun} called {rival.name}. Rename it first.")
                entry = replace(entry, key=rival.key)
        return self.unofficial(overlaid(table, {part: {entry.key: entry}}))
