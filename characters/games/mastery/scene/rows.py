"""The Table as one member may see it: its rows, the attacks that wait, and the log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from characters.core import access
from characters.core.addresses import address
from characters.core.choices.state import AnyState
from characters.core.games.looks import FOE_LOOK, Look
from characters.games.mastery.scene import attacks, rolling, story, turns, working
from characters.games.mastery.scene.attack import Attack
from characters.games.mastery.scene.lineup import Fighter, LineUp, line_up, wounds_of
from characters.games.mastery.scene.moves import Move
from characters.games.mastery.scene.stage import Stage
from characters.games.mastery.scene.story import Told
from characters.games.mastery.scene.working import Outcome
from characters.games.mastery.sheet.lines import dice_of
from characters.models import Character, Encounter, Foe, Membership
from rules.mastery.combat import startle
from rules.mastery.combat.defending import why_no_defense
from rules.mastery.creatures.creature import HIT_TYPES
from rules.mastery.fight import order
from rules.mastery.fight.order import Turn
from rules.mastery.play import gauges
from rules.mastery.play.gauges import Gauge


@dataclass(frozen=True)
class Row:
    """It has only what its reader may see, and the rest is empty."""

    id: str
    name: str
    look: Look
    is_foe: bool
    wounds: str
    note: str = ""
    gauges: Sequence[tuple[str, Gauge]] = ()
    tags: Sequence[tuple[str, str]] = ()  # Each has a text and a tone.
    ap: tuple[int, int] | None = None  # What is left, and of how many.
    url: str = ""
    turn: Turn | None = None
    is_present: bool = False
    is_done: bool = False
    # Only GMs get the rest.
    move: Move | None = None
    is_hidden: bool = False
    is_absent: bool = False
    is_creature: bool = False
    is_companion: bool = False


def look_in_sight(fighter: Fighter) -> Look:
    """A foe's usual emblem would tell its kind or class, so players get only one that the GM chose."""
    if not fighter.is_foe:
        return fighter.look
    if isinstance(fighter.holder, Foe):
        return FOE_LOOK
    chosen = fighter.holder
    return Look(chosen.emblem or FOE_LOOK.emblem, chosen.colour or FOE_LOOK.colour, fighter.look.portrait)


def _gauges(fighter: Fighter) -> list[tuple[str, Gauge]]:
    who = fighter.combatant
    worn = [(name, each) for name, each in (("armor", who.armor), ("shield", who.shield)) if each.most]
    return [("heads" if who.is_group else "health", who.health), *worn]


def _tags(fighter: Fighter) -> list[tuple[str, str]]:
    who = fighter.combatant
    tags = [
        (str(each), "good" if each.condition.kind == "positive" else "warn") for each in who.play.conditions
    ]
    tags += ((f"Ward {pool} {form}", "good") for form, pool in who.play.wards.items())
    if dying := None if who.creature else gauges.dying(who.evaluation, who.play):
        text = "Dead?" if who.is_dead else f"Dying: {dying.rounds} left" if dying.rounds else "At 0 health"
        is_due = (dying.trial_due or dying.traumas_due) and not who.is_out
        tags.insert(0, (f"{text}, roll due" if is_due else text, "bad"))
    return tags


def _note(lineup: LineUp, fighter: Fighter) -> str:
    who = fighter.combatant
    facts = [fighter.move.name if lineup.now.number and fighter.move else fighter.title]
    if (magan := gauges.magan(who.evaluation, who.play)).most:
        facts.append(f"{magan.left} magan")
    return " · ".join(facts)


def _row(lineup: LineUp, me: Membership, fighter: Fighter) -> Row:
    holder = fighter.holder
    look = fighter.look if me.is_gm else look_in_sight(fighter)
    row = Row(fighter.id, fighter.name, look, fighter.is_foe, wounds_of(fighter.combatant))
    if fighter.is_foe and not me.is_gm:
        return row
    may_read = me.is_gm or (isinstance(holder, Character) and access.may_read(me, holder))
    if (left := lineup.ap_left(fighter)) is not None and lineup.takes_part(fighter):
        row = replace(row, ap=(left, fighter.combatant.ap))
    if may_read or me.campaign.open_health:
        row = replace(row, gauges=_gauges(fighter), tags=_tags(fighter))
    if not may_read:
        return replace(row, note="" if fighter.companion_id else fighter.title)
    has_a_sheet = isinstance(holder, Character) and not fighter.companion_id
    url = address("campaigns:character", me.campaign.slug, holder.slug) if has_a_sheet else ""
    row = replace(row, note=_note(lineup, fighter), url=url)
    if not me.is_gm:
        return row
    return replace(
        row,
        move=lineup.move_now(fighter, fighter.move) if fighter.move else None,
        is_hidden=fighter.is_hidden,
        is_absent=fighter.id in lineup.now.absent,
        is_creature=isinstance(holder, Foe),
        is_companion=bool(fighter.companion_id),
    )


class Step(NamedTuple):
    """One part of a waiting attack, for a GM."""

    outcome: Outcome
    ways: dict[str, str]  # The dice of each defense that its target has, by name. The ordinary one is "".
    why_no_defense: str
    trials: list[str]  # The dice of each.
    is_group: bool
    is_gone: bool


class Waiting(NamedTuple):
    id: int
    attack: Attack
    title: str
    seen: str
    steps: list[Step]
    asked: list[Fighter]  # The targets that have yet to answer.

    @property
    def players(self) -> list[str]:
        """The names of those among them that a player answers for."""
        return [each.name for each in self.asked if each.player_id]


def _step(lineup: LineUp, attack: Attack, outcome: Outcome) -> Step:
    part = outcome.part
    if (target := lineup.fighters.get(part.target)) is None:
        return Step(outcome, {}, "", [], False, True)
    trials = [dice_of(each.roll) for each in rolling.trials_of(attack, target.combatant)]
    if attack.magic or part.blow is None or part.is_miss or part.is_rider:
        return Step(outcome, {}, "", trials, target.combatant.is_group, False)
    defenses = rolling.defenses_of(lineup, target, part, overruled=True)
    ways = {each.name: dice_of(each.action.roll) for each in defenses}
    why_not = "" if part.defense else why_no_defense(target.combatant, part.blow, lineup.ap_left(target))
    return Step(outcome, ways, why_not, [], target.combatant.is_group, False)


class Group(NamedTuple):
    id: str
    title: str
    rows: list[Row]


@dataclass(frozen=True)
class Board:
    _lineup: LineUp
    _me: Membership

    hit_types = HIT_TYPES
    log_length = story.AT_THE_TABLE

    @property
    def states(self) -> Sequence[AnyState]:
        return self._lineup.states if self._me.is_gm else ()

    @property
    def round(self) -> int:
        return self._lineup.now.number

    @property
    def gm_rolls(self) -> bool:
        return self._lineup.now.gm_rolls

    @property
    def who_goes_first(self) -> str:
        return turns.who_goes_first(self._lineup.now)

    @cached_property
    def rows(self) -> dict[str, Row]:
        lineup, me = self._lineup, self._me
        return {
            key: _row(lineup, me, each)
            for key, each in lineup.fighters.items()
            if me.is_gm or not each.is_hidden
        }

    @cached_property
    def turns(self) -> list[Row]:
        lineup, now = self._lineup, self._lineup.now
        present = lineup.present if self._me.is_gm else lineup.present_in_sight
        return [
            replace(self.rows[each.who], turn=each, is_present=each == present, is_done=each in now.done)
            for each in (order.in_order(now, lineup.entrants_for(self._me)) if now.number else ())
        ]

    @cached_property
    def groups(self) -> list[Group]:
        rows = self.rows.values()
        if not self.round:
            party, foes = ([each for each in rows if each.is_foe == side] for side in (False, True))
            return [Group("party", "The party", party), Group("foes", "Foes", foes)]
        by_phase = groupby(self.turns, lambda each: each.turn.phase if each.turn else "")
        acting = {each.id for each in self.turns}
        out = Group("out", "Out of the fight", [each for each in rows if each.id not in acting])
        return [*(Group(phase.lower(), phase, list(found)) for phase, found in by_phase), out]

    @property
    def present(self) -> Row | None:
        return next((each for each in self.turns if each.is_present), None)

    @property
    def following(self) -> Row | None:
        return next((each for each in self.turns if not (each.is_present or each.is_done)), None)

    @property
    def waiting(self) -> list[Waiting]:
        """Each is worked out against its targets as they are now."""
        lineup, found = self._lineup, []
        for entry, attack in lineup.attacks if self._me.is_gm else ():
            steps = [_step(lineup, attack, each) for each in working.work_out(attack, Stage(lineup))]
            targets = dict.fromkeys(each.target for each in attack.asked)
            asked = [lineup.fighters[each] for each in targets if each in lineup.fighters]
            title = attacks.title_of(attack)
            found.append(Waiting(entry.pk, attack, title, attacks.as_seen(attack), steps, asked))
        return found

    @cached_property
    def log(self) -> list[Told]:
        entries = story.entries_of(self._lineup)
        return (
            list(map(story.for_a_gm, entries)) if self._me.is_gm else story.players_log(self._lineup, entries)
        )

    @property
    def _creatures(self) -> list[Fighter]:
        found = self._lineup.fighters.values() if self._me.is_gm else ()
        return [each for each in found if isinstance(each.holder, Foe)]

    @property
    def worth(self) -> int:
        """Only the most valuable foe counts."""
        creatures = filter(None, (each.combatant.creature for each in self._creatures))
        return max((each.experience for each in creatures), default=0)

    @property
    def encounters(self) -> list[Encounter]:
        foes = (foe for foe, _ in self._lineup.creatures) if self._me.is_gm else ()
        return list(dict.fromkeys(each.encounter for each in foes if each.encounter))

    @property
    def startle_dcs(self) -> dict[str, int]:
        """The usual DC for each kind of surprise. An ambush goes by its side's best leader."""
        found = {"Neither side saw it coming": startle.USUAL_DC}
        for title, is_foe in (("The foes ambush", True), ("The party ambushes", False)):
            side = [each for each in self._lineup.fighters.values() if each.is_foe == is_foe]
            if dcs := [startle.ambush_dc(each.combatant) for each in side if not each.companion_id]:
                found[title] = max(dcs)
        return found


def board_for(me: Membership) -> Board:
    return Board(line_up(me.campaign), me)
