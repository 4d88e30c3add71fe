"""Beginning and ending rounds, turns and fights, and what each fighter declares."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from characters.core import rolls
from characters.core.choices.operations import ALREADY_SAVED, Notice
from characters.core.playing import foes
from characters.games.mastery.scene import attacks, moves
from characters.games.mastery.scene.change import Change, Done, changing
from characters.games.mastery.scene.lineup import Fighter, as_inflicter
from characters.games.mastery.scene.rolling import Roller, Wishes
from characters.games.mastery.scene.stage import Stage
from characters.games.mastery.scene.story import Line, Story
from characters.models import Membership
from rules.mastery.combat import casting, timing
from rules.mastery.combat.combatant import Combatant
from rules.mastery.fight import order
from rules.mastery.fight.order import Round
from rules.mastery.play.fights import Passed
from rules.problem import Refused
from rules.words import sentence


class Startle(NamedTuple):
    party: bool = False
    foes: bool = False
    dc: int = 0


def _passing(
    stage: Stage, fighters: Iterable[Fighter], *moments: Callable[[Combatant], Passed]
) -> list[Line]:
    """Applies each moment to each fighter, and tells what it changed. A fallen creature is left alone."""
    lines = []
    for fighter in fighters:
        if fighter.combatant.creature and fighter.combatant.is_out:
            continue
        news: list[str] = []
        for moment in moments:
            play, more = moment(stage.combatant(fighter))
            stage.put(fighter, play)
            news += more
        if news:
            text = f"{sentence('; '.join(news))}."
            lines.append(Line(text, "" if fighter.is_foe else text, fighter.id, fighter.name))
    return lines


def _in_the_fight(change: Change) -> list[Fighter]:
    return [each for each in change.lineup.fighters.values() if each.id not in change.lineup.now.absent]


def _end_of_turn(stage: Stage, fighters: list[Fighter]) -> list[Line]:
    """A declared spell that only waits to land was cast, so the log must not say otherwise."""
    for each in filter(stage.lineup.has_cast_its_spell, fighters):
        stage.put(each, casting.finished(stage.combatant(each).play))
    return _passing(stage, fighters, timing.turn_ends)


def _end_of_round(change: Change, stage: Stage) -> list[Line]:
    """Anyone who had no turn has its turn's end now."""
    acted, everyone = {each.who for each in stage.now.done}, _in_the_fight(change)
    round_ends = partial(timing.round_ends, inflicters=set(map(as_inflicter, acted)))
    return [
        *_end_of_turn(stage, [each for each in everyone if each.id not in acted]),
        *_passing(stage, everyone, round_ends, timing.later_round_begins),
    ]


def who_goes_first(now: Round) -> str:
    side = "The party goes" if now.party_first else "The foes go"
    return f"{side} first in each phase" + (f" (rolled {now.die})" if now.die else "")


def begin_round(gm: Membership, request_id: str, number: int, die: int | None, startle: Startle) -> Done:
    """Round 1 starts a fight. The request names the round, so that two who press at once begin it once."""
    with changing(gm, request_id) as change:
        now, random = change.lineup.now, rolls.dice()
        if change.is_repeat or now.number >= number:
            return Done(Notice(f"Round {number} has begun already.", "info"))
        if now.number < number - 1:
            state = f"is back in round {now.number}" if now.number else "is over"
            raise Refused(f"Nothing was done: the fight {state}.")
        if number == 1:
            for entry in change.lineup.waiting:  # What waits from an earlier fight takes no AP in this one.
                entry.round = 0
                entry.save(update_fields=["round"])
        stage = Stage(change.lineup)
        lines = _end_of_round(change, stage) if now.number else []
        for each in change.lineup.fighters.values():
            if each.combatant.play.round:  # Its player was counting rounds on the sheet.
                stage.put(each, replace(stage.combatant(each).play, round=0))
        begun = partial(order.begun, die=die or random.randint(1, 6))
        step = change.save(stage, f"Round {number} began.", begun)
        first = who_goes_first(change.lineup.now) + (". Real dice." if die else ".")
        change.tell(change.new_entry(), Story((Line(first, first), *lines)), step)
        sides = [is_foe for is_foe, is_caught in ((False, startle.party), (True, startle.foes)) if is_caught]
        caught = [
            each for each in _in_the_fight(change) if each.is_foe in sides and not each.combatant.is_out
        ]
        if number == 1 and caught:
            change.request_id = f"startle.{request_id}"[:64]
            trials = Roller(change.lineup, Wishes(), random, is_gm=True).startle(caught, startle.dc)
            attacks.settle(change, change.new_entry(), trials)
        return Done(Notice(f"Round {number}. {first}"), step)


def end_turn(member: Membership, request_id: str, number: int, turn_id: str) -> Done:
    """The request names the turn and its round, so that a player and a GM who both end it end it once."""
    with changing(member, request_id) as change:
        lineup, now = change.lineup, change.lineup.now
        turns = order.in_order(now, lineup.entrants_for(member)) if number == now.number else []
        turn = next((each for each in turns if each.id == turn_id and each not in now.done), None)
        if change.is_repeat or turn is None:
            return Done(Notice("That turn is over already.", "info"))
        fighter, stage = lineup.run_by(member, turn.who), Stage(lineup)
        lines = _end_of_turn(stage, [fighter])
        falling = partial(timing.inflicters_turn_ends, inflicter=as_inflicter(fighter.id))
        lines += _passing(stage, _in_the_fight(change), falling)
        step = change.save(stage, f"{fighter.name}’s turn ended.", partial(order.ended, turn=turn))
        if lines:
            change.tell(change.new_entry(), Story(tuple(lines)), step)
        # A player's page says whose turn it is now, and a message would still be there at their next.
        return Done(Notice(f"{fighter.name}’s turn is over.") if member.is_gm else None, step)


def end_fight(gm: Membership, request_id: str) -> Done:
    """A companion that sat out, such as a pack animal, sits out the next fight too."""
    with changing(gm, request_id) as change:
        now, fighters = change.lineup.now, change.lineup.fighters
        if change.is_repeat or not now.number:
            return Done(Notice("The fight is over already.", "info"))
        stage, entry = Stage(change.lineup), change.new_entry()
        lines = _passing(stage, fighters.values(), timing.fight_ends)
        animals = tuple(each for each in now.absent if each in fighters and fighters[each].companion_id)
        step = change.save(stage, "The fight ended.", lambda *_: Round(absent=animals, gm_rolls=now.gm_rolls))
        change.tell(entry, Story((Line("The fight is over.", "The fight is over."), *lines)), step)
        foes.free_numbers(gm.campaign_id)
        return Done(Notice("The fight is over."), step)


def declare(member: Membership, request_id: str, who: str, using: str | None, phase: str | None) -> Done:
    """Sets what it has in hand, or its phase. An empty phase follows what is in hand."""
    with changing(member, request_id) as change:
        fighter, stage = change.lineup.run_by(member, who), Stage(change.lineup)
        if change.is_repeat:
            return Done(ALREADY_SAVED)
        if using is not None:
            if not any(each.id == using and each.is_held for each in moves.moves_of(fighter.combatant)):
                raise Refused(f"{fighter.name} no longer has that weapon or spell.")
            stage.now = replace(stage.now, using={**stage.now.using, who: using})
        if phase is not None:
            phases = {key: each for key, each in {**stage.now.phases, who: phase}.items() if each}
            stage.now = replace(stage.now, phases=phases)
        reorder = partial(order.redeclared, who=who) if stage.now.number else None
        step = change.save(stage, f"{fighter.name} declared.", reorder)
        phases_now = change.lineup.entrant(change.lineup.fighters[who]).phases
        return Done(Notice(f"{fighter.name} acts in {' and '.join(phases_now)}."), step)


def spend_ap(member: Membership, request_id: str, who: str, ap: int) -> Done:
    """For a move, a potion or anything else that rolls nothing. A negative number gives AP back."""
    with changing(member, request_id) as change:
        fighter, stage = change.lineup.run_by(member, who), Stage(change.lineup)
        if change.is_repeat:
            return Done(ALREADY_SAVED)
        if ap > 0 and not change.lineup.ap_left(fighter):
            raise Refused(f"{fighter.name} has no AP to spend.")
        stage.spend(Counter({who: ap}))
        step = change.save(stage, f"{fighter.name} {'spent' if ap > 0 else 'got back'} {abs(ap)} AP.")
        return Done(Notice(f"{fighter.name} has {change.lineup.ap_left(fighter) or 0} AP left."), step)


def give_turn(gm: Membership, request_id: str, number: int, turn_id: str) -> Done:
    with changing(gm, request_id) as change:
        fighter = change.lineup.run_by(gm, turn_id.partition("@")[0])
        if change.is_repeat:
            return Done(ALREADY_SAVED)
        if number != change.lineup.now.number:
            raise Refused(f"Nothing was done: round {number} is over.")
        news = f"It is {fighter.name}’s turn."
        return Done(
            Notice(news), change.save(Stage(change.lineup), news, partial(order.given_to, turn_id=turn_id))
        )


def set_absent(gm: Membership, request_id: str, who: str, is_absent: bool) -> Done:
    with changing(gm, request_id) as change:
        fighter, stage = change.lineup.run_by(gm, who), Stage(change.lineup)
        if change.is_repeat:
            return Done(ALREADY_SAVED)
        absent = [each for each in stage.now.absent if each != who and each in change.lineup.fighters]
        stage.now = replace(stage.now, absent=(*absent, who) if is_absent else tuple(absent))
        news = f"{fighter.name} {'sits out' if is_absent else 'takes part'}."
        return Done(Notice(news), change.save(stage, news))


def set_gm_rolls(gm: Membership, request_id: str, gm_rolls: bool) -> Done:
    with changing(gm, request_id) as change:
        if change.is_repeat:
            return Done(ALREADY_SAVED)
        stage = Stage(change.lineup)
        stage.now = replace(stage.now, gm_rolls=gm_rolls)
        news = f"{'A GM is asked for' if gm_rolls else 'The app rolls'} the foes’ defenses and trials."
        return Done(Notice(news), change.save(stage, news))
