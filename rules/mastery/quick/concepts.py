"""What a build is to be good at, and the ready ideas for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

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
    focus: tuple[str, ...]
    order: tuple[str, ...]  # Every mastery: the focus, and then as they suit it.
    likes: tuple[str, ...]

    def by_liking(self, names: Iterable[str]) -> list[str]:
        return sorted(
            names, key=lambda name: self.likes.index(name) if name in self.likes else len(self.likes)
        )


def wishes_for(
    rulebook: Rulebook, class_key: str, focus: Sequence[str], concept: Concept | None = None
) -> Wishes:
    """Without a concept, the class's nearest one says what else suits."""
    of_class = [each for each in CONCEPTS.values() if each.class_key == class_key]
    near = concept or max(of_class, key=lambda each: len(set(each.focus) & set(focus)), default=None)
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
    return Wishes(tuple(dict.fromkeys(focus)), tuple(dict.fromkeys(order)), likes)
