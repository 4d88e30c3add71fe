"""Changes to several fighters, held back so that they can be shown first and then saved as one step."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from characters.accounts.models import User
from characters.core.games.values import PlayChange
from characters.core.playing import play as core_play
from characters.games.mastery.pack.owned import owned_json
from characters.games.mastery.play.operations import gauge_news, step
from characters.games.mastery.play.storage import from_json
from characters.games.mastery.scene.attack import Attack
from characters.games.mastery.scene.lineup import Fighter, LineUp, round_json
from characters.models import PlayStep
from rules.mastery.combat.combatant import Combatant
from rules.mastery.companions.active import active_companion
from rules.mastery.equipment.kit import Kit
from rules.mastery.fight.order import Entrant, Round
from rules.mastery.play import gauges
from rules.mastery.play.state import Play

Reorder = Callable[[Round, Sequence[Entrant]], Round]


class Stage:
    def __init__(self, lineup: LineUp) -> None:
        self.lineup = lineup
        self.now = lineup.now
        # These are by the slug of the character or creature that stores them.
        self.plays: dict[str, Play] = {}
        self.kits: dict[str, Kit] = {}

    def _stored_play(self, fighter: Fighter) -> Play:
        return self.plays.get(fighter.holder.slug) or from_json(fighter.holder.play)

    def combatant(self, fighter: Fighter) -> Combatant:
        if fighter.holder.slug not in self.plays:
            return fighter.combatant
        play = self._stored_play(fighter)
        if fighter.companion_id:
            play = active_companion(fighter.holders_evaluation, play, fighter.companion_id).play
        return fighter.combatant.after(play)

    def put(self, fighter: Fighter, play: Play) -> None:
        """What hurts or heals a familiar does so to its owner."""
        if play == self.combatant(fighter).play:
            return
        if fighter.companion_id:
            evaluation, owners = fighter.holders_evaluation, self._stored_play(fighter)
            active = active_companion(evaluation, owners, fighter.companion_id)
            if active.shares_health:
                owners = gauges.moved(evaluation, owners, "health", owners.health_lost - play.health_lost)
            play = owners.with_companion(active.after(play))
        self.plays[fighter.holder.slug] = play

    def spend(self, costs: Counter[str], phase: str = "") -> None:
        """Takes AP by id. Those who have left meanwhile are passed over."""
        spent = Counter(self.now.spent)
        for fighter_id, ap in costs.items():
            fighter = self.lineup.fighters.get(fighter_id)
            if purse := fighter and self.lineup.purse(fighter, phase):
                spent[purse] += ap
        self.now = replace(self.now, spent=dict(+spent))

    def count(self, attack: Attack) -> None:
        """Takes its AP, and counts it toward its maker's limits, in the phase in which it was made."""
        self.spend(attack.ap_costs, attack.phase)
        attacker = self.lineup.fighters.get(attack.attacker)
        if not (purse := attacker and self.lineup.purse(attacker, attack.phase)):
            return
        if attack.is_counted:
            made = self.now.attacks.get(purse, 0) + 1
            self.now = replace(self.now, attacks={**self.now.attacks, purse: made})
        if attack.has_extra_attack:
            self.now = replace(self.now, extra_attacks={**self.now.extra_attacks, purse: 1})

    def _change(self, fighter: Fighter, headline: str) -> PlayChange:
        play = self._stored_play(fighter)
        change = step(play, headline, gauge_news(fighter.holders_evaluation, fighter.combatant.play, play))
        kit = self.kits.get(fighter.id)
        return change._replace(owned=owned_json(kit)) if kit else change

    def save(self, actor: User, request_id: str, summary: str, reorder: Reorder | None) -> PlayStep | None:
        """Gives one of the steps, if anything changed. The caller holds `lock_party`.

        Only GMs read the `summary`. `reorder` moves the turn, among the fighters as the changes leave them.
        """
        headline = f"In round {self.now.number}" if self.now.number else "At the Table"
        changed = [self.lineup.fighters[slug] for slug in self.plays | self.kits]
        steps = [
            core_play.record(each.holder, actor, self._change(each, headline), request_id) for each in changed
        ]
        now = reorder(self.now, self.lineup.again(self.now).entrants) if reorder else self.now
        own = core_play.record(self.lineup.fight, actor, PlayChange(round_json(now), summary), request_id)
        taken = [each for each in (own, *steps) if each]
        # The count lets an undo refuse when one of them has left, and its step with it.
        PlayStep.objects.filter(pk__in=[each.pk for each in taken]).update(parties=len(taken))
        return taken[0] if taken else None
