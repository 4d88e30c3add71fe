"""Turns each quick foe into a stat block, and those that were kept for later into encounters."""

from typing import Any

from django.db import migrations

WEAPON_DAMAGE = ("Cutting", "Crushing", "Cleaving", "Piercing", "Puncturing")
GROUPS = 20


def stat_block(figures: dict[str, Any]) -> dict[str, Any]:
    block = {
        "health": figures["health"],
        "defense": figures["defense"],
        "trial": figures["resist"],
        "attacks": [{"name": "Attack", "dice": figures["attack"], "damage": figures["hit_type"]}],
    }
    if figures["resistance"]:
        block["resistances"] = dict.fromkeys(WEAPON_DAMAGE, figures["resistance"])
    return block


def forwards(apps: Any, schema_editor: Any) -> None:
    Foe, Encounter, Group, LoggedRoll = (
        apps.get_model("characters", name) for name in ("Foe", "Encounter", "Group", "LoggedRoll")
    )
    alias = schema_editor.connection.alias
    kept: dict[Any, list[Any]] = {}
    for foe in Foe.objects.using(alias).select_related("campaign").order_by("pk"):
        foe.stats = stat_block(foe.stats)
        foe.save(update_fields=["stats"])
        if foe.in_reserve:
            kept.setdefault(foe.campaign, []).append(foe)
    for campaign, foes in kept.items():
        for number, start in enumerate(range(0, len(foes), GROUPS), 1):
            name = "Kept for later" if number == 1 else f"Kept for later {number}"
            encounter = Encounter.objects.using(alias).create(
                campaign=campaign, game=campaign.game, name=name
            )
            for foe in foes[start : start + GROUPS]:
                foe.play.pop(
                    "round", None
                )  # It will join a later fight, and must not move that one to this round.
                Group.objects.using(alias).create(
                    encounter=encounter, name=foe.name, stats=foe.stats, play=foe.play
                )
    # A hidden foe's rolls outlive it, and must not come back into the players' log.
    LoggedRoll.objects.using(alias).filter(foe__in_reserve=True, foe__hidden=True).update(secret=True)
    # An upgrade on PostgreSQL checks each key at once, so the steps must go before their foes.
    apps.get_model("characters", "PlayStep").objects.using(alias).filter(foe__in_reserve=True).delete()
    Foe.objects.using(alias).filter(in_reserve=True).delete()


class Migration(migrations.Migration):
    dependencies = [("characters", "0016_creatures_and_encounters")]
    operations = [migrations.RunPython(forwards)]
