"""What a build is to be good at, and the ready ideas for it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.mastery.choices import Choices
from rules.mastery.data_files import data_file
from rules.mastery.rulebook import Rulebook
from rules.words import folded

_DATA = data_file("mastery-concepts")
PARTNERS: dict[str, str] = _DATA["partners"]
GEAR_FOR: dict[str, tuple[str, ...]] = _DATA["gear"]


@dataclass(frozen=True)
class Concept:
    name: str
    class_key: str
    line: str
    focus: tuple[str, ...]
    then: tuple[str, ...]
    likes: tuple[str, ...]


CONCEPTS = {each["name"]: Concept(**each) for each in _DATA["concepts"]}


def concepts_on_offer(rulebook: Rulebook) -> list[Concept]:
    classes = {each.key for each in rulebook.classes_on_offer}
    return [each for each in CONCEPTS.values() if each.class_key in classes]


def concept_named(name: str) -> Concept | None:
    wanted = folded(name.replace("-", " "))
    return next((each for each in CONCEPTS.values() if folded(each.name) == wanted), None)


@dataclass(frozen=True)
class Wishes:
    named: tuple[str, ...]  # What was asked for, in order.
    focus: tuple[str, ...]  # Those, and then what the character is about already.
    order: tuple[str, ...]  # Every mastery: the focus, and then as they suit it.
    likes: tuple[str, ...]

    def by_liking(self, names: Iterable[str]) -> list[str]:
        return sorted(
            names, key=lambda name: self.likes.index(name) if name in self.likes else len(self.likes)
        )


def _nearest(class_key: str, keys: Iterable[str]) -> Concept | None:
    known = set(keys)
    of_class = (each for each in CONCEPTS.values() if each.class_key == class_key)
    return max(
        of_class, key=lambda each: (len(known & set(each.focus)), len(known & set(each.then))), default=None
    )


def own_focus(rulebook: Rulebook, choices: Choices) -> list[str]:
    """Its goals, and then what it invests in, the most first. Its weapon, spells and forms settle a tie."""
    invested = Counter(key for _, key in choices.ledger)
    in_use = [
        *(key for each in choices.kit.weapons[:1] for key in (each.type, each.style)),
        *(each.form for each in choices.spells[:1]),
    ]
    begun = [key for key in rulebook.masteries if invested[key] or key in (*in_use, *choices.entropic_forms)]
    near = _nearest(choices.class_key, [*in_use, *begun])
    suited = (*near.focus, *near.then) if near else ()
    begun.sort(
        key=lambda key: (
            -invested[key],
            key not in in_use,
            suited.index(key) if key in suited else len(suited),
        )
    )
    return [
        key
        for key in dict.fromkeys([*(goal.key for goal in choices.goals), *begun])
        if key in rulebook.masteries
    ]


def wishes_for(
    rulebook: Rulebook, choices: Choices, named: Sequence[str], concept: Concept | None = None
) -> Wishes:
    """Without a concept, the class's nearest one says what else suits."""
    named = tuple(dict.fromkeys(named or (concept.focus if concept else ())))
    focus = tuple(dict.fromkeys([*named, *own_focus(rulebook, choices)]))
    near = concept or _nearest(choices.class_key, focus)
    own = (*focus, *(concept.focus + concept.then if concept else ()))
    weapons = [key for key in own if key in PARTNERS]
    is_one_sided = len({rulebook.masteries[key].is_style for key in weapons}) == 1
    order = (
        *own,
        *([PARTNERS[weapons[0]]] if is_one_sided else ()),
        *(near.focus + near.then if near else ()),
        *_DATA["then"],
        *rulebook.masteries,
    )
    likes = (*(near.likes if near else ()), *_DATA["likes"])
    return Wishes(named, focus, tuple(dict.fromkeys(order)), likes)
