"""Any sequence of moves leaves the choices as they were, and the same rules give the same sheet."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from characters.campaigns import operations, rule_changes
from characters.core import lifecycle
from characters.core.choices.state import rules_of
from characters.core.games.registry import GAMES
from characters.core.questions import Unanswered
from characters.core.seating import seats
from characters.files import character_file
from characters.models import Campaign, Character, Membership
from characters.transfer import archives, importing, packing
from rules import store
from rules.competencies import rulebook as competencies
from rules.homebrew import new_key
from rules.mastery import rulebook as mastery
from rules.percentile import rulebook as percentile
from tests.factories import UserFactory
from tests.strategies import BY_GAME, WORDS
from tests.visitor import stored

# The names that the characters' own homebrew has, so that most entries clash.
NAMES = st.sampled_from([*WORDS[:3], "Basketry"])
TABLES = st.integers(0, 1)
ENTRIES = {
    "mastery": [
        ("masteries", mastery.Mastery("", "", mastery.Kind.SKILL, ("Charisma",))),
        ("classes", mastery.CharacterClass("", "", "Basic", False, "Skilled", "", "Master")),
    ],
    "percentile": [("skills", percentile.Skill("", "", ("Will",), 1, "campaign"))],
    "competencies": [
        ("classes", competencies.CharacterClass("", "", "Knave", "Practiced", ("Longsword", "Axe"))),
        ("backgrounds", competencies.Background("", "", ("Axe",))),
    ],
}


def taking(choices, part, key):
    """The choices with a campaign's entry among them."""
    if part == "masteries":
        return choices.adding([(1, key)])
    if part == "skills":
        return replace(choices, skills={**choices.skills, key: 20})
    if part == "backgrounds":
        return replace(choices, backgrounds=(key, *choices.backgrounds))
    return replace(choices, **{"class_key" if hasattr(choices, "class_key") else "character_class": key})


def saying_yes(action, *arguments):
    try:
        action(*arguments, "")
    except Unanswered as asked:
        action(*arguments, asked.question.fingerprint)


def sheet(state):
    return (
        state.game.files.report(state.evaluation),
        Counter((each.code, each.level, each.mastery) for each in state.faults),
        state.title,
    )


class Moves(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.game, self.transaction = game, transaction.atomic()
        self.transaction.__enter__()
        self.tables = [operations.start(UserFactory(), game.id, name).campaign for name in "AB"]

    def teardown(self):
        transaction.set_rollback(True)
        self.transaction.__exit__(None, None, None)

    @property
    def state(self):
        return stored(self.character)

    def gm(self, table):
        return Membership.objects.get(campaign=table, is_gm=True)

    def outside_rules(self):
        """The rules that it plays by, as far as they come from outside the character."""
        seat = self.state.character.seat
        return (store.entries_in(seat.campaign.rulebook), seat.campaign.house_rules) if seat else None

    @initialize(data=st.data(), name=NAMES, at_home=st.booleans())
    def start(self, data, name, at_home):
        """Alone, or in a campaign and with one of its entries."""
        rulebook, choices = data.draw(BY_GAME[self.game.id]())
        self.character = lifecycle.create(
            UserFactory(), self.game, "Éowyn", choices, "Made", rulebook=rulebook
        )
        if at_home:
            part, entry = data.draw(st.sampled_from(ENTRIES[self.game.id]))
            entry = replace(entry, key=new_key(name), name=name)
            saying_yes(rule_changes.save_entry, self.gm(self.tables[0]), part, lambda _: entry)
            self.join(0)
            self.game.storage.save(self.character, choices, choices := taking(choices, part, entry.key))
        self.choices, self.first_sheet, self.first_rules = choices, sheet(self.state), self.outside_rules()

    @precondition(lambda self: not self.state.character.seat)
    @rule(table=TABLES)
    def join(self, table):
        character, campaign = self.state.character, Campaign.objects.get(pk=self.tables[table].pk)
        seats.bring_in(character, operations.join(campaign, character.owner, str(character.owner)))

    @precondition(lambda self: self.state.character.seat)
    @rule()
    def leave(self):
        before = self.state
        seats.take_out(before.character, before.character.seat.campaign)
        if not before.faults:
            assert not self.state.faults

    @rule(table=TABLES, name=NAMES, data=st.data())
    def add_homebrew(self, table, name, data):
        part, entry = data.draw(st.sampled_from(ENTRIES[self.game.id]))
        self.save(table, part, replace(entry, key=new_key(name), name=name))

    @rule(table=TABLES, name=NAMES, archived=st.booleans(), data=st.data())
    def edit_homebrew(self, table, name, archived, data):
        entries = store.entries_in(Campaign.objects.get(pk=self.tables[table].pk).rulebook)
        if held := [(part, entry) for part, each in entries.items() for entry in each.values()]:
            part, entry = held[data.draw(st.integers(0, len(held) - 1))]
            self.save(table, part, replace(entry, name=name, archived=archived))

    def save(self, table, part, entry):
        others = getattr(rules_of(Campaign.objects.get(pk=self.tables[table].pk)), part).values()
        if all(each.name != entry.name or each.key == entry.key for each in others):
            saying_yes(rule_changes.save_entry, self.gm(self.tables[table]), part, lambda _: entry)

    @precondition(lambda self: self.state.character.seat)
    @rule()
    def hand_over(self):
        character = self.state.character
        giver = character.seat.campaign.members.get(user=character.owner)
        operations.hand_over(
            character, giver, operations.join(giver.campaign, user := UserFactory(), str(user))
        )

    @rule()
    def export_and_import_the_character(self):
        file = character_file.read(json.dumps(character_file.write(self.state, private=True)).encode())
        [self.character] = importing.bring_in(
            UserFactory(), [archives.Archive({"": file})], "", copies=False
        ).characters

    @precondition(lambda self: self.state.character.seat)
    @rule()
    def export_and_import_the_campaign(self):
        before = self.state
        table, gm = before.character.seat.campaign, self.gm(before.character.seat.campaign)
        content = packing.pack(gm.user, Character.objects.filter(pk=self.character.pk), [gm], 1).content
        imported = importing.bring_in(UserFactory(), [archives.read(content)], "", copies=False)
        [self.character], [self.tables[self.tables.index(table)]] = imported.characters, imported.campaigns
        assert sorted(each.code for each in self.state.faults) == sorted(each.code for each in before.faults)

    @invariant()
    def the_choices_are_as_they_were(self):
        assert self.state.choices == self.choices

    @invariant()
    def the_same_rules_give_the_same_sheet(self):
        """Alone, it has its own rules, and any entries that it has gathered are spare."""
        if self.outside_rules() == self.first_rules:
            assert sheet(self.state) == self.first_sheet


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_any_moves(db, game):
    # Shrinking a failure would take minutes.
    steps = settings(
        max_examples=30,
        stateful_step_count=10,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Moves(GAMES[game]), settings=steps)
