"""Importing. All of an upload is saved or none of it, and what is already here is left as it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from characters.accounts.models import User
from characters.campaigns import operations
from characters.core import access, lifecycle, rate_limits, seats
from characters.core.locks import lock_campaign
from characters.core.state import load_all
from characters.files.character_file import CharacterFile
from characters.models import Campaign, Character, Foe, Membership
from characters.transfer.archives import Archive, CampaignFile, FoePart, SeatPart
from rules import store


@dataclass
class ImportResult:
    characters: list[Character] = field(default_factory=list)
    campaigns: list[Campaign] = field(default_factory=list)  # The new ones.
    joined: dict[Campaign, bool] = field(default_factory=dict)  # Those that gained characters, and if hidden.
    skipped: list[str] = field(default_factory=list)


def _same_as(origin: str, prefix: str = "") -> Q:
    return Q(**{f"{prefix}origin": origin}) | Q(**{f"{prefix}slug": origin})


@dataclass
class _Import:
    user: User
    archive: Archive
    copies: bool  # Whether what is already here comes in again.
    imported: ImportResult
    # Each thing here stands for at most one thing in the archive.
    campaigns_met: set[int] = field(default_factory=set)
    characters_met: set[int] = field(default_factory=set)

    def run(self) -> None:
        places: dict[str, tuple[Membership, SeatPart, bool]] = {}
        for file in self.archive.campaigns:
            me = self.known_campaign(file)
            self.imported.skipped += [file.name] if me else []
            is_new = me is None
            me = me or self.new_campaign(file)
            self.campaigns_met.add(me.campaign_id)
            places |= {name: (me, seat, is_new) for name, seat in file.seats.items()}
        for name, character_file in self.archive.characters.items():
            me, seat, is_new = places.get(name, (None, None, False))
            known = self.known_character(name, character_file, me)
            self.imported.skipped += [known.name] if known else []
            character = known or self.new_character(name, character_file)
            self.characters_met.add(character.pk)
            if (
                me
                and seat
                and me.is_gm
                and not (me.campaign.deleted or character.seat or (known and not is_new))
            ):
                self.seat(character, me, seat, is_new)

    def known_campaign(self, file: CampaignFile) -> Membership | None:
        """By its id or, in a zip from release 0.2, by its name."""
        mine = Membership.objects.filter(
            _same_as(file.id, "campaign__") if file.id else Q(campaign__name=file.name),
            user=self.user,
            campaign__game=file.game.id,
            campaign__deleted__isnull=not file.deleted,
        ).exclude(campaign__in=self.campaigns_met)
        return None if self.copies else mine.select_related("campaign__rulebook").order_by("pk").first()

    def new_campaign(self, file: CampaignFile) -> Membership:
        campaign = Campaign(game=file.game.id, name=file.name, house_rules=file.house_rules)
        campaign.origin = "" if self.copies else file.id
        campaign.deleted = timezone.now() if file.deleted else None
        gm = operations.create(self.user, campaign)
        store.save(campaign.rulebook, file.entries)
        Foe.objects.bulk_create(
            Foe(campaign=campaign, **each.model_dump(include=set(FoePart.model_fields))) for each in file.foes
        )
        self.imported.campaigns.append(campaign)
        return gm

    def known_character(self, name: str, file: CharacterFile, me: Membership | None) -> Character | None:
        """By its id. Without one: by its name on the roster, or its name and choices among the user's."""
        if self.copies or not self.archive.has_index:
            return None
        origin = self.archive.ids.get(name)
        alike = (_same_as(origin) if origin else Q(name=file.name)) & Q(game=file.game.id)
        if me and (seated := access.roster(me).filter(alike).exclude(pk__in=self.characters_met).first()):
            return seated
        mine = Character.objects.filter(alike, owner=self.user).exclude(pk__in=self.characters_met)
        if name not in self.archive.deleted:
            mine = mine.filter(deleted=None)
        same = (each for each in load_all(mine[:20]) if origin or each.choices == file.content.choices)
        return next((each.character for each in same), None)

    def new_character(self, name: str, file: CharacterFile) -> Character:
        character = lifecycle.create(
            self.user,
            file.game,
            file.name,
            file.content.choices,
            "Uploaded from a file",
            rulebook=file.content.rulebook,
            house_rules=file.house_rules,
            notes=file.notes,
            private_notes=file.private_notes,
            identity=file.identity,
            play=file.play,
            origin="" if self.copies else self.archive.ids.get(name, ""),
        )
        if name in self.archive.deleted:
            character.deleted = timezone.now()
            character.save(update_fields=["deleted"])
        self.imported.characters.append(character)
        return character

    def seat(self, character: Character, gm: Membership, given: SeatPart, is_new: bool) -> None:
        """A campaign that has other members by now shows them nothing until the GM says so."""
        has_others = not is_new and gm.campaign.members.count() > 1
        seats.seat(character, gm, hidden=given.hidden or has_others)
        seats.forget_copies(character, gm.campaign)
        played_by = f"Played by {given.player}." if given.player else ""
        notes = given.gm_notes if played_by in given.gm_notes else f"{given.gm_notes}\n\n{played_by}".lstrip()
        character.seats.filter(campaign=gm.campaign).update(
            retired=given.retired, apart=given.apart, gm_notes=notes
        )
        if not is_new:
            self.imported.joined[gm.campaign] = has_others


@transaction.atomic
def bring_in(
    user: User, archives: Sequence[Archive], request_key: str, *, copies: bool
) -> ImportResult | None:
    """None when this request was carried out before."""
    if any(each.campaigns for each in archives):
        lock_campaign(members__user=user)
        rate_limits.NEW_CAMPAIGNS.spend(user.pk)
    if lifecycle.made_by(user, request_key):
        return None
    imported = ImportResult()
    for archive in archives:
        _Import(user, archive, copies, imported).run()
    for character in imported.characters[:1]:
        lifecycle.with_receipt(character, request_key)
    return imported
