"""The drawers of the Table and of the fight's panel on Play."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Max

from characters.core import access
from characters.core.addresses import address
from characters.core.games.values import Json
from characters.core.playing import play as core_play
from characters.core.playing.play_undo import in_words
from characters.games.mastery.play import casting, drawers
from characters.games.mastery.play.drawers import CLOSED, Asked, Drawer
from characters.games.mastery.play.party_rest import sleepers
from characters.games.mastery.scene import attack, attacks, moves, story
from characters.games.mastery.scene.lineup import Fighter, LineUp, line_up
from characters.games.mastery.scene.phone import targets_for
from characters.games.mastery.sheet.lines import dice_of
from characters.models import FightEntry, Membership, PlayStep
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.combat import attacking
from rules.mastery.creatures.creature import HIT_TYPES, PHASES
from rules.mastery.dice.roll import Modifier
from rules.mastery.play import gauges
from rules.mastery.play.catalog import CONDITIONS, RESTS


def _url(me: Membership, who: str, **query: str) -> str:
    return f"{address('mastery:scene_drawer', me.campaign.slug, who)}?{urlencode(query)}"


def _move(lineup: LineUp, me: Membership, who: str, asked: Asked) -> Drawer:
    """Where a move gets its targets, and anything else that its roller wants to say."""
    attacker = attacks.attacker_named(lineup, me, who)
    usual = attacker.move.id if attacker and attacker.move else moves.IMPROVISED.id
    move = attacks.move_named(lineup, me, attacker, asked.get("move") or usual)
    others = [*moves.moves_of(attacker.combatant), moves.IMPROVISED] if attacker and me.is_gm else []
    is_for_foes = bool(attacker and attacker.is_foe != move.is_hostile)
    context: Json = {
        "who": who,
        "whose": attacker.name if attacker and (me.is_gm or attacker.companion_id) else "",
        "move": move,
        "others": [each for each in others if each.id != move.id],
        "moment": lineup.moment(attacker) if attacker else "",
        "targets": targets_for(lineup, is_gm=me.is_gm, first_the_foes=is_for_foes),
        "modifiers": list(Modifier),
        "hit_types": HIT_TYPES,
        "attributes": ATTRIBUTES,
        "conditions": list(CONDITIONS),
        "dc": "",
        "plan": None,
        "miscasts": 0,
    }
    if attacker:
        me_now, creature = attacker.combatant, attacker.combatant.creature
        context["dc"] = (creature.dc_with(me_now.heads) or "") if creature else ""
        if move.strike and move.strike.is_missile:
            context["aim"] = dice_of(attacking.aim(me_now, me_now).action.roll)
        if move.spell:
            context["plan"] = casting.plan(me_now.evaluation, me_now.play, move.name, {})
            # A declared spell needs a trial for each loss of health, before its own.
            declared = me_now.play.declared if lineup.has_paid_for(attacker, move.name) else None
            context["miscasts"] = 1 + (len(declared.losses) if declared else 0)
    return Drawer("move", context, _url(me, who, drawer="move", move=move.id))


def _fighter(lineup: LineUp, me: Membership, fighter: Fighter) -> Drawer:
    """What it declares, its AP and, for a GM, its stat block."""
    who = fighter.combatant
    context = {
        "who": fighter.id,
        "name": fighter.name,
        "held": [lineup.move_now(fighter, each) for each in moves.moves_of(who) if each.is_held],
        "using": fighter.move.id if fighter.move else "",
        "phases": PHASES if len(lineup.entrant(fighter).phases) == 1 else (),
        "phase": lineup.now.phases.get(fighter.id, ""),
        "ap_left": lineup.ap_left(fighter),
        "creature": who.creature,
        "heads": who.heads if who.is_group else None,
    }
    return Drawer("fighter", context, _url(me, fighter.id, drawer="fighter"))


def _tending(me: Membership, fighter: Fighter, name: str, asked: Asked) -> Drawer:
    who = fighter.combatant
    context = drawers.SHARED[name](who.evaluation, who.play, asked) | {
        "base": address("mastery:scene_drawer", me.campaign.slug, fighter.id),
        "whose": fighter.name,
        "play": who.play,
        "who": fighter.id,
        "dying": None if who.creature else gauges.dying(who.evaluation, who.play),
    }
    return Drawer(name, context, _url(me, fighter.id, drawer=name))


def rolled(lineup: LineUp, me: Membership, who: str, entry_id: str) -> Drawer:
    """A player's own dice, and then what came of them."""
    fighter = lineup.run_by(me, who)
    entries = FightEntry.objects.filter(fight=me.campaign_id, attack__attacker=fighter.id)
    entry = entries.filter(pk=entry_id).first() if entry_id.isdecimal() and len(entry_id) < 19 else None
    if entry is None:
        return CLOSED
    made = attack.from_json(entry.attack)
    # A spell's one roll serves all of its targets.
    parts = made.parts[:1] if made.magic else made.parts
    dice = [("Miscast trial", made.miscast)]
    for part in parts:
        what = part.blow.type if part.blow and part.blow.type else "Damage"
        if made.magic and made.magic.kind == "heal":
            what = "Healing"
        dice += [("Aim", part.aim), (what, part.dice)]
    context = {
        "name": made.name,
        "dice": [(label, each) for label, each in dice if each],
        "status": entry.status,
        "told": story.players_log(lineup, [entry]),
    }
    return Drawer("rolled", context, _url(me, who, drawer="rolled", entry=entry_id))


def for_one(me: Membership, who: str, name: str, asked: Asked) -> Drawer:
    """A player gets these for their own character and its companions, except the last two."""
    lineup = line_up(me.campaign)
    if name == "move":
        return _move(lineup, me, who, asked)
    if name == "rolled":
        return rolled(lineup, me, who, asked.get("entry", ""))
    fighter = lineup.run_by(me, who)
    if name == "fighter":
        return _fighter(lineup, me, fighter)
    return _tending(me, fighter, name, asked) if me.is_gm and name in ("health", "conditions") else CLOSED


def party_rest(gm: Membership) -> Drawer:
    return Drawer("rest", {"rests": RESTS, "sleepers": sleepers(gm, {})})


class Request(NamedTuple):
    """One line of the log of play, which may have changed several characters and foes."""

    first: PlayStep
    lines: list[str]
    is_undone: bool


def changes(gm: Membership) -> Drawer:
    log = core_play.newest_first(access.play_steps(gm))
    newest = log.values("request_id").annotate(last=Max("pk")).order_by("-last")[: core_play.LISTED]
    requests: dict[str, list[PlayStep]] = {each["request_id"]: [] for each in newest}
    holders = ("character", "foe", "stash", "fight")
    for step in log.filter(request_id__in=requests).reverse().prefetch_related(*holders):
        requests[step.request_id].append(step)
    listed = []
    for steps in filter(None, requests.values()):
        standing = [each for each in steps if not each.undone]
        listed.append(Request(steps[0], in_words(standing or steps, with_names=True), not standing))
    return Drawer("changes", {"requests": listed}, address("mastery:scene_changes", gm.campaign.slug))
