"""A campaign's fight in its zip. A character goes by its id there, and a creature by its number."""

from collections.abc import Iterable, Mapping, Sequence

from characters.core import access
from characters.core.games.registry import GAMES, AnyGame
from characters.core.games.values import Json
from characters.models import Campaign, Fight, FightEntry, Foe, Membership
from rules.problem import Refused


def _foe_ids(foes: Iterable[Foe]) -> dict[str, str]:
    return {foe.slug: f"foe{number}" for number, foe in enumerate(foes, 1)}


def write(me: Membership) -> Json:
    """Only a GM gets the fight. The key is always there, which tells this zip from one of release 0.3."""
    if (scene := GAMES[me.campaign.game].scene) is None:
        return {}
    if (fight := Fight.objects.filter(campaign=me.campaign_id).first() if me.is_gm else None) is None:
        return {"fight": {}}
    waiting = fight.entries.filter(status=FightEntry.Status.WAITING).order_by("pk")
    ids = {slug: source_id or slug for slug, source_id in access.roster(me).values_list("slug", "source_id")}
    stored = {"play": fight.play, "waiting": list(waiting.values("attack", "round", "unseen"))}
    return {"fight": scene.rename_in_fight(stored, ids | _foe_ids(access.foes(me).only("slug", "campaign")))}


def read(game: AnyGame, given: Json, warnings: list[str]) -> Json:
    try:
        if given and game.scene is None:
            raise Refused(f"{game.name} has no rounds.")
        return game.scene.read_fight(given) if game.scene else {}
    except Refused as refusal:
        warnings.append(f"The fight was left out. {refusal}")
        return {}


def from_own_rounds(plays: Sequence[Json]) -> Json:
    """Release 0.3 kept the rounds that had ended in each one's state of play. This moves them out."""
    ended = max((play.pop("round", 0) for play in plays), default=0)
    return {"play": {"number": ended + 1}} if ended else {}


def save(campaign: Campaign, given: Json, slugs: Mapping[str, str]) -> None:
    """`slugs` has the slug of each of the campaign's characters, by its id in the zip."""
    scene = GAMES[campaign.game].scene
    if not (given and scene):
        return
    foes = {in_zip: slug for slug, in_zip in _foe_ids(campaign.foes.order_by("pk")).items()}
    stored = scene.rename_in_fight(given, {**slugs, **foes})
    fight = Fight.objects.create(campaign=campaign, play=stored.get("play", {}))
    FightEntry.objects.bulk_create(
        FightEntry(
            fight=fight, request_id=f"zip.{number}", status=FightEntry.Status.WAITING, **{"round": 0} | each
        )
        for number, each in enumerate(stored.get("waiting", ()))
    )
