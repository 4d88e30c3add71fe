"""Making an attack, answering it and applying it.

An attack is stored with its dice, and changes nothing until it lands. It then lands as one step, with its AP
and all that it does to both sides, so it cannot land twice and is undone whole.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from characters.core import limits, rate_limits, rolls
from characters.core.choices.operations import Notice
from characters.core.fingerprint import fingerprint
from characters.core.questions import Question, ask
from characters.games.mastery.play import casting
from characters.games.mastery.scene import attack as stored
from characters.games.mastery.scene import moves, rolling, story, working
from characters.games.mastery.scene.attack import Attack, Part, Thrown, thrown
from characters.games.mastery.scene.change import Change, Done, changing
from characters.games.mastery.scene.lineup import Fighter, LineUp
from characters.games.mastery.scene.moves import Move
from characters.games.mastery.scene.rolling import Roller, Wishes
from characters.games.mastery.scene.stage import Stage
from characters.models import FightEntry, Membership
from rules.mastery.combat import dying
from rules.mastery.combat.hits import Shares
from rules.mastery.fight import order
from rules.problem import Refused
from rules.words import count, listed

NOBODY = "nobody"  # Stands for the attacker of a trap or a fall.
SETTLED = Notice("That attack has been settled already.", "info")


def _told(change: Change, entry: FightEntry) -> Notice:
    hidden = [each.id for each in change.lineup.fighters.values() if each.is_hidden]
    told = story.for_a_gm(entry) if change.member.is_gm else story.for_a_player(entry, hidden)
    return Notice(" ".join(f"{title}: {text}" for title, text in told.lines[:3]) or "Done.")


def _land(change: Change, entry: FightEntry, attack: Attack) -> Done:
    lineup, stage = change.lineup, Stage(change.lineup)
    if entry.round < lineup.now.number or lineup.is_before_its_turn(attack.attacker):
        attack = replace(attack, is_early=True)
    warning = working.pay(attack, stage, ends_the_declared=lineup.is_still_declared(entry, attack))
    outcomes = working.work_out(attack, stage)
    if lineup.now.number and entry.round == lineup.now.number:  # The AP of an earlier round are gone anyway.
        stage.count(attack)
    if lineup.now.number and attack.using and attack.attacker in lineup.fighters:
        stage.now = replace(stage.now, using={**stage.now.using, attack.attacker: attack.using})
    told = working.story_of(attack, outcomes, stage, warning)
    # Startle's Impaired moves turns to Slow, and so can change who begins.
    reorder = order.lined_up if attack.startle_dc and lineup.now.number and not lineup.now.done else None
    step = change.save(stage, f"{title_of(attack)}.", reorder)
    entry.attack = stored.to_json(attack)
    change.tell(entry, told, step)
    return Done(_told(change, entry), step, entry)


def title_of(attack: Attack) -> str:
    if {each.target for each in attack.parts} == {attack.attacker}:
        return f"{attack.attacker_name}’s {attack.name}"
    targets = listed(dict.fromkeys(each.target_name for each in attack.parts))
    return f"{attack.attacker_name or attack.name} → {targets}"


def settle(change: Change, entry: FightEntry, attack: Attack) -> Done:
    """Lands the attack unless it must wait: for a player's answer, or for a GM to confirm its damage."""
    if not attack.asked:
        outcomes = working.work_out(attack, Stage(change.lineup))
        if attack.is_confirmed or not any(each.does_damage for each in outcomes):
            return _land(change, entry, attack)
    entry.attack = stored.to_json(attack)
    change.keep_waiting(entry)
    return Done(entry=entry)


def move_named(lineup: LineUp, member: Membership, attacker: Fighter | None, move_id: str) -> Move:
    if attacker is None:
        return moves.HAZARD
    for each in (*moves.moves_of(attacker.combatant), *([moves.IMPROVISED] if member.is_gm else [])):
        if each.id == move_id:
            move = lineup.move_now(attacker, each)
            # Only a GM makes up a trait's figures. A player's companion attacks with its weapon's dice.
            return move if member.is_gm else replace(move, is_improvised=False)
    raise Refused(f"{attacker.name} no longer has that attack.")


def attacker_named(lineup: LineUp, member: Membership, who: str) -> Fighter | None:
    return None if who == NOBODY and member.is_gm else lineup.run_by(member, who)


def _warnings(lineup: LineUp, attacker: Fighter, move: Move, sent: Mapping[str, Any]) -> list[str]:
    """The app enforces none of these, because the table may know better."""
    who, ap_left, found = attacker.combatant, lineup.ap_left(attacker), []
    if who.is_out:
        found.append(f"{attacker.name} is out of the fight.")
    elif ap_left is not None and move.ap > ap_left:
        found.append(f"It takes {move.ap} AP, and {attacker.name} has {ap_left} left.")
    elif ap_left is not None and move.spell and lineup.attacks_made(attacker):
        found.append(f"{attacker.name} has cast a spell this round. Another has to be a Fast reaction.")
    elif ap_left is not None and move.is_counted and lineup.attacks_made(attacker) >= who.most_attacks:
        found.append(f"{attacker.name} has made the {count(who.most_attacks, 'attack')} that it may for now.")
    for each in who.play.conditions:
        if move.strike and each.effect.bars_attacking:
            found.append(f"{attacker.name} is {each}, and cannot attack.")
        elif move.ability and each.effect.bars_maneuvers:
            found.append(f"{attacker.name} is {each}, and cannot use a maneuver.")
    if dying.trial_due(who):
        found.append(f"{attacker.name} is at 0 health, and has yet to roll Endurance.")
    if move.spell and not lineup.has_paid_for(attacker, move.name):
        plan = casting.plan(who.evaluation, who.play, move.name, sent)
        found += filter(None, [plan.barred])
        if plan.is_short:
            found.append("There is too little magan, so it adds a tier of Exhausted.")
    return found


class Intent(NamedTuple):
    who: str
    move: str
    targets: Sequence[str]
    moment: str  # `LineUp.moment`, as the page had it.
    wishes: Wishes
    sent: Mapping[str, Any]  # The whole form, from which a spell reads its cost and material.


def make(member: Membership, request_id: str, intent: Intent, agreed: str = "") -> Done:
    with changing(member, request_id) as change:
        if made := change.entry_made:
            return Done(Notice("That has been rolled already.", "info"), entry=made)
        lineup = change.lineup
        attacker = attacker_named(lineup, member, intent.who)
        move = move_named(lineup, member, attacker, intent.move)
        targets = [lineup.known_to(member, each) for each in dict.fromkeys(intent.targets)]
        if not (targets or (attacker and not move.is_hostile)):
            raise Refused("Pick a target first.")
        if len(targets) > 1 and not (move.is_area or move.is_improvised):
            raise Refused(f"{move.name} has one target.")
        if len(lineup.waiting) >= limits.WAITING_ATTACKS:
            raise Refused(
                f"{limits.WAITING_ATTACKS} attacks are waiting. A GM must apply or drop some first."
            )
        if attacker:
            if intent.moment != lineup.moment(attacker):
                raise Refused(f"Nothing was rolled: the round or {attacker.name}’s AP have just changed.")
            if warnings := _warnings(lineup, attacker, move, intent.sent):
                ask(Question(f"Use {move.name} anyway?", "Use it anyway", warnings), agreed)
            targets = targets or [attacker]
        rate_limits.ROLLS.spend(member.user_id)
        roller = Roller(lineup, intent.wishes, rolls.dice(), member.is_gm)
        return settle(change, change.new_entry(), roller.roll(attacker, move, targets, intent.sent))


def _waiting(change: Change, entry_id: int) -> tuple[FightEntry, Attack] | None:
    return next((each for each in change.lineup.attacks if each[0].pk == entry_id), None)


def is_unseen(lineup: LineUp, entry: FightEntry, attack: Attack) -> bool:
    """Whether the players cannot see the attacker."""
    attacker = lineup.fighters.get(attack.attacker)
    return attacker is None or attacker.is_hidden or attacker.id in entry.unseen


def _defending(
    change: Change, entry: FightEntry, attack: Attack, part: Part, way: str, typed: int | None
) -> Part:
    lineup, is_gm = change.lineup, change.member.is_gm
    target = lineup.fighters[part.target]
    ways = rolling.defenses_of(lineup, target, part, overruled=is_gm)
    if (defense := next((each for each in ways if each.name == way), None)) is None or part.blow is None:
        raise Refused(f"{target.name} can no longer defend like that.")
    if typed is not None and not is_gm and is_unseen(lineup, entry, attack):
        bare = thrown(rolling.without_resistance(defense, target.combatant, part.blow), typed, rolls.dice())
        typed = bare.total + target.combatant.resistances.get(part.blow.type, 0)
    return replace(part, defense=thrown(defense.action, typed, rolls.dice()), way=way, is_asked=False)


class Answer(NamedTuple):
    part: str  # With none, a GM rolls every trial that is still open.
    way: str | None  # None declines to defend, and "" is the ordinary defense.
    uses_shield: bool
    wishes: Wishes
    overrules: bool  # The page showed that nobody was being asked, and a GM adds a defense all the same.


def answer(member: Membership, request_id: str, entry_id: int, given: Answer) -> Done:
    """The first answer stands. A GM may also have someone defend who was not going to."""
    with changing(member, request_id) as change:
        if (found := _waiting(change, entry_id)) is None:
            return Done(SETTLED)
        entry, attack = found
        lineup = change.lineup
        parts = [
            each
            for each in attack.parts
            if given.part in (each.id, "" if member.is_gm else each.id)
            and each.target in lineup.fighters
            and lineup.fighters[each.target].is_run_by(member)
            and (each.is_asked or (member.is_gm and given.overrules and given.part and not each.defense))
        ]
        if not parts:
            return Done(Notice("That has been answered already.", "info"))
        random, news = rolls.dice(), "You do not defend."
        for part in parts:
            target = lineup.fighters[part.target].combatant
            uses_shield = given.uses_shield if part.is_asked else part.uses_shield
            if rolling.trials_of(attack, target):
                part = rolling.with_trials(attack, part, target, given.wishes, random)
                news = f"Your trial came to {listed([str(each.total) for each in part.trials])}."
            elif given.way is not None:
                part = _defending(change, entry, attack, part, given.way, given.wishes.total)
                news = "You defend."
            attack = attack.with_part(replace(part, is_asked=False, uses_shield=uses_shield))
        done = settle(change, entry, attack)
        return done if done.notice or member.is_gm else done._replace(notice=Notice(news))


class Ruling(NamedTuple):
    """What a GM typed over one part of a waiting attack. What is None or empty stays as it is."""

    total: int | None = None
    type: str = ""
    dice: int | None = None
    defense: int | None = None
    trial: int | None = None
    second: int | None = None
    no_defense: bool = False
    shield: int | None = None
    armor: int | None = None
    health: int | None = None


def _with_ruled_trials(lineup: LineUp, attack: Attack, part: Part, ruling: Ruling) -> Part:
    """A second trial counts only after a failure. If one is then due and was not typed, the app rolls it."""
    dc = attack.magic.dc if attack.magic else attack.startle_dc
    target = lineup.fighters.get(part.target)
    due = len(rolling.trials_of(attack, target.combatant)) if target else 1
    trials: list[Thrown] = []
    for typed, rolled in zip_longest((ruling.trial, ruling.second)[:due], part.trials):
        trial = rolled if typed is None else Thrown(typed, is_real=True, success=typed >= dc)
        if trial is None or any(each.success for each in trials):
            break
        trials.append(trial)
    part = replace(part, trials=tuple(trials), is_asked=False)
    wishes = Wishes(second=ruling.second)
    return rolling.with_trials(attack, part, target.combatant, wishes, rolls.dice()) if target else part


def _ruled(lineup: LineUp, attack: Attack, part: Part, ruling: Ruling) -> Part:
    if ruling == Ruling():
        return part
    if blow := part.blow:
        total = blow.total if ruling.total is None else ruling.total
        blow = replace(blow, total=total, type=ruling.type or blow.type, dice=ruling.dice or blow.dice)
        part = replace(part, blow=blow, ruled=None)
    if ruling.total is not None:
        part = replace(part, dice=None, aim=None)
    if (ruling.trial, ruling.second) != (None, None) and (attack.magic or attack.startle_dc):
        part = _with_ruled_trials(lineup, attack, part, ruling)
    if attack.magic or not blow:
        return part
    if ruling.no_defense:
        part = replace(part, defense=None, way="", is_asked=False)
    elif ruling.defense is not None:
        part = replace(part, defense=Thrown(ruling.defense, is_real=True), is_asked=False)
    shares = (ruling.shield, ruling.armor, ruling.health)
    if any(each is not None for each in shares):
        part = replace(part, ruled=Shares(0, *(each or 0 for each in shares)), is_asked=False)
    return part


def as_seen(attack: Attack) -> str:
    return fingerprint(stored.to_json(attack))


def rule_on(
    gm: Membership, request_id: str, entry_id: int, seen: str, rulings: Mapping[str, Ruling], what: str
) -> Done:
    """`what` is "apply", "drop", or "rework", which only keeps the GM's numbers."""
    with changing(gm, request_id) as change:
        if (found := _waiting(change, entry_id)) is None:
            return Done(SETTLED)
        entry, attack = found
        if what == "drop":
            change.close(entry, FightEntry.Status.DROPPED)
            return Done(Notice(f"Dropped {title_of(attack)}. It costs nothing."))
        if seen != as_seen(attack):
            raise Refused("Nothing was done: someone has just changed or answered that attack. Look again.")
        for part in attack.parts:
            attack = attack.with_part(_ruled(change.lineup, attack, part, rulings.get(part.id, Ruling())))
        if what == "rework":
            entry.attack = stored.to_json(attack)
            change.keep_waiting(entry)
            return Done()
        if any(each.target in change.lineup.fighters for each in attack.asked):
            raise Refused("Nothing was applied: answer for each target first.")
        return _land(change, entry, attack)
