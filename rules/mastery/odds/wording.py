"""How the odds are said, on every page and by the command."""

from collections.abc import Sequence

LEFT_OUT = "Plain attacks only: no positions, maneuvers, traits or healing."


def simulated_percent(chance: float) -> str:
    """A simulation can never show that something is certain."""
    if chance < 0.01:
        return "under 1%"
    return "over 99%" if chance > 0.99 else f"{int(chance * 100 + 0.5)}%"


def most_at_risk(names: Sequence[str], falls: Sequence[float]) -> str:
    """Such as "Ilse, 51%". Where the chances are all at one end, the highest would single out anybody."""
    chance = max(falls)
    if chance < 0.01:
        return "Nobody"
    who = "Everyone" if len(names) > 1 and min(falls) > 0.99 else names[falls.index(chance)]
    return f"{who}, {simulated_percent(chance)}"
