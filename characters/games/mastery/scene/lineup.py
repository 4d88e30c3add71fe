"""Everyone at a campaign's Table, and its fight as it stands.

A line-up holds the GM's secrets. Only `rows`, `phone` and `story` decide what a player gets of it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.crypto import salted_hmac
from pydantic import TypeAdapter

from characters.core import access
from characters.core.choices.state import AnyState, load, load_all, rules_of
from characters.core.db.locks import Gone
from characters.core.games.looks import Look
from characters.core.games.values import Json
from characters.games.mastery.creatures import storage
from characters.games.mastery.creatures.looks import look_of
from characters.games.mastery.play.storage import from_json
from characters.games.mastery.scene import attack, moves
from characters.games.mastery.scene.attack import Attack
from characters.models import Campaign, Character, Fight, FightEntry, Foe, Membership
from rules.mastery.combat.combatant import Combatant
from rules.mastery.companions.active import active_companions
from rules.mastery.creatures.creature import PHASES
from rules.mastery.evaluation import Evaluation
from rules.mastery.fight import order
from rules.mastery.fight.order import Entrant, Round, Turn
from rules.mastery.play.foes import stand_in
from rules.mastery.play.state import Play
from rules.problem import Refused

GONE = "They are no longer at the Table."
_ROUND = TypeAdapter(Round)


def round_in(stored: Json) -> Round:
    return _ROUND.validate_python(stored)


def round_json(now: Round) -> Json:
    data: Json = _ROUND.dump_python(now, mode="json", exclude_defaults=True)
    return data


def as_inflicter(fighter_id: str) -> str:
    """A condition names its inflicter in its victim's file, which must not hold a hidden foe's id."""
    return salted_hmac("inflicter", fighter_id).hexdigest()[:16]


def wounds_of(combatant: Combatant) -> str:
    """All that the players learn of a shown foe's state."""
    return "out" if combatant.is_out else "hurt" if combatant.health.lost else "unhurt"


def outward(who: Character | Foe) -> object:
    """What other players' phones show of it, or sort the order by. A change in this redraws them."""
    if isinstance(who, Foe):
        creature = storage.from_json(who.name, who.stats)
        evaluation = stand_in(rules_of(who.campaign).house_rules, creature)
    elif who.seat and who.seat.in_party:
        return [who.play.get(key) for key in ("conditions", "dying", "declared", "companions")]
    else:
        evaluation = load(who).evaluation
    return wounds_of(Combatant(evaluation, from_json(who.play)))


@dataclass(frozen=True)
class Fighter:
    """A character, a companion or a creature. A companion's id is its owner's slug, a hyphen and its own."""

    id: str
    name: str
    look: Look
    title: str
    is_foe: bool
    is_hidden: bool
    holder: Character | Foe  # The row that stores its state of play.
    holders_evaluation: Evaluation
    combatant: Combatant
    companion_id: str = ""

    @property
    def player_id(self) -> int | None:
        """The user who is asked when it is attacked. A foe has none."""
        return None if self.is_foe or isinstance(self.holder, Foe) else self.holder.owner_id

    def is_run_by(self, member: Membership) -> bool:
        return member.is_gm or self.player_id == member.user_id

    @cached_property
    def move(self) -> moves.Move | None:
        """What it has declared, or else its usual attack."""
        return moves.declared(self.combatant)


@dataclass(frozen=True)
class LineUp:
    campaign: Campaign
    fight: Fight  # It is not saved until something happens at this Table.
    states: Sequence[AnyState]
    creatures: Sequence[tuple[Foe, Evaluation]]
    waiting: Sequence[FightEntry]

    def again(self, now: Round | None = None) -> "LineUp":
        """The same rows, read anew after their states of play have changed, and perhaps in another round."""
        return replace(self, fight=Fight(play=round_json(now)) if now else self.fight)

    @cached_property
    def now(self) -> Round:
        return round_in(self.fight.play)

    def _combatant(self, fighter_id: str, evaluation: Evaluation, play: Play) -> Combatant:
        return Combatant(evaluation, play, self.now.using.get(fighter_id, ""))

    def _of_character(self, state: AnyState) -> Iterator[Fighter]:
        character, play = state.character, from_json(state.character.play)
        assert character.seat
        is_foe = not character.seat.in_party
        owner = Fighter(
            character.slug,
            character.name if is_foe else character.label,
            state.look,
            state.title,
            is_foe,
            character.seat.hidden,
            character,
            state.evaluation,
            self._combatant(character.slug, state.evaluation, play),
        )
        yield owner
        for each in active_companions(state.evaluation, play):
            its_id = f"{character.slug}-{each.companion.id}"
            title = each.creature.name if each.name != each.creature.name else "Companion"
            yield replace(
                owner,
                id=its_id,
                name=f"{owner.name}’s {each.name}",
                look=look_of(each.creature),
                title=f"{title} · shared health" if each.shares_health else title,
                is_hidden=is_foe,  # Showing a foe does not show what is on its sheet.
                combatant=self._combatant(its_id, each.evaluation, each.play),
                companion_id=each.companion.id,
            )

    def _of_creature(self, foe: Foe, evaluation: Evaluation) -> Fighter:
        assert evaluation.creature
        look, title = look_of(evaluation.creature), evaluation.creature.title
        combatant = self._combatant(foe.slug, evaluation, from_json(foe.play))
        return Fighter(foe.slug, foe.name, look, title, True, foe.hidden, foe, evaluation, combatant)

    @cached_property
    def fighters(self) -> dict[str, Fighter]:
        """By id, with the party first."""
        found = [each for state in self.states for each in self._of_character(state)]
        found += (self._of_creature(*each) for each in self.creatures)
        return {each.id: each for each in sorted(found, key=lambda each: each.is_foe)}

    def known_to(self, member: Membership, fighter_id: str) -> Fighter:
        """A player gets the same refusal for a hidden foe as for one that does not exist."""
        found = self.fighters.get(fighter_id)
        if found is None or (found.is_hidden and not member.is_gm):
            raise Refused("That target is no longer at the Table.")
        return found

    def run_by(self, member: Membership, fighter_id: str) -> Fighter:
        found = self.fighters.get(fighter_id)
        if found is None or not found.is_run_by(member):
            raise Gone(GONE)
        return found

    def takes_part(self, fighter: Fighter) -> bool:
        return not (fighter.combatant.is_out or fighter.id in self.now.absent)

    def entrant(self, fighter: Fighter) -> Entrant:
        creature = fighter.combatant.creature
        if creature and len(creature.phases) > 1:
            return Entrant(fighter.id, fighter.is_foe, tuple(dict.fromkeys(creature.phases)))
        usual = fighter.combatant.phase(fighter.move.phase if fighter.move else "Fast")
        return Entrant(fighter.id, fighter.is_foe, (self.now.phases.get(fighter.id, usual),))

    @cached_property
    def entrants(self) -> list[Entrant]:
        return [self.entrant(each) for each in self.fighters.values() if self.takes_part(each)]

    @cached_property
    def entrants_in_sight(self) -> list[Entrant]:
        """The players' order has only these, so a hidden foe's turn leaves no gap in it."""
        return [each for each in self.entrants if not self.fighters[each.id].is_hidden]

    def entrants_for(self, member: Membership) -> list[Entrant]:
        return self.entrants if member.is_gm else self.entrants_in_sight

    @cached_property
    def present(self) -> Turn | None:
        return order.current(self.now, self.entrants) if self.now.number else None

    @cached_property
    def present_in_sight(self) -> Turn | None:
        return order.current(self.now, self.entrants_in_sight) if self.now.number else None

    @cached_property
    def attacks(self) -> list[tuple[FightEntry, Attack]]:
        """Those that wait, oldest first."""
        return [(each, attack.from_json(each.attack)) for each in self.waiting]

    @property
    def phase(self) -> str:
        return self.present.phase if self.present else PHASES[-1]

    def is_before_its_turn(self, fighter_id: str) -> bool:
        """A player who is told that it is their turn is on it, even while a hidden foe has the turn."""
        fighter = self.fighters.get(fighter_id)
        entrants = self.entrants if fighter and fighter.is_hidden else self.entrants_in_sight
        return bool(self.now.number) and order.is_before_its_turn(self.now, entrants, fighter_id)

    def is_still_declared(self, entry: FightEntry, made: Attack) -> bool:
        """Whether the caster's sheet has the declaration that it had when the spell was rolled."""
        caster = self.fighters.get(made.attacker)
        declared = caster.combatant.play.declared if caster else None
        if not (caster and declared and declared.name == made.declared):
            return False
        since = caster.holder.play_steps.filter(
            made__gt=entry.made, undone=False, changes__has_key="declared"
        )
        return all(after for _, after in (step.changes["declared"] for step in since))

    def has_cast_its_spell(self, fighter: Fighter) -> bool:
        """Whether the spell that it declared on its sheet waits to land. That casting costs no more magan."""
        return any(
            each.attacker == fighter.id and not each.magan and self.is_still_declared(entry, each)
            for entry, each in self.attacks
        )

    def has_paid_for(self, fighter: Fighter, spell: str) -> bool:
        declared = fighter.combatant.play.declared
        return bool(declared and declared.name == spell) and not self.has_cast_its_spell(fighter)

    def purse(self, fighter: Fighter, phase: str = "") -> str | None:
        return order.purse_of(self.entrant(fighter), phase or self.phase)

    def _waiting_on_its_ap(self, fighter: Fighter) -> list[Attack]:
        """The attacks, by anyone, that have waited since it got its present AP."""
        return [
            each
            for entry, each in self.attacks
            if entry.round == self.now.number and self.purse(fighter, each.phase) == self.purse(fighter)
        ]

    def _waiting_of(self, fighter: Fighter) -> list[Attack]:
        return [each for each in self._waiting_on_its_ap(fighter) if each.attacker == fighter.id]

    def attacks_made(self, fighter: Fighter) -> int:
        """How many a creature has made with its present AP. For a character, it counts only spells."""
        waiting = sum(each.is_counted for each in self._waiting_of(fighter))
        return self.now.attacks.get(self.purse(fighter) or "", 0) + waiting

    def move_now(self, fighter: Fighter, move: moves.Move) -> moves.Move:
        """A creature has its other hand's attack once in a phase, and always outside a fight."""
        if not (self.now.number and fighter.combatant.creature and move.strike and move.strike.other_hand):
            return move
        is_waiting = any(each.has_extra_attack for each in self._waiting_of(fighter))
        if is_waiting or self.purse(fighter) in self.now.extra_attacks:
            return moves.of_strike(fighter.combatant, replace(move.strike, other_hand=None))
        return move

    def ap_used(self, fighter: Fighter) -> int:
        """An attack changes nothing until it lands, so its AP are only promised while it waits."""
        promised = sum(each.ap_costs[fighter.id] for each in self._waiting_on_its_ap(fighter))
        return self.now.spent.get(self.purse(fighter) or "", 0) + promised

    def ap_left(self, fighter: Fighter) -> int | None:
        """It is None outside a fight, where nobody counts AP."""
        if not self.now.number:
            return None
        return max(0, fighter.combatant.ap - self.ap_used(fighter)) if self.purse(fighter) else 0

    def moment(self, fighter: Fighter) -> str:
        """A form for an attack sends this back, so that of two who send it at once only one attacks."""
        return f"{self.now.number}.{self.ap_used(fighter)}"


def line_up(campaign: Campaign, fight: Fight | None = None) -> LineUp:
    fight = fight or Fight.objects.filter(campaign=campaign).first() or Fight()
    fight.campaign = campaign
    characters, foes = access.at_the_table(campaign)
    house_rules = rules_of(campaign).house_rules
    creatures = [(each, stand_in(house_rules, storage.from_json(each.name, each.stats))) for each in foes]
    waiting = FightEntry.objects.filter(fight=campaign.pk, status=FightEntry.Status.WAITING).order_by("pk")
    return LineUp(campaign, fight, load_all(characters), creatures, list(waiting))
