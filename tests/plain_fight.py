"""One plain fight at a time, with real dice and the function that the Table uses for each attack.

It is what the simulation is tested and timed against, so it shares only the caster's means with it.
"""

from dataclasses import replace

from rules.mastery.combat import attacking, defending, magic
from rules.mastery.combat.hits import resolve
from rules.mastery.combat.strikes import Blow
from rules.mastery.dice import roll
from rules.mastery.dice.roller import throw_dice
from rules.mastery.odds.exact import means_by_option
from rules.mastery.play import gauges

PHASES = ("Fast", "Moderate", "Slow")


class Someone:
    def __init__(self, fighter, means):
        self.fighter, self.means, self.who = fighter, means, fighter.combatant
        self.phases = self.who.creature.phases if self.who.creature else ()
        weapons = self.who.evaluation.choices.kit.weapons
        self.listed = weapons[0].listed if weapons else None
        self.ap = self.loading = 0
        self.stands = bool(self.who.health.left)

    def becomes(self, play):
        if play != self.who.play:
            self.who = self.who.after(play)
            self.stands = bool(self.who.health.left)

    def declares(self, enemies):
        who = self.who
        self.ap = 0 if self.phases else who.ap
        keeps = any(not each.ability for each in defending.defenses(who, Blow(0, "Cutting")))
        self.to_attack_with = min(who.ap - keeps, who.most_attacks)
        self.reserved = 0 if self.phases else self.to_attack_with
        options, self.spell = self.fighter.options, None
        if len(options) > 1:
            magan = gauges.magan(who.evaluation, who.play).left
            standing = [each.fighter for each in enemies if each.stands]
            payable = [at for at, each in enumerate(options) if each is None or each.cost <= magan]
            best = max(payable, key=lambda at: sum(self.means[self.fighter, x][at] for x in standing))
            self.spell = options[best]
        phases = []
        if self.spell:
            self.becomes(gauges.paid(who.evaluation, who.play, self.spell.cost))
            phases.append(self.spell.magic.phase)
        if not self.spell or self.to_attack_with > self.spell.magic.ap:
            phases.append(self.listed.speed.split("/")[1] if self.loading else who.in_hand.phase)
        self.phase = who.phase(*phases)

    def acts_in(self, phase):
        if self.phases:
            return phase in self.phases and PHASES.index(phase) >= PHASES.index(self.phase)
        return phase == self.phase

    def gets_its_ap(self, phase):
        if phase in self.phases:
            self.ap = self.who.ap
            self.reserved = self.to_attack_with if self.acts_in(phase) else 0


def rolled(action, random):
    return throw_dice(roll.resolve(action.roll), random)


def strikes(attacker, strike, target, random, is_extra=False):
    who = target.who
    kind = min(strike.types, key=lambda each: (each in who.immunities, who.resistances[each]))
    if strike.is_missile and not is_extra:
        aim = attacking.aim(attacker.who, who)
        if not aim.hits(rolled(aim.action, random).total):
            return
    result = rolled(attacking.at_target(strike.action, who, kind, is_missile=strike.is_missile), random)
    blow, defense = strike.blow(result.total, kind, result.dice), None
    for way in defending.defenses(who, blow, target.ap - target.reserved)[:1]:
        if not way.ability:
            target.ap -= 1
            defense = rolled(way.action, random).total
    hit = resolve(who, blow, defense)
    target.becomes(hit.play)
    for extra in strike.extras if hit.shares.damage else ():
        strikes(attacker, extra, target, random, is_extra=True)


def casts(caster, spell, target, random):
    spell = replace(spell, condition="", attrition=0)  # A plain fight adds no conditions.
    trial = magic.trials(spell, target.who)[0]
    passed = not trial.off and rolled(trial, random).success
    result = rolled(attacking.at_target(caster.who.action(spell.roll_id), target.who, spell.form), random)
    target.becomes(magic.spell_lands(spell, target.who, [passed], result.total, result.dice).play)


def takes_its_turn(one, enemies, random):
    def at_random():
        standing = [each for each in enemies if each.stands]
        return [random.choice(standing)] if standing else []

    ap = one.to_attack_with
    if one.spell:
        ap -= one.spell.magic.ap
        for target in at_random():
            casts(one, one.spell.magic, target, random)
    for spent in range(ap):
        if one.loading:
            one.loading -= 1
            continue
        one.loading = one.listed.reload_ap if one.listed else 0
        strike = one.who.in_hand
        uses_both_hands = strike.other_hand and not (one.who.creature and spent)
        for each in [strike, strike.other_hand] if uses_both_hands else [strike]:
            for target in at_random():
                strikes(one, each, target, random)


def fights(party, foes, runs, random):
    """Yields, for each fight, whether it was won, its rounds, and whether each character fell."""
    means = {(one, foe): means_by_option(one, foe) for one in party for foe in foes}
    for _ in range(runs):
        ours, theirs = ([Someone(each, means) for each in side] for side in (party, foes))
        rounds = 0
        while rounds < 50 and all(any(each.stands for each in side) for side in (ours, theirs)):
            rounds += 1
            sides = [(ours, theirs), (theirs, ours)]
            for side, enemies in sides:
                for one in side:
                    if one.stands:
                        one.declares(enemies)
            if random.randint(1, 6) > 3:
                sides.reverse()
            for phase in PHASES:
                for one in ours + theirs:
                    if one.stands:
                        one.gets_its_ap(phase)
                for side, enemies in sides:
                    for one in side:
                        if one.stands and one.acts_in(phase):
                            takes_its_turn(one, enemies, random)
        yield not any(each.stands for each in theirs), rounds, [not each.stands for each in ours]
