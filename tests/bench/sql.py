"""Each hand-written statement beside its ORM twin, in this process, on SQLite in memory."""

import statistics

from django.db import transaction
from django.db.models import F, TextField, Value
from django.db.models.functions import Cast
from django.test.utils import setup_databases, teardown_databases

from characters.accounts.models import Tally
from characters.accounts.rate_limits import RateLimit
from characters.core import access, sql
from characters.core.play import steps_of
from characters.games.mastery.models import MasteryBuild, MasteryInvestment
from characters.games.percentile.models import PercentileBuild
from characters.models import Campaign, Character, Foe, LoggedRoll, PlayStep, Receipt, Seat, Snapshot
from tests.bench.harness import milliseconds
from tests.factories import (
    MasteryCharacterFactory,
    MembershipFactory,
    PercentileCharacterFactory,
    SeatFactory,
)
from tests.scenario import FOE, filled

LEAST_GAIN_MS = 0.1


def twins():
    hero, climber = MasteryCharacterFactory(choices=filled("Sylvan Elf", 30)), PercentileCharacterFactory()
    gm = MembershipFactory()
    seat = SeatFactory(member=gm)
    watcher = sql.Watcher.of(gm)
    foe = Foe.objects.create(campaign=gm.campaign, name="Orc", stats=FOE)
    roll = LoggedRoll.objects.create(roller=gm.user, campaign=gm.campaign, result={})

    def spend_through_the_orm():
        with transaction.atomic():
            tally, _ = Tally.objects.select_for_update().get_or_create(
                pk="x", defaults={"used": 0, "until": 0}
            )
            tally.used += 1
            tally.save()

    patch = Snapshot.objects.create(character=hero, base=hero.cursor, choices={}, house_rules={})

    def member():
        return access.memberships(gm.user).get(campaign__slug=gm.campaign.slug, campaign__deleted=None)

    def follow_bases():
        step = patch.pk
        while step:
            step, _, _ = Snapshot.objects.values_list("base", "depth", "choices").get(pk=step)

    point = min(filled("Sylvan Elf", 30).ledger)
    builds = MasteryBuild.objects.annotate(text=Cast("details", TextField()))
    points = MasteryInvestment.objects.annotate(text=Value(None, TextField()))
    return {
        "lock_own_character": (
            lambda: sql.lock_own_character(hero.owner_id, hero.slug),
            lambda: access.editable(hero.owner, hero.slug).get(),
        ),
        "seat_with_rules": (lambda: sql.seat_with_rules(seat.pk), lambda: Seat.objects.get(pk=seat.pk)),
        "has_receipt": (
            lambda: sql.has_receipt(hero.pk, "a"),
            lambda: Receipt.objects.filter(character=hero, request_id="a").exists(),
        ),
        "snapshot_depth": (
            lambda: sql.snapshot_depth(hero.cursor_id),
            lambda: Snapshot.objects.values_list("depth").get(pk=hero.cursor_id),
        ),
        "snapshots_with_bases": (lambda: sql.snapshots_with_bases([patch.pk]), follow_bases),
        "save_cursor": (
            lambda: sql.save_cursor(hero),
            lambda: hero.save(update_fields=["cursor", "changed"]),
        ),
        "save_play": (lambda: sql.save_play(hero), lambda: hero.save(update_fields=["play"])),
        "prune_play_steps": (
            lambda: sql.prune_play_steps(hero.pk, 19),
            lambda: PlayStep.objects.filter(pk__in=steps_of(hero)[19:].values("pk")).delete(),
        ),
        "raise_campaign_counts": (
            lambda: sql.raise_campaign_counts(gm.campaign_id, ["gm_pulse", "pulse"]),
            lambda: Campaign.objects.filter(pk=gm.campaign_id).update(
                pulse=F("pulse") + 1, gm_pulse=F("gm_pulse") + 1
            ),
        ),
        "member": (lambda: sql.member(gm.user_id, gm.campaign.slug), member),
        "watcher": (lambda: sql.watcher(gm.user_id, gm.campaign.slug), lambda: sql.Watcher.of(member())),
        "playing_in": (
            lambda: list(sql.playing_in(gm.campaign, access.LONG_TEXTS)),
            lambda: list(access.roster(gm).filter(seat__retired=False).defer(*access.LONG_TEXTS)),
        ),
        "at_the_table": (
            lambda: sql.at_the_table(watcher, 10),
            lambda: [
                *access.sheets(gm).filter(seat__retired=False).values_list("pk", "changed", "play"),
                *gm.campaign.foes.filter(kept=False).values_list("pk", "play"),
                *access.campaign_log(gm).values_list("pk")[:10],
            ],
        ),
        "rolls": (lambda: sql.rolls([roll.pk]), lambda: list(LoggedRoll.objects.filter(pk__in=[roll.pk]))),
        "foes": (
            lambda: list(sql.foes([foe.pk])),
            lambda: list(Foe.objects.filter(pk__in=[foe.pk]).select_related("campaign__rulebook")),
        ),
        "own_character": (
            lambda: sql.own_character(hero.owner_id, hero.slug),
            lambda: access.owned(hero.owner).get(slug=hero.slug, deleted=None),
        ),
        "characters": (
            lambda: list(sql.characters([seat.character_id])),
            lambda: list(access.roster(gm).filter(pk__in=[seat.character_id])),
        ),
        "namesakes": (
            lambda: list(sql.namesakes(hero, gm.campaign_id)),
            lambda: list(
                Character.objects.filter(
                    seat__campaign=gm.campaign_id, seat__hidden=False, deleted=None, name=hero.name
                ).exclude(pk=hero.pk)
            ),
        ),
        "json_builds": (
            lambda: sql.json_builds(PercentileBuild, [climber.pk]),
            lambda: list(PercentileBuild.objects.filter(pk__in=[climber.pk]).values_list("pk", "choices")),
        ),
        "save_json_build": (
            lambda: sql.save_json_build(PercentileBuild, climber.pk, {}),
            lambda: PercentileBuild(character=climber, choices={}).save(),
        ),
        "builds_and_points": (
            lambda: sql.builds_and_points(MasteryBuild, MasteryInvestment, [hero.pk]),
            lambda: list(
                builds.filter(character__in=[hero.pk])
                .values_list("character", "level", "class_key", "text")
                .union(
                    points.filter(character__in=[hero.pk]).values_list(
                        "character", "level", "mastery", "text"
                    ),
                    all=True,
                )
            ),
        ),
        "save_build": (
            lambda: sql.save_build(MasteryBuild, hero.pk, "Sylvan Elf", 30, {}),
            lambda: MasteryBuild(character=hero, class_key="Sylvan Elf", level=30).save(),
        ),
        "change_points": (
            lambda: sql.change_points(MasteryInvestment, hero.pk, [point], [point]),
            lambda: (
                MasteryInvestment.objects.filter(character=hero, level=point[0], mastery=point[1]).delete(),
                MasteryInvestment.objects.create(character=hero, level=point[0], mastery=point[1]),
            ),
        ),
        "RateLimit.spend": (lambda: RateLimit("", 10**9).spend(1), spend_through_the_orm),
    }


def run(bench):
    databases = setup_databases(verbosity=0, interactive=False)
    with transaction.atomic():
        for name, pair in twins().items():
            times = [[milliseconds(each) for each in pair] for _ in range(bench.rounds)]
            by_hand, orm = map(statistics.median, zip(*times, strict=True))
            verdict = f"{by_hand:.2f} ms by hand, {orm:.2f} by the ORM (saves at least {LEAST_GAIN_MS})"
            bench.states(name, verdict, orm - by_hand >= LEAST_GAIN_MS)
    teardown_databases(databases, verbosity=0)
