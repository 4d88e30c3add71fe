"""What the tests of a fight share, besides their fixtures."""

from rules.mastery.spells.spell import SAMPLES
from tests.visitor import hidden, text_of


def spells(*names):
    return tuple(SAMPLES[name].spell for name in names)


def sheet(player, character):
    return text_of(player.opens("mastery:sheet", character))


def declares(player, caster, **more):
    more |= {"spell": "Flame Dart"}
    stakes = hidden(player.opens("mastery:sheet", caster, drawer="cast", **more), "confirmed")
    player.taps("mastery:cast", caster, declared=stakes, **more)
