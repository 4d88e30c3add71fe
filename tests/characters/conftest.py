from types import SimpleNamespace

import pytest

from characters.campaigns.way_back import token_for
from characters.core import portraits
from characters.core.fingerprint import fingerprint
from characters.files.pictures import cleaned
from characters.models import Ask, Campaign, Character, Encounter, Foe, LoggedRoll
from rules.mastery.equipment.kit import Kit, Weapon
from tests.factories import UserFactory
from tests.fighting import AtTheTable
from tests.photos import photo
from tests.scenario import example
from tests.visitor import Visitor, stored


@pytest.fixture
def world(gm, campaign, player):
    """A campaign in each game and a visitor in each role, with marker text wherever something is private."""
    kit = Kit((Weapon("Swords", "Two-handed"),))
    hero = player.makes("Fighter", 2, {3: "Swords"}, adjustments=[(2, "skill", 1)], kit=kit)
    player.joins(campaign, "Oda", hero)
    villain = gm.makes(name="HIDDEN-CHARACTER")
    gm.joins(campaign, "keeper", villain, hidden=True)
    cast = {
        "owner": player,
        "gm": gm,
        **{role: Visitor(UserFactory()) for role in ("fellow", "former", "stranger")},
    }
    cast["host"] = Visitor(UserFactory(is_staff=True))
    cast |= {role: Visitor() for role in ("holder", "revoked", "anonymous")}
    for role in ("fellow", "former"):
        cast[role].joins(campaign, role, cast[role].makes())
    cast["former"].submits("campaigns:leave", campaign)

    smaller_games = {}
    for game, file in (("percentile", "climber"), ("competencies", "swordswoman")):
        smaller_games[game] = table, character = gm.starts_campaign(game=game), player.uploads(example(file))
        player.joins(table, "Oda", character)
        cast["fellow"].joins(table, "fellow")
        Character.objects.filter(pk=character.pk).update(private_notes="PRIVATE-NOTE")

    guest = Visitor()
    guest.submits("mastery:start", "orc", level=1)

    locked_out = Visitor()
    locked_out.accepts_invitation(campaign, "Locked out")
    way_back = token_for(campaign.members.get(is_gm=True), campaign.members.get(name="Locked out"))

    def tokens(how):
        player.submits("share", hero, link=how)
        gm.submits("campaigns:share_roster", campaign, link=how)
        gm.submits("campaigns:replace_invitation", campaign)
        guest.submits(
            "replace_recovery_link", token=Character.objects.get(name="Unnamed").owner.recovery_token
        )
        table = Campaign.objects.get(pk=campaign.pk)
        return {
            "shared_sheet": stored(hero).character.share_token,
            "campaigns:shared_roster": table.roster_token,
            "shared_roster": table.roster_token,
            "campaigns:join": table.invite_token,
            "campaigns:come_back": way_back if how == "replace" else f"1{way_back}",
            "recover": Character.objects.get(name="Unnamed").owner.recovery_token,
        }

    revoked, current = tokens("make"), tokens("replace")
    Character.objects.filter(pk=hero.pk).update(notes="SHEET-NOTE", private_notes="PRIVATE-NOTE")
    campaign.seats.filter(character=hero).update(gm_notes="GM-NOTE", comment="GM-COMMENT")
    gm.submits("campaigns:roll", campaign, trial="trial:Lore", who=[hero.slug], secret=1)
    LoggedRoll.objects.update(label="SECRET-ROLL")
    gm.submits("mastery:quick_roll", villain, what="defense")
    gm.submits("campaigns:roll", campaign, trial="trial:Lore", who=[villain.slug, hero.slug])
    for name, health in (("HIDDEN-FOE", 20), ("Wolf", 987)):
        gm.makes_foe(campaign, name, health=health)
    gm.submits("mastery:new_encounter", campaign, name="SECRET-ENCOUNTER")
    encounter = Encounter.objects.get()
    gm.submits("mastery:add_group", campaign, encounter, creature="ogre")
    hidden_foe, wolf = Foe.objects.order_by("pk")
    gm.submits("campaigns:change_foe", campaign, wolf, change="show_as_foe")
    table = AtTheTable(gm, campaign)
    table.begins_round()
    for each in (hidden_foe, wolf):
        table.attacks(each, hero, total=9)
    table.answers()
    trial = {"trial": "trial:Lore", "difficulty": 12, "who": hero.slug, "secret_difficulty": "on"}
    for _ in range(2):
        gm.submits("campaigns:ask_for_a_roll", campaign, **trial)
    Ask.objects.update(against="SECRET-DIFFICULTY")
    answered, asked = Ask.objects.order_by("pk")
    player.submits("campaigns:answer_ask", hero, ask=answered.pk)
    player.submits("mastery:add_companion", hero, creature="pony-donkey")
    for character, colour in ((hero, "red"), (villain, "blue")):
        portraits.save(character, cleaned(photo(colour=colour)))
    campaign.journal.create(author=gm.user, audience="gms", title="GM-ENTRY", text="GM-ENTRY")
    campaign.journal.create(author=player.user, audience="author", text="NOTE-TO-THE-GM")
    gm.submits("mastery:new_saved_item", name="SECRET-ITEM")
    return SimpleNamespace(
        item=gm.user.saved_items.get(),
        entry=campaign.journal.create(author=player.user, title="OPEN-ENTRY"),
        companion=stored(hero).character.play["companions"][0]["id"],
        foe=wolf,
        attack=table.waiting.get(),
        encounter=encounter,
        group=encounter.groups.get(),
        creature=campaign.creatures.get(name="HIDDEN-FOE"),
        asked=asked,
        cast=cast,
        campaign=Campaign.objects.get(pk=campaign.pk),
        hero=hero,
        adjustment=fingerprint(stored(hero).choices.adjustments[0]),
        fellow_id=campaign.members.get(name="fellow").pk,
        villain=villain,
        smaller_games=smaller_games,
        revoked=revoked,
        current=current,
    )
