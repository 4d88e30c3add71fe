"""Importing. All of an upload is saved or none of it, and what is already here is left as it is.

New things are saved in batches under a stand-in owner, and become the user's in one step at the end.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import F, OuterRef, Q, Subquery
from django.utils import timezone

from characters.accounts.models import User
from characters.campaigns import operations
from characters.core import access, library, lifecycle, quotas, rate_limits
from characters.core.choices.state import load_all
from characters.core.db import erasing
from characters.core.db.batches import Steps, in_batches
from characters.core.db.locks import for_update, lock_campaign
from characters.core.db.versions import bump_campaign
from characters.core.games.values import Json
from characters.core.seating import seats
from characters.files.character_file import CharacterFile
from characters.models import Campaign, Character, Foe, Handover, JournalEntry, Membership, Seat, Stash
from characters.transfer import fight_keys, journal_keys
from characters.transfer.archives import Archive, CampaignFile, SeatPart
from characters.transfer.shelving import Shelving
from rules import store
from rules.problem import Refused


@dataclass
class ImportResult:
    characters: list[Character] = field(default_factory=list)
    campaigns: list[Campaign] = field(default_factory=list)  # The new ones.
    joined: dict[Campaign, bool] = field(default_factory=dict)  # Those that gained characters, and if hidden.
    skipped: list[str] = field(default_factory=list)
    restored: list[JournalEntry] = field(default_factory=list)  # To campaigns that were here already.
    # How many creatures, encounters and saved entries each campaign, and the user's library, gained.
    prepared: dict[User | Campaign, Counter[type[library.Row]]] = field(default_factory=dict)


def _same_as(source_id: str, prefix: str = "") -> Q:
    return Q(**{f"{prefix}source_id": source_id}) | Q(**{f"{prefix}slug": source_id})


@dataclass
class _Import:
    user: User
    stand_in: User
    archive: Archive
    copies: bool  # Whether what is already here comes in again.
    imported: ImportResult
    reserved: dict[Character, Seat]  # They take these seats at the end.
    shelving: Shelving
    journals: list[tuple[Membership, CampaignFile]]  # Their missing entries are added at the end.
    # Each thing here stands for at most one thing in the archive.
    campaigns_met: set[int] = field(default_factory=set)
    characters_met: set[int] = field(default_factory=set)

    def staging(self) -> Steps:
        places: dict[str, tuple[Membership, SeatPart, bool]] = {}
        fights: dict[Campaign, Json] = {}
        slugs: dict[str, str] = {}  # By each character's id in the zip.
        yield from self.shelving.staging(self.user, self.archive.library)
        for file in self.archive.campaigns:
            me = self.known_campaign(file)
            self.imported.skipped += [file.name] if me else []
            is_new = me is None
            me = me or self.new_campaign(file)
            self.campaigns_met.add(me.campaign_id)
            places |= {name: (me, seat, is_new) for name, seat in file.seats.items()}
            if me.is_gm:
                yield from self.shelving.staging(me.campaign, file.prepared, is_new=is_new)
            if me.is_gm and not is_new:
                self.journals.append((me, file))
            if is_new:
                yield from self.new_journal(file, me)
                self.new_foes(file, me.campaign)
                fights[me.campaign] = file.fight
            yield
        for name, character_file in self.archive.characters.items():
            me, seat, is_new = places.get(name, (None, None, False))
            known = self.known_character(name, character_file, me)
            self.imported.skipped += [known.name] if known else []
            character = known or self.new_character(name, character_file)
            self.characters_met.add(character.pk)
            if name in self.archive.ids:
                slugs[self.archive.ids[name]] = character.slug
            is_free = not (character.seat or character in self.reserved or (known and not is_new))
            if me and seat and me.is_gm and is_free and not me.campaign.deleted:
                self.reserve(character, me.campaign, seat, is_new)
            yield
        for campaign, fight in fights.items():
            fight_keys.save(campaign, fight, slugs)
            yield

    def reserve(self, character: Character, campaign: Campaign, given: SeatPart, is_new: bool) -> None:
        """A campaign that has other members by now shows them nothing until the GM says so."""
        has_others = not is_new and campaign.members.count() > 1
        played_by = f"Played by {given.player}." if given.player else ""
        notes = given.gm_notes if played_by in given.gm_notes else f"{given.gm_notes}\n\n{played_by}".lstrip()
        placed = {
            "hidden": given.hidden or has_others,
            "retired": given.retired or given.fallen,
            "is_foe": given.apart,
        }
        self.reserved[character] = campaign.seats.create(
            character=character, gm_notes=notes, fallen=given.fallen, epitaph=given.epitaph, **placed
        )
        if character.owner_id == self.stand_in.pk:
            seats.forget_copies(character, campaign)
        if not is_new:
            self.imported.joined[campaign] = has_others

    def known_campaign(self, file: CampaignFile) -> Membership | None:
        """By its id or, in a zip from release 0.2, by its name."""
        mine = Membership.objects.filter(
            _same_as(file.id, "campaign__") if file.id else Q(campaign__name=file.name),
            user__in=[self.user, self.stand_in],
            campaign__game=file.game.id,
            campaign__deleted__isnull=not file.deleted,
        ).exclude(campaign__in=self.campaigns_met)
        return None if self.copies else mine.select_related("campaign__rulebook").order_by("pk").first()

    def new_campaign(self, file: CampaignFile) -> Membership:
        campaign = Campaign(game=file.game.id, name=file.name, house_rules=file.house_rules)
        campaign.source_id = "" if self.copies else file.id
        campaign.foe_numbers = file.foe_numbers
        campaign.starting_level = file.starting_level
        campaign.deleted = timezone.now() if file.deleted else None
        gm = operations.create(self.stand_in, campaign)
        store.save(campaign.rulebook, file.entries)
        if file.stash:
            Stash.objects.create(campaign=campaign, play=file.stash)
        Handover.objects.bulk_create(
            Handover(campaign=campaign, made=datetime.fromisoformat(each.made), text=each.text)
            for each in file.handovers
        )
        self.imported.campaigns.append(campaign)
        return gm

    def new_journal(self, file: CampaignFile, gm: Membership) -> Steps:
        for entry in journal_keys.missing(gm, self.user.pk, file.journal):
            entry.save()
            yield

    def new_foes(self, file: CampaignFile, campaign: Campaign) -> None:
        Foe.objects.bulk_create(
            Foe(
                campaign=campaign,
                encounter=self.shelving.encounters.get((campaign, each.encounter))
                if each.encounter
                else None,
                **each.model_dump(include={"name", "stats", "play", "hidden"}),
            )
            for each in file.foes
        )

    def known_character(self, name: str, file: CharacterFile, me: Membership | None) -> Character | None:
        """By its id. Without one: by its name on the roster, or its name and choices among the user's."""
        if self.copies or not self.archive.has_index:
            return None
        source_id = self.archive.ids.get(name)
        alike = (_same_as(source_id) if source_id else Q(name=file.name)) & Q(game=file.game.id)
        if me and (seated := access.roster(me).filter(alike).exclude(pk__in=self.characters_met).first()):
            return seated
        mine = Character.objects.filter(alike, owner__in=[self.user, self.stand_in]).exclude(
            pk__in=self.characters_met
        )
        if name not in self.archive.deleted:
            mine = mine.filter(deleted=None)
        same = (each for each in load_all(mine[:20]) if source_id or each.choices == file.content.choices)
        return next((each.character for each in same), None)

    def new_character(self, name: str, file: CharacterFile) -> Character:
        character = lifecycle.create(
            self.stand_in,
            file.game,
            file.name,
            file.content.choices,
            "Uploaded from a file",
            rulebook=file.content.rulebook,
            house_rules=file.house_rules,
            notes=file.notes,
            private_notes=file.private_notes,
            identity=file.identity,
            portrait=file.portrait,
            play=file.play,
            source_id="" if self.copies else self.archive.ids.get(name, ""),
        )
        if name in self.archive.deleted:
            character.deleted = timezone.now()
            character.save(update_fields=["deleted"])
        self.imported.characters.append(character)
        return character


def _known_ids(user: User, archives: Sequence[Archive]) -> set[str]:
    """Those in the archives that the user has from an upload."""
    ids = {
        source_id
        for each in archives
        for source_id in (*each.ids.values(), *(file.id for file in each.campaigns))
    }
    mine = (user.characters.all(), Campaign.objects.filter(members__user=user))
    return {
        source_id
        for each in mine
        for source_id in each.exclude(source_id="").values_list("source_id", flat=True)
    } & ids


def _hand_over(user: User, stand_in: User, imported: ImportResult, reserved: dict[Character, Seat]) -> None:
    """Every limit is checked here, while nothing is the user's yet."""
    quotas.room_for_a_member(user, more=sum(not each.deleted for each in imported.campaigns))
    for campaign, more in Counter(
        seat.campaign for each, seat in reserved.items() if not each.deleted
    ).items():
        quotas.room_for_a_seat(campaign, more)
    lifecycle.move_to_new_owner(stand_in, user)
    Membership.objects.filter(user=stand_in).update(user=user, name=str(user))
    still_run = operations.running(user).filter(campaign__deleted=None).values("campaign")
    places = Seat.objects.filter(pk__in=[each.pk for each in reserved.values()], campaign__in=still_run)
    user.characters.filter(pk__in=places.values("character"), seat=None).update(
        seat=Subquery(places.filter(character=OuterRef("pk")).values("pk")),
        version=F("version") + 1,
    )
    for campaign, is_hidden in imported.joined.items():
        bump_campaign(campaign.pk, secret=is_hidden)


def _restore_journal(user: User, gm: Membership, file: CampaignFile) -> list[JournalEntry]:
    if not operations.running(user).filter(pk=gm.pk).exists():
        return []
    entries = JournalEntry.objects.bulk_create(journal_keys.missing(gm, user.pk, file.journal))
    if entries:
        bump_campaign(gm.campaign_id, secret=all(each.is_secret for each in entries))
    return entries


def bring_in(
    user: User, archives: Sequence[Archive], request_key: str, *, copies: bool
) -> ImportResult | None:
    """None when this request was carried out before."""
    has_campaigns = any(each.campaigns for each in archives)
    imported = ImportResult()
    is_repeat = False

    def lock_first() -> None:
        if has_campaigns:
            lock_campaign(members__user=user)

    def steps(stand_in: User) -> Steps:
        nonlocal is_repeat
        shelving = Shelving(user, stand_in, request_key, copies, imported.skipped, imported.prepared)
        if is_repeat := bool(lifecycle.made_by(user, request_key)) or shelving.is_repeat():
            return
        had = _known_ids(user, archives)
        reserved: dict[Character, Seat] = {}
        journals: list[tuple[Membership, CampaignFile]] = []
        for archive in archives:
            yield from _Import(
                user, stand_in, archive, copies, imported, reserved, shelving, journals
            ).staging()
        if is_repeat := bool(lifecycle.made_by(user, request_key)) or shelving.is_repeat():
            return
        if _known_ids(user, archives) != had:
            raise Refused("Another upload has just brought some of this one. Upload it again for the rest.")
        _hand_over(user, stand_in, imported, reserved)
        shelving.hand_over()
        for gm, file in journals:
            imported.restored += _restore_journal(user, gm, file)
        for character in imported.characters[:1]:
            lifecycle.with_receipt(character, request_key)
        for character in reserved.keys() - set(imported.characters):
            for now in for_update(user.characters.filter(pk=character.pk, seat=reserved[character])):
                seats.forget_copies(now, reserved[character].campaign)
            yield

    if has_campaigns:
        rate_limits.NEW_CAMPAIGNS.spend(user.pk)
    with erasing.stand_in() as stand_in:
        in_batches(steps(stand_in), lock_first)
    return None if is_repeat else imported
