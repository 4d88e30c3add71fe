"""The creature that a player measures a character against, and the exact figures between the two."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.http import HttpRequest

from characters.core.addresses import address
from characters.games.mastery.state import MasteryState
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.creatures.creature import Creature
from rules.mastery.equipment.attacks import weapon_name, wielded
from rules.mastery.equipment.fitting import beside_a_shield
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.odds.builds import rested, usual_foe, wearing, with_kit
from rules.mastery.odds.exact import Exchange, deals
from rules.mastery.odds.fighters import Fighter
from rules.mastery.odds.yardstick import Yardstick
from rules.mastery.quick.suggestions import with_a_likely_weapon
from rules.mastery.sheet_changes import SheetChange
from rules.words import a

_SESSION_KEY = "against"
_MOST_REMEMBERED = 20  # Characters.


def remembered(request: HttpRequest, slug: str) -> str:
    """A key of the bestiary, or nothing. It is a way of looking, so it is kept in the session."""
    key: str = request.session.get(_SESSION_KEY, {}).get(slug, "")
    return key if key in bestiary() else ""


def remember(request: HttpRequest, slug: str, key: str) -> None:
    others = [each for each in request.session.get(_SESSION_KEY, {}).items() if each[0] != slug]
    request.session[_SESSION_KEY] = dict([*others, (slug, key)][-_MOST_REMEMBERED:])


def foes_by_tier() -> list[tuple[str, list[tuple[str, str]]]]:
    """Only the bestiary, because a campaign's own creatures are its GM's secret."""
    tiers: dict[str, list[tuple[str, str]]] = {}
    for key, each in sorted(bestiary().items(), key=lambda pair: (pair[1].tier, pair[1].name)):
        tiers.setdefault(f"Tier {each.tier}", []).append((key, each.name))
    return list(tiers.items())


def armed(evaluation: Evaluation) -> Evaluation:
    """Equipment is Build's last step, so until then a character fights with a likely weapon."""
    return evaluation if evaluation.choices.kit.weapons else with_a_likely_weapon(evaluation)


@dataclass(frozen=True)
class Against:
    state: MasteryState
    level: int
    chosen: str  # Empty for the creature that suits the level.

    @classmethod
    def of(cls, request: HttpRequest, state: MasteryState, level: int) -> "Against":
        return cls(state, level, remembered(request, state.character.slug))

    @property
    def key(self) -> str:
        return self.chosen or usual_foe(self.level)

    @property
    def creature(self) -> Creature:
        return bestiary()[self.key]

    @property
    def options(self) -> list[tuple[str, list[tuple[str, str]]]]:
        return [("Suits the level", [("", bestiary()[usual_foe(self.level)].name)]), *foes_by_tier()]

    @cached_property
    def yardstick(self) -> Yardstick:
        return Yardstick(Fighter.of_creature(self.creature), self.level)

    @cached_property
    def character(self) -> Evaluation:
        return armed(self.state.evaluation)

    @property
    def likely_weapon(self) -> str:
        """The name of the weapon that is assumed, for a character that has none."""
        assumed = [] if self.state.choices.kit.weapons else wielded(self.character)
        return a(weapon_name(self.state.rulebook, assumed[0])) if assumed else ""

    @cached_property
    def now(self) -> Exchange:
        return self.yardstick.exchange(self.character)

    def gains(self) -> list[SheetChange]:
        """What this level changed. It loads with the chance to win, so that a click does not work it out."""
        before = self.yardstick._replace(level=self.level - 1).exchange(self.character)
        return self.yardstick.gains(before, self.now)

    def _with(self, kit: Kit) -> list[SheetChange]:
        return self.yardstick.figures(self.now, self.yardstick.exchange(with_kit(self.character, kit)))

    def with_weapon(self, weapon: Weapon) -> list[SheetChange]:
        """As the first weapon. One of that name that is carried already counts as it is held."""
        kit = self.state.choices.kit
        first = next((each for each in kit.weapons if each.listed is weapon.listed), weapon)
        found = self._with(replace(kit, weapons=(first, *(each for each in kit.weapons if each != first))))
        if kit.shield_defense and GRIPS[first.grip].two_handed:
            # The sheet would count the shield too, so what is taken would show the second hand as free.
            return [found[0], SheetChange(f"no hand for your {kit.shield_name or 'shield'}", is_better=False)]
        return found

    def with_armor(self, name: str) -> list[SheetChange]:
        """Armor changes only what is taken."""
        armored = with_kit(self.character, wearing(self.character.choices.kit, "armor", name))
        after = self.now._replace(takes=deals(self.yardstick.foe, rested(armored, self.level)))
        return self.yardstick.figures(self.now, after)[1:]

    def with_shield(self, name: str) -> list[SheetChange]:
        """Taking up a shield can change the grip and style of the first weapon, and so what it deals."""
        old = self.character.choices.kit
        kit = wearing(old, "shield", name)
        if kit.weapons and kit.shield_defense and not old.shield_defense:
            kit = replace(kit, weapons=(beside_a_shield(self.character, kit.weapons[0]), *kit.weapons[1:]))
        first = kit.weapons[0] if kit.weapons else None
        if first and kit.shield_defense and GRIPS[first.grip].two_handed:
            # The sheet would count both, so the figures would show the shield as free.
            words = f"your {weapon_name(self.state.rulebook, first)} is in both hands"
            return [] if self.likely_weapon else [SheetChange(words, is_better=False)]
        return self._with(kit)

    @property
    def win_url(self) -> str:
        """The version makes the address change whenever the figure could."""
        character = self.state.character
        query = f"foe={self.key}&version={character.version}"
        return f"{address('mastery:odds_alone', character.slug, self.level)}?{query}"
