"""Gives each approval from release 0.2 the figures that later rule changes are compared with.

Release 0.2 stored the revision of the campaign's rules and a hash of the sheet. An approval stood while either
matched. One that matches neither gets no figures, and stays stale until a GM approves again.

Figures cannot be worked out without the rules, so this calls today's. It reads only historical models.
"""

import hashlib
from collections import namedtuple
from dataclasses import fields
from typing import Any

from django.db import migrations
from django.db.models import Q
from pydantic import TypeAdapter

from characters.campaigns.review import figures_to_record
from characters.core.games.registry import GAMES
from rules.store import STORES

# Release 0.2 hashed the repr of these keys of a game's report, and of its problems in this shape.
HASHED = {
    "mastery": ("pools", "masteries"),
    "percentile": ("skills", "attributes"),
    "competencies": ("weapons", "maneuvers", "pools"),
}
Problem = namedtuple("Problem", ["code", "message", "level", "mastery"])


def _hash_of_0_2(game: Any, evaluation: Any) -> str:
    report = game.files.report(evaluation)
    problems = [Problem(each.code, each.message, each.level, each.mastery) for each in evaluation.problems]
    figures = {key: report[key] for key in HASHED[game.id]}
    hashed = (figures, problems if game.id == "competencies" else tuple(problems))
    return hashlib.sha256(repr(hashed).encode()).hexdigest()[:16]


def _homebrew_in(apps: Any, alias: str, rulebook: Any) -> dict[str, dict[str, Any]]:
    homebrew, tables = STORES[rulebook.game]
    found = {}
    for part, model in tables.items():
        shape: Any = homebrew.parts[part].shape
        names = {each.name for each in fields(shape)}
        rows = apps.get_model("rules", model.__name__).objects.using(alias)
        found[part] = {
            row["key"]: TypeAdapter(shape).validate_python({name: row[name] for name in names & row.keys()})
            for row in rows.filter(rulebook=rulebook.pk, rulebook__official=False).values()
        }
    return found


def record_figures(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    seats = apps.get_model("characters", "Seat").objects.using(alias)
    # Migration 0006 left the key "incomplete" where it dropped figures that had been corrected.
    waiting = seats.filter(Q(approved_figures__isnull=True) | Q(approved_figures__has_key="incomplete"))
    for pk in list(waiting.exclude(approved=None).values_list("pk", flat=True)):
        seat = seats.select_related("approved", "campaign__rulebook", "character__rulebook").get(pk=pk)
        campaign, game = seat.campaign, GAMES[seat.campaign.game]
        own, theirs = (_homebrew_in(apps, alias, each.rulebook) for each in (seat.character, campaign))
        rules = game.rules.under(STORES[game.id].homebrew.combined(own, theirs), campaign.house_rules)
        try:
            evaluation = game.rules.evaluate(rules, game.storage.shape.validate_python(seat.approved.choices))
            figures = figures_to_record(game, evaluation)
        except KeyError:
            continue  # The approved class has been deleted since, so the approval is stale.
        if (
            seat.approved_figures
            or seat.approved_revision == campaign.rulebook.revision
            or seat.approved_sheet == _hash_of_0_2(game, evaluation)
        ):
            figures |= seat.approved_figures or {}
            figures.pop("incomplete", None)
            seats.filter(pk=pk).update(approved_figures=figures)


class Migration(migrations.Migration):
    dependencies = [("characters", "0013_remove_old_logs"), ("rules", "0004_revision_index")]

    operations = [
        migrations.RunPython(record_figures, migrations.RunPython.noop),
        migrations.RemoveField("seat", "approved_revision"),
        migrations.RemoveField("seat", "approved_sheet"),
    ]
