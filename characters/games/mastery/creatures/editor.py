"""Makes a creature by the game's formulas, or changes one. `mastery/creatures/editor.html` draws it.

A new creature's empty fields are worked out, and a value that is typed overrides its formula. A creature that
exists starts "as typed": its fields are full and an empty one means none, until the GM asks for the formulas.
Nothing is stored between requests, so the form holds all of that state.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

from django.http import QueryDict

from characters.core.fingerprint import fingerprint
from characters.core.questions import Question, ask
from characters.games.mastery.creatures import storage
from characters.games.mastery.creatures.editor_forms import (
    FORMS_OF_MAGIC,
    NONE,
    AttackForm,
    CreatureForm,
    Part,
    TraitForm,
)
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.creatures.checking import MOST_ATTACKS, MOST_TRAITS, problems
from rules.mastery.creatures.creature import HIT_TYPES, Attack, Creature, Trait
from rules.mastery.creatures.formulas import Blueprint, arms_of, blueprint_of, defense_dice, make
from rules.mastery.creatures.rolls import attribute_tier

_MOST_ROWS = {"attack": MOST_ATTACKS, "trait": MOST_TRAITS}
# The figures that have a formula. A needed one is worked out whenever it is empty, even "as typed".
_NEEDED = ("health", "defense", "trial", "ap")
_OPTIONAL = ("dc", "speed", "fly", "swim", "durability", "shield", "shield_durability", *FORMS_OF_MAGIC)
_NEEDED_IN_ATTACK = ("name", "dice", "damage")
_OPTIONAL_IN_ATTACK = ("phase", "reach", "range", "defense", "note")
_NO_FIGURES = Creature(name="", health=1, defense="", trial="")
_NO_ATTACK = Attack(name="", dice="", damage="")


def _values(source: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _only(typed: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: typed[name] for name in names if name in typed}


def _put(data: QueryDict, values: Mapping[str, object], prefix: str = "") -> None:
    for name, value in values.items():
        if value:
            data[prefix + name] = str(value)


def _fingerprint(creature: Creature) -> str:
    return fingerprint([creature.name, json.dumps(storage.to_json(creature), sort_keys=True)])


def _first_data(start: Creature | None) -> QueryDict:
    data = QueryDict(mutable=True)
    if start is None:
        _put(data, {"tier": 1, "rank": "Adept", "size": "Average", "attack": "attack-1"})
        return data
    data["opened"] = _fingerprint(start)
    _put(data, _values(blueprint_of(start), ("size", "element", "moves", "is_armored")))
    _put(data, _values(start, ("name", "tier", "rank", "kind", "armor", "senses", "climbs", *_OPTIONAL)))
    _put(data, {"as_typed": True, "never_defends": not start.defense, **start.resistances})
    for name, value in (_values(start, _NEEDED) | dict(start.attributes)).items():
        data[name] = str(value)
    data.setlist("phases", list(start.phases))
    for number, attack in enumerate(start.attacks, 1):
        data.appendlist("attack", f"attack-{number}")
        _put(data, asdict(attack) | {"weapon": arms_of(attack).weapon, "as_typed": True}, f"attack-{number}-")
    for number, trait in enumerate(start.traits, 1):
        data.appendlist("trait", f"trait-{number}")
        _put(data, asdict(trait), f"trait-{number}-")
    return data


def _rows(data: QueryDict, kind: str) -> list[str]:
    """The prefixes of the attacks or the traits, after any tap on Add or Remove. A row keeps its prefix."""
    sent = [each for each in dict.fromkeys(data.getlist(kind)) if re.fullmatch(rf"{kind}-[0-9]{{1,6}}", each)]
    rows = [each for each in sent if each != data.get("remove")]
    if data.get("add") == kind:
        rows.append(f"{kind}-{1 + max((int(each.partition('-')[2]) for each in sent), default=0)}")
    return rows[: _MOST_ROWS[kind]]


def _empty_the_figures(data: QueryDict) -> None:
    """Leaves what the formulas start from, and what they know nothing of, such as an attack's name."""
    figures = [name for name in (*_NEEDED, *_OPTIONAL, *HIT_TYPES) if name != "shield"]
    in_attacks = [
        f"{row}-{name}" for row in _rows(data, "attack") for name in ("as_typed", "dice", "defense")
    ]
    for name in ("as_typed", "phases", *figures, *in_attacks):
        data.pop(name, None)


def _follow_new_arms(data: QueryDict, row: str, before: Attack | None) -> None:
    """When an attack's weapon or grip is changed, the values that it came with make way for the formulas."""
    weapon, grip = data.get(f"{row}-weapon", ""), data.get(f"{row}-grip", "")
    drawn_with = data.get(f"{row}-arms", "")
    data[f"{row}-arms"] = f"{weapon}|{grip}"
    if before is None or drawn_with in ("", data[f"{row}-arms"]):
        return
    only_the_grip = not weapon and drawn_with.startswith("|")
    for name in ("dice", "defense", "range") if only_the_grip else (*_NEEDED_IN_ATTACK, *_OPTIONAL_IN_ATTACK):
        if data.get(f"{row}-{name}") == str(getattr(before, name)):
            del data[f"{row}-{name}"]
    data.pop(f"{row}-as_typed", None)


class Editor:
    attribute_names = ATTRIBUTES
    hit_types = HIT_TYPES

    def __init__(self, data: QueryDict | None, start: Creature | None) -> None:
        self.start = start
        self.data = _first_data(start) if data is None else data.copy()
        self.is_saving = "save" in self.data
        if "work_out" in self.data:
            _empty_the_figures(self.data)
        if not self.data.get("as_typed"):
            _put(self.data, {"tier": self.data.get("tier") or 1, "rank": self.data.get("rank") or "Adept"})
        attacks = {f"attack-{number}": each for number, each in enumerate(start.attacks if start else (), 1)}
        for row in _rows(self.data, "attack"):
            _follow_new_arms(self.data, row, attacks.get(row))
        self.form = CreatureForm(self.data, start.shield if start else "")
        self.attacks = [AttackForm(self.data, row) for row in _rows(self.data, "attack")]
        self.traits = [TraitForm(self.data, row) for row in _rows(self.data, "trait")]
        self.as_typed = bool(self.form.typed["as_typed"])
        self.blueprint = self._blueprint()
        # The preview does without any refused value, so it stays on the page while a field is half typed.
        self.preview = self._preview()
        self.errors = self._errors()
        self.creature = self.preview if "name" in self.form.typed and not self.errors else None

    def ask_before_overwriting(self, agreed: str) -> None:
        """Someone may have saved the creature since this page was opened."""
        if not (self.start and self.creature) or self.start == self.creature:
            return
        if self.data.get("opened") not in (None, "", _fingerprint(self.start)):
            title = f"{self.start.name} was changed after you opened it. Save over that?"
            note = "Every figure becomes what this page shows. To see the change, cancel and reload."
            ask(Question(title, "Save over it", note=note), agreed)

    def can_add(self, kind: str) -> bool:
        return len(_rows(self.data, kind)) < _MOST_ROWS[kind]

    @property
    def attribute_tiers(self) -> int:
        return sum(map(attribute_tier, self.preview.attributes.values()))

    def _blueprint(self) -> Blueprint:
        typed = self.form.typed
        return Blueprint(
            tier=int(typed.get("tier", 1)),
            rank=typed.get("rank", "Adept"),
            attributes=_only(typed, ATTRIBUTES),
            resistances=_only(typed, HIT_TYPES),
            resists_like=self.start.resistances if self.start else {},
            arms=tuple(each.arms for each in self.attacks),
            **_only(typed, ("size", "kind", "element", "moves", "is_armored", "shield")),
        )

    def _preview(self) -> Creature:
        typed = self.form.typed
        made = make(self.blueprint)
        figures = _values(made, _NEEDED)
        self.form.suggest(figures)
        if self.as_typed:
            scores = _only(typed, ATTRIBUTES)
            figures |= _values(_NO_FIGURES, (*_OPTIONAL, "phases"))
            figures |= {"attributes": scores if len(scores) == len(ATTRIBUTES) else {}}
            figures |= {"resistances": {name: n for name, n in _only(typed, HIT_TYPES).items() if n}}
        else:
            resistances = dict.fromkeys(HIT_TYPES, 0) | dict(made.resistances)
            self.form.suggest(_values(made, _OPTIONAL) | dict(made.attributes) | resistances)
            figures |= _values(made, (*_OPTIONAL, "phases", "attributes", "resistances"))
        figures |= _only(typed, (*_NEEDED, *_OPTIONAL, "phases"))
        figures |= {name: "" for name in FORMS_OF_MAGIC if figures[name] == NONE}
        figures["phases"] = tuple(dict.fromkeys(figures["phases"]))
        if typed["never_defends"]:
            figures["defense"] = ""
        # Health dice have no field. They stay for as long as health is their mean.
        sources = (self.start, made) if self.as_typed else (made, self.start)
        health_dice = [each.health_dice for each in sources if each and each.health == figures["health"]]
        return replace(
            self.start or made,
            **figures,
            **_values(made, ("kind", "size")),
            name=typed.get("name", "Unnamed creature"),
            tier=int(typed.get("tier", 0)),
            rank=typed.get("rank", ""),
            armor=typed.get("armor", ""),
            senses=typed.get("senses", ""),
            climbs=typed["climbs"],
            health_dice=health_dice[0] if health_dice else "",
            attacks=tuple(map(self._attack, self.attacks, made.attacks)),
            traits=tuple(self._trait(each, figures["dc"]) for each in self.traits if "name" in each.typed),
        )

    def _attack(self, form: AttackForm, made: Attack) -> Attack:
        if form.typed["as_typed"]:
            form.suggest(_values(made, _NEEDED_IN_ATTACK))
            made = replace(made, **_values(_NO_ATTACK, _OPTIONAL_IN_ATTACK))
        else:
            if self.form.typed["never_defends"]:
                made = replace(made, defense="")
            elif self.as_typed and "rank" in self.form.typed and form.arms.grip and not made.range:
                # The creature's typed defense may go with another grip, so this one names its own.
                defense = defense_dice(self.blueprint, form.arms)
                made = replace(made, defense="" if defense == self.form.typed.get("defense") else defense)
            form.suggest(_values(made, (*_NEEDED_IN_ATTACK, *_OPTIONAL_IN_ATTACK)))
        return replace(made, **_only(form.typed, (*_NEEDED_IN_ATTACK, *_OPTIONAL_IN_ATTACK)))

    def _trait(self, form: TraitForm, dc: int) -> Trait:
        typed = form.typed
        line = typed.get("line", "")
        # A line that came with the creature names its DC, and follows that figure unless it is rewritten.
        if self.start and dc and any(line == each.line for each in self.start.traits):
            line = re.sub(rf"against DC {self.start.dc}\b", f"against DC {dc}", line)
        return Trait(typed["name"], line, typed.get("kind", ""), typed.get("ap", 0))

    def _errors(self) -> list[tuple[str, str]]:
        """Each message with the id of its field, to list by the Save button in case its fold is closed."""
        parts: list[tuple[str, Part]] = [("", self.form)]
        parts += [(f"Attack {number}, ", each) for number, each in enumerate(self.attacks, 1)]
        parts += [(f"Trait {number}, ", each) for number, each in enumerate(self.traits, 1)]
        in_fields = [
            (form[name].auto_id, f"{where}{form[name].label}: {message}")
            for where, form in parts
            for name, messages in form.errors.items()
            for message in messages
        ]
        return in_fields or [("", problem) for problem in problems(self.preview)]
