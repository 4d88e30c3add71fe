from dataclasses import replace

from characters.core.operations import Change
from characters.games.mastery.state import MasteryState
from rules.mastery.attributes.tiers import DEFAULT_TIER
from rules.mastery.choices import Choices


def set_tier(state: MasteryState, attribute: str, tier: int) -> Change[Choices]:
    tiers = {**state.choices.attributes, attribute: tier}
    attributes = {name: each for name, each in tiers.items() if each != DEFAULT_TIER}
    return Change(replace(state.choices, attributes=attributes), f"Set {attribute} to tier {tier}")
