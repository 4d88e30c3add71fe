"""The real-dice boxes of a rest that a GM gives to the whole party."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from characters.core import access
from characters.core.choices.state import load
from characters.games.mastery.play.storage import play_of
from characters.games.mastery.state import MasteryState
from characters.models import Membership
from characters.web.play_forms import totals_in
from rules.mastery.companions.passing import rolls_of_a_rest


class Sleeper(NamedTuple):
    state: MasteryState
    rolls: list[str]
    typed: list[str]


def sleepers(gm: Membership, sent: Mapping[str, Any]) -> list[Sleeper]:
    return [
        Sleeper(
            state, rolls_of_a_rest(state.evaluation, play_of(state)), totals_in(sent, state.character.slug)
        )
        for state in map(load, access.labelled(gm, access.in_the_party(gm)))
    ]
