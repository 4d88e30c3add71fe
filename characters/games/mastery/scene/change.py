"""The one way in for a change at the Table: the locks, the log, and whose pages are redrawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils import timezone

from characters.core import limits, rate_limits
from characters.core.choices.operations import Notice
from characters.core.db.locks import lock_party
from characters.core.db.versions import bump_campaign, bump_fight
from characters.core.fingerprint import fingerprint
from characters.core.seating.party import party_transaction
from characters.core.seating.seats import still_a_member
from characters.games.mastery.scene import story
from characters.games.mastery.scene.lineup import LineUp, line_up, wounds_of
from characters.games.mastery.scene.stage import Reorder, Stage
from characters.games.mastery.scene.story import Story
from characters.models import Campaign, Fight, FightEntry, Membership, PlayStep
from rules.mastery.fight import order

WAITING = FightEntry.Status.WAITING


class Done(NamedTuple):
    notice: Notice | None = None
    step: PlayStep | None = None  # What a GM's Undo would undo.
    entry: FightEntry | None = None


def _in_sight(lineup: LineUp) -> object:
    """All of the fight that any player's page shows, apart from the log."""
    now, seen = lineup.now, {key: each for key, each in lineup.fighters.items() if not each.is_hidden}
    party = {key for key, each in seen.items() if not each.is_foe}
    turns = order.in_order(now, lineup.entrants_in_sight) if now.number else []
    return (
        (now.number, now.die, lineup.present_in_sight, [(each, each in now.done) for each in turns]),
        [(key, key in now.absent, wounds_of(each.combatant)) for key, each in seen.items()],
        [(lineup.ap_left(seen[key]), now.using.get(key), now.phases.get(key)) for key in sorted(party)],
        [
            (entry.pk, part.id, part.is_asked)
            for entry, attack in lineup.attacks
            for part in attack.parts
            if {attack.attacker, part.target} & party
        ],
    )


def players_view(campaign: Campaign) -> object:
    lineup = line_up(campaign)
    return _in_sight(lineup), story.players_log(lineup, story.entries_of(lineup))


@dataclass
class Change:
    member: Membership
    lineup: LineUp
    request_id: str
    is_told: bool = False  # Whether the players' log has gained an entry.

    @property
    def _step_id(self) -> str:
        return PlayStep.OF_A_FIGHT + fingerprint(self.request_id)

    @property
    def entry_made(self) -> FightEntry | None:
        """The entry that this request made when it came before."""
        return self.lineup.fight.entries.filter(request_id=self.request_id).first()

    @property
    def is_repeat(self) -> bool:
        return self.lineup.fight.play_steps.filter(request_id=self._step_id).exists()

    def new_entry(self, **fields: object) -> FightEntry:
        """It is not saved yet."""
        hidden = [each.id for each in self.lineup.fighters.values() if each.is_hidden]
        now = self.lineup.now
        return FightEntry(
            fight=self.lineup.fight, request_id=self.request_id, round=now.number, unseen=hidden, **fields
        )

    def keep_waiting(self, entry: FightEntry) -> None:
        entry.status = WAITING
        entry.save()
        self._read_again(entry)

    def close(self, entry: FightEntry, status: str) -> None:
        entry.status, entry.made = status, timezone.now()
        entry.save()
        self._read_again(entry)
        closed = self.lineup.fight.entries.exclude(status=WAITING).order_by("-made", "-pk")
        FightEntry.objects.filter(
            pk__in=list(closed.values_list("pk", flat=True)[limits.FIGHT_LOG :])
        ).delete()

    def _read_again(self, entry: FightEntry) -> None:
        waiting = {each.pk: each for each in (*self.lineup.waiting, entry)}
        self.lineup = replace(
            self.lineup, waiting=[each for each in waiting.values() if each.status == WAITING]
        )

    def tell(self, entry: FightEntry, told: Story, step: PlayStep | None) -> None:
        entry.story, entry.step = story.to_json(told), step
        self.close(entry, FightEntry.Status.DONE)
        hidden = [each.id for each in self.lineup.fighters.values() if each.is_hidden]
        self.is_told = self.is_told or bool(story.for_a_player(entry, hidden).lines)

    def save(self, stage: Stage, summary: str, reorder: Reorder | None = None) -> PlayStep | None:
        step = stage.save(self.member.user, self._step_id, summary, reorder)
        self.lineup = self.lineup.again()
        return step


@contextmanager
def changing(member: Membership, request_id: str) -> Iterator[Change]:
    """A refusal in the block undoes all of it. The players' pages move only if they would look different."""
    with party_transaction():
        lock_party(member.campaign_id)
        still_a_member(member)
        rate_limits.CLICKS.spend(member.user_id)
        fight, _ = Fight.objects.get_or_create(campaign=member.campaign)
        change = Change(member, line_up(member.campaign, fight), request_id)
        before = _in_sight(change.lineup)
        yield change
        if change.is_told or _in_sight(change.lineup.again()) != before:
            bump_fight(member.campaign_id)
        else:
            bump_campaign(member.campaign_id, secret=True)
