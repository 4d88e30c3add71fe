"""What an attack would do to its targets as they are now, with its working. The rules do the sums."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from characters.games.mastery.scene.attack import Attack, Part, Thrown
from characters.games.mastery.scene.lineup import Fighter, as_inflicter
from characters.games.mastery.scene.stage import Stage
from characters.games.mastery.scene.story import Line, Story
from rules.mastery.combat import casting, dying, hits, startle
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.defending import defended
from rules.mastery.combat.hits import Hit
from rules.mastery.combat.magic import Magic, spell_lands
from rules.mastery.items.ammunition import shot
from rules.mastery.picks.catalog import Ability
from rules.mastery.play import conditions, gauges, uses
from rules.mastery.play.catalog import EXHAUSTED
from rules.mastery.play.state import Play
from rules.problem import Refused
from rules.words import listed, sentence


class Outcome(NamedTuple):
    part: Part
    text: str  # With all of its figures.
    glimpse: str  # Without the target's figures.
    effect: str = ""  # Without the attacker's figures. It is empty when nothing happened to the target.
    working: tuple[str, ...] = ()
    hit: Hit | None = None

    @property
    def does_damage(self) -> bool:
        return bool(self.hit and (self.hit.shares.damage or self.hit.shares.ward))


def _dice(what: str, dice: Thrown | None) -> Iterator[str]:
    if dice and dice.formula:
        faces = "real dice" if dice.is_real else ", ".join(str(face) for _, face in dice.faces)
        reasons = "".join(f" {each}." for each in dice.why)
        yield f"{what}: {dice.formula} came to {dice.total} ({faces}).{reasons}"


def _where(hit: Hit) -> str:
    """Where the damage went, unless all of it went to health."""
    shares = {"the shield": hit.shares.shield, "armor": hit.shares.armor, "health": hit.shares.health}
    taken = {name: share for name, share in shares.items() if share}
    if len(taken) > 1:
        return f" ({', '.join(f'{share} to {name}' for name, share in taken.items())})"
    return f" to {next(iter(taken))}" if taken and not hit.shares.health else ""


def _of_hit(part: Part, hit: Hit, working: tuple[str, ...]) -> Outcome:
    is_a_hit = hit.shares.damage or (hit.blow.is_harmless and hit.through)
    glimpse = "blocked" if hit.is_blocked else "a hit" if is_a_hit else "no damage"
    where = _where(hit)
    is_whole = hit.shares.damage == hit.blow.total  # With nothing taken off, there is no sum to show.
    text = hit.outcome if is_whole else hit.summary
    return Outcome(part, text + where, f"{hit.blow.total}: {glimpse}", hit.outcome + where, working, hit)


def _by_the_gm(part: Part, hit: Hit, shares: hits.Shares) -> Outcome:
    struck = hit.target.after(defended(hit.target, part.way)) if part.defense else hit.target
    play = hits.taken(struck, hit.blow.type, shares)
    hit = replace(hit, defense=None, less=0, is_immune=False, through=shares.damage, shares=shares, play=play)
    found = _of_hit(part, hit, ())
    return found._replace(text=f"{found.text}, as the GM ruled")


def _weapon(part: Part, target: Combatant) -> tuple[Play, Outcome]:
    aiming = tuple(_dice("Aim", part.aim))
    if part.is_miss or part.blow is None:
        return target.play, Outcome(part, "a miss", "a miss", working=aiming)
    defense = part.defense.total if part.defense else None
    # If the last use of the ability has gone since, the roll still stands and nothing is paid.
    way = part.way if part.way in (each.name for each in _usable_abilities(target)) else ""
    hit = hits.resolve(target, part.blow, defense, way=way, use_shield=part.uses_shield)
    part = replace(part, way=way)
    dice = (*aiming, *_dice("Attack", part.dice), *_dice(part.way or "Defense", part.defense))
    found = _by_the_gm(part, hit, part.ruled) if part.ruled else _of_hit(part, hit, tuple(hit.working))
    assert found.hit
    return found.hit.play, found._replace(working=(*dice, *found.working))


def _usable_abilities(who: Combatant) -> Iterator[Ability]:
    counted = uses.limited(who.evaluation, who.play)
    for ability in who.evaluation.picks(who.level).abilities:
        limit = counted.get(ability.shares or ability.name)
        if limit is None or limit.gauge.left:
            yield ability


def _spell(attack: Attack, magic: Magic, part: Part, target: Combatant) -> tuple[Play, Outcome]:
    total, dice = (part.blow.total, part.blow.dice) if part.blow else (0, 1)
    passed = [bool(each.success) for each in part.trials]
    play, hit, news = spell_lands(
        magic,
        target,
        passed,
        total,
        dice,
        as_inflicter(attack.attacker),
        is_new=not attack.is_early,
        use_shield=part.uses_shield,
    )
    trials = list(zip(magic.trials, part.trials, strict=False))
    working = (
        *_dice("Healing" if magic.kind == "heal" else "Damage", part.dice),
        *(line for name, each in trials for line in _dice(f"{name} trial", each)),
        *(hit.working if hit else ()),
    )
    verdicts = [
        f"{'passes' if each.success else 'fails'} {name}, {each.total} against {magic.dc}"
        for name, each in trials
    ]
    found = _of_hit(part, hit, ()) if hit else Outcome(part, "", "")
    is_resisted = any(passed[:1])
    text = "; ".join(filter(None, [*verdicts, found.text, *(() if is_resisted else news)]))
    glimpse = "resisted" if is_resisted else found.glimpse or ("it takes effect" if text else "")
    effect = "; ".join(filter(None, [found.effect, *news])) or ("a failed trial" if trials else "")
    return play, Outcome(part, text, glimpse, effect, working, hit)


def _startle(dc: int, part: Part, target: Combatant) -> tuple[Play, Outcome]:
    [trial] = part.trials
    play = startle.startled(target, dc, trial.result)
    effect = listed(conditions.changes(target.play, play)) or "not startled"
    text = f"{trial.total} against {dc}: {effect}"
    return play, Outcome(part, text, "", f"{trial.total}: {effect}", tuple(_dice("Startle", trial)))


def _stabilize(part: Part, target: Combatant) -> tuple[Play, Outcome]:
    try:
        return dying.stabilized(target), Outcome(part, "no longer dying", "done", "no longer dying")
    except Refused:
        return target.play, Outcome(part, "not dying", "done")


def _at(attack: Attack, part: Part, target: Combatant) -> tuple[Play, Outcome]:
    if attack.is_miscast:
        return target.play, Outcome(part, "miscast", "miscast", working=tuple(_dice("Trial", attack.miscast)))
    if part.is_asked and (attack.magic or attack.startle_dc):
        return target.play, Outcome(part, "the trial is still to be rolled", "")
    if attack.startle_dc:
        return _startle(attack.startle_dc, part, target)
    if attack.stabilizes:
        return _stabilize(part, target)
    if attack.magic:
        return _spell(attack, attack.magic, part, target)
    return _weapon(part, target) if part.blow else (target.play, Outcome(part, "", ""))


def _with_its_fall(found: Outcome, target: Fighter, before: Combatant, after: Combatant) -> Outcome:
    if not (before.health.left and after.health.left == 0):
        return found
    fall = ", and out of the fight" if after.is_out else ", and at 0 health"
    glimpse = found.glimpse + fall if after.is_out or not target.is_foe else found.glimpse
    return found._replace(text=found.text + fall, glimpse=glimpse, effect=found.effect + fall)


def work_out(attack: Attack, stage: Stage) -> list[Outcome]:
    """Each part meets its target as the parts before it have left it. The stage has the result."""
    outcomes: list[Outcome] = []
    did_damage = False
    for part in attack.parts:
        if part.is_rider and not did_damage:
            continue
        if (target := stage.lineup.fighters.get(part.target)) is None:
            outcomes.append(Outcome(part, "no longer at the Table", ""))
            continue
        before = stage.combatant(target)
        play, found = _at(attack, part, before)
        stage.put(target, play)
        outcomes.append(_with_its_fall(found, target, before, before.after(play)))
        if not part.is_rider:
            did_damage = bool(found.hit and found.hit.shares.damage)  # What a ward took does not count.
    return outcomes


def pay(attack: Attack, stage: Stage, *, ends_the_declared: bool) -> str:
    """Takes the attacker's magan, uses and ammunition. Gives any warning about the ammunition."""
    if (attacker := stage.lineup.fighters.get(attack.attacker)) is None:
        return ""
    who = stage.combatant(attacker)
    evaluation, play, warning = who.evaluation, who.play, ""
    if ends_the_declared:
        play = casting.finished(play)
    if attack.magan:
        play = gauges.paid(evaluation, play, attack.magan)
    if attack.is_forced:
        play = conditions.gained(play, EXHAUSTED, held=True)
    for ability in _usable_abilities(who) if attack.ability else ():
        if ability.name == attack.ability:
            play = uses.used(evaluation, play, ability)
    if who.creature and (held := who.attack(attack.using)):
        play = replace(play, armed_with=who.attacks.index(held))
    stage.put(attacker, play)
    kit = evaluation.choices.kit
    if weapon := kit.weapon(attack.weapon):
        after, warning = shot(kit, weapon)
        if after != kit:
            stage.kits[attacker.id] = after
    return warning


def _sentence(name: str, text: str, *, is_real: bool) -> str:
    said = sentence(", ".join(filter(None, [name, text])))
    return f"{said}. Real dice." if is_real else f"{said}."


def _line(attack: Attack, found: Outcome, stage: Stage) -> Line:
    """The players are not told what a foe attacked with, or a DC of its, or any figure of a foe's."""
    part, fighters = found.part, stage.lineup.fighters
    attacker, target = fighters.get(attack.attacker), fighters.get(part.target)
    name = part.blow.type if part.is_rider and part.blow else attack.name
    is_real = part.has_real_dice or bool(attack.miscast and attack.miscast.is_real)
    public = blind = ""
    if target and attack.startle_dc:
        public = "" if target.is_foe else _sentence(name, found.effect, is_real=is_real)
    elif target:
        is_ours = bool(attacker and not attacker.is_foe)
        if target.is_foe:
            seen = found.glimpse if is_ours else ""
        else:
            seen = found.text if is_ours or not attack.magic else found.effect
            blind = _sentence("", found.effect, is_real=is_real) if found.effect else ""
        public = _sentence(name if is_ours else "", seen, is_real=is_real) if seen or is_ours else ""
    text = _sentence(name, found.text, is_real=is_real)
    if part.target == attack.attacker:
        return Line(text, public, part.target, part.target_name)
    return Line(text, public, part.target, part.target_name, attack.attacker, attack.attacker_name, blind)


def story_of(attack: Attack, outcomes: list[Outcome], stage: Stage, warning: str = "") -> Story:
    lines = [_line(attack, each, stage) for each in outcomes]
    attacker = stage.lineup.fighters.get(attack.attacker)
    forced = "Forced the spell, for a tier of Exhausted." if attack.is_forced else ""
    for news in filter(None, [forced, warning]):
        public = news if attacker and not attacker.is_foe else ""
        lines.append(Line(news, public, attack.attacker, attack.attacker_name))
    return Story(tuple(lines), attack.line)
