"""The fight as a player's own pages show it: their turn, the attacks on them, and their moves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from characters.games.mastery.scene import attacks, moves, rolling, story
from characters.games.mastery.scene.attack import Attack, Part
from characters.games.mastery.scene.lineup import Fighter, LineUp, line_up, wounds_of
from characters.games.mastery.scene.moves import Move
from characters.games.mastery.scene.story import Told
from characters.games.mastery.sheet.lines import Line, dice_of
from characters.models import Campaign, Character, Fight, FightEntry
from rules.mastery.combat.defending import has_a_shield, why_no_defense
from rules.mastery.creatures.creature import PASSING_TYPES
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.picks.amounts import amount_of

LATEST = 3


class Target(NamedTuple):
    id: str
    name: str
    is_foe: bool
    wounds: str
    is_group: bool


def targets_for(lineup: LineUp, *, is_gm: bool, first_the_foes: bool) -> list[Target]:
    """The attacker's opponents come first, and those who are out come last on their side."""
    found = [
        Target(each.id, each.name, each.is_foe, wounds_of(each.combatant), each.combatant.is_group)
        for each in lineup.fighters.values()
        if (is_gm or not each.is_hidden) and each.id not in lineup.now.absent
    ]
    standing = [each for each in found if not (each.is_foe and each.wounds == "out")]
    return sorted(standing, key=lambda each: (each.is_foe != first_the_foes, each.wounds == "out"))


class Call(NamedTuple):
    """What a player is asked. The game keeps the attack's total back until they have answered."""

    entry: int
    part: str
    heading: str
    question: str
    facts: str
    ways: list[tuple[str, str]] = []  # Each way to defend, with its dice.
    trials: list[str] = []  # The dice of each.
    has_a_shield: bool = False


def _trial_call(entry: FightEntry, attack: Attack, part: Part, target: Fighter, heading: str) -> Call:
    trials = rolling.trials_of(attack, target.combatant)
    facts = "A pass takes nothing."
    if attack.startle_dc:
        facts = "The further you fall short, the more Impaired you begin."
    elif len(trials) > 1:
        facts += f" If you fail, you also roll {trials[1].attribute}."
    name = "Startle" if attack.startle_dc else trials[0].attribute
    dice = [dice_of(each.roll) for each in trials]
    return Call(entry.pk, part.id, heading, f"Roll {name}", facts, trials=dice)


def _call(lineup: LineUp, entry: FightEntry, attack: Attack, part: Part, whom: str) -> Call:
    target, blow = lineup.fighters[part.target], part.blow
    who, is_unseen = target.combatant, attacks.is_unseen(lineup, entry, attack)
    heading = f"{story.UNSEEN if is_unseen else attack.attacker_name} attacks {whom}"
    if attack.startle_dc:
        heading = f"The fight catches {whom} unawares"
    if blow is None or rolling.trials_of(attack, who):
        call = _trial_call(entry, attack, part, target, heading)
        # An unseen attacker's damage may be of any type, and a missing choice would tell which.
        if blow and (is_unseen or blow.type not in ("", *PASSING_TYPES)):
            return call._replace(has_a_shield=has_a_shield(who, blow))
        return call
    if sum(each.target == part.target and not each.is_rider for each in attack.parts) > 1:
        heading += " with two weapons" if part.id == "0" else " with the other weapon"
    ways, ap_left = rolling.defenses_of(lineup, target, part), lineup.ap_left(target)
    if is_unseen:
        dice = [(each.name, dice_of(rolling.without_resistance(each, who, blow).roll)) for each in ways]
        facts = "Your resistance is added for you, either way."
    else:
        dice = [(each.name, dice_of(each.action.roll)) for each in ways]
        stops = "armor" if blow.type in DAMAGE_TYPES else "resistance"
        facts = f"You have no resistance to {blow.type or 'it'}."
        if resistance := who.resistances.get(blow.type):
            facts = f"Your {stops} stops {resistance} {blow.type} either way."
    if not ways:
        facts = why_no_defense(who, blow, ap_left)
    elif ap_left is not None:
        facts += f" You have {ap_left} AP."
    for ability in filter(None, (each.ability for each in ways)):
        if magan := amount_of(who.evaluation, who.level, ability, ability.magan):
            facts += f" {ability.name} costs {magan} magan."
    if ways and who.play.declared:
        facts += f" Defending loses {who.play.declared.name}."
    question = "Do you defend?" if ways else "You cannot defend"
    return Call(entry.pk, part.id, heading, question, facts, dice, has_a_shield=has_a_shield(who, blow))


@dataclass(frozen=True)
class Own:
    """One of the player's own: a character, or its companion."""

    _lineup: LineUp
    _fighter: Fighter
    target: str  # The one that it attacked last.

    @property
    def id(self) -> str:
        return self._fighter.id

    @property
    def name(self) -> str:
        return self._fighter.name

    @property
    def ap(self) -> tuple[int, int]:
        return self._lineup.ap_left(self._fighter) or 0, self._fighter.combatant.ap

    @property
    def moment(self) -> str:
        return self._lineup.moment(self._fighter)

    @property
    def phase(self) -> str:
        return " and ".join(self._lineup.entrant(self._fighter).phases)

    @cached_property
    def moves(self) -> list[Move]:
        return [
            self._lineup.move_now(self._fighter, each) for each in moves.moves_of(self._fighter.combatant)
        ]


class OwnTurn(NamedTuple):
    id: str
    name: str
    is_a_companion: bool
    character: str  # The slug of the sheet that has its moves.


@dataclass(frozen=True)
class Phone:
    _lineup: LineUp
    _own: list[Fighter]
    _character: Character | None

    template = "mastery/scene/calls.html"

    @property
    def campaign_slug(self) -> str:
        return self._lineup.campaign.slug

    @property
    def round(self) -> int:
        return self._lineup.now.number

    @property
    def whose_turn(self) -> str:
        present = self._lineup.present_in_sight
        return self._lineup.fighters[present.who].name if present else ""

    @property
    def turn(self) -> OwnTurn | None:
        present = self._lineup.present_in_sight
        for each in self._own:
            if present and each.id == present.who:
                return OwnTurn(present.id, each.name, bool(each.companion_id), each.holder.slug)
        return None

    def _calls(self) -> Iterator[Call]:
        names = {each.id: each.name for each in self._own}
        if len(self._own) == 1 or self._character:
            names[self._character.slug if self._character else self._own[0].id] = "you"
        for entry, attack in self._lineup.attacks:
            for part in attack.asked:
                if part.target in names:
                    yield _call(self._lineup, entry, attack, part, names[part.target])

    @cached_property
    def call(self) -> Call | None:
        """One is asked at a time, oldest first."""
        calls = list(self._calls())
        if len(calls) > 1:
            return calls[0]._replace(heading=f"{calls[0].heading} (1 of {len(calls)})")
        return calls[0] if calls else None

    @cached_property
    def targets(self) -> list[Target]:
        return targets_for(self._lineup, is_gm=False, first_the_foes=True)

    @cached_property
    def _entries(self) -> list[FightEntry]:
        return story.entries_of(self._lineup)

    def _last_target(self, fighter: Fighter) -> str:
        """Among several foes, none takes the place of one that is gone, or a tap would hit it unasked."""
        foes = [each.id for each in self.targets if each.is_foe]
        if len(foes) == 1:
            return foes[0]
        waiting = [
            part.target
            for entry, each in self._lineup.attacks
            if each.attacker == fighter.id
            for part in each.parts
            if part.target not in entry.unseen
        ]
        party = [each.id for each in self._lineup.fighters.values() if not each.is_foe]
        targets = chain(reversed(waiting), story.targets_of(self._entries, fighter.id))
        latest = next((each for each in targets if each not in party), "")
        return latest if latest in foes else ""

    @cached_property
    def fighters(self) -> list[Own]:
        """Those that this sheet can act with."""
        slug = self._character.slug if self._character else ""
        acting = [each for each in self._own if each.holder.slug == slug and self._lineup.takes_part(each)]
        return [Own(self._lineup, each, self._last_target(each)) for each in acting]

    @staticmethod
    def without_moves(lines: list[Line]) -> list[Line]:
        """The sheet's short list, less the rolls that the fight's panel makes at a target."""
        return [each for each in lines if not each.id.startswith(("attack:", "cast:", "aim", "defense"))]

    @property
    def latest(self) -> list[Told]:
        return story.players_log(self._lineup, self._entries)[:LATEST]


def phone_for(campaign: Campaign, user_id: int, character: Character | None) -> Phone | None:
    """It is None, at the cost of one query, unless a fight is under way or an attack waits."""
    waiting = FightEntry.objects.filter(fight=OuterRef("pk"), status=FightEntry.Status.WAITING)
    fight = Fight.objects.filter(Q(play__has_key="number") | Exists(waiting), campaign=campaign).first()
    if fight is None:
        return None
    lineup = line_up(campaign, fight)
    own = [each for each in lineup.fighters.values() if each.player_id == user_id]
    is_own = character is None or any(each.id == character.slug for each in own)
    return Phone(lineup, own, character) if own and is_own else None
