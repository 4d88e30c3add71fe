"""A GM's odds: of a prepared encounter, of suggested ones, and of the fight at the Table."""

from django import forms
from django.http import HttpRequest

from characters.core import access, rate_limits
from characters.core.choices.state import AnyState, load_all
from characters.core.db.locks import consistent_read
from characters.core.games.values import Json
from characters.games.mastery.creatures import storage
from characters.games.mastery.odds.simulating import simulation
from characters.games.mastery.play.storage import from_json, play_of
from characters.games.mastery.scene.lineup import line_up
from characters.models import Encounter, Membership
from characters.web.form_handling import checked
from rules.mastery.combat.combatant import Combatant
from rules.mastery.odds import fight
from rules.mastery.odds.builds import rested, with_average_dice
from rules.mastery.odds.fighters import Fighter
from rules.mastery.odds.suggestions import AIMS, suggest
from rules.mastery.odds.wording import most_at_risk
from rules.mastery.vitals.figures import health
from rules.problem import Refused


def _party(gm: Membership) -> list[AnyState]:
    characters = access.labelled(gm, access.in_the_party(gm))
    if not characters:
        raise Refused("The odds need a party, and no character is in play yet.")
    fight.check_size(characters=len(characters))
    return load_all(characters)


def _rested(party: list[AnyState]) -> list[Fighter]:
    return [rested(each.evaluation, each.choices.level, each.character.label) for each in party]


def _report(party: list[Fighter], foes: list[Fighter]) -> Json:
    odds = fight.fight_odds(party, foes)
    return {"odds": odds, "at_risk": most_at_risk([each.name for each in party], odds.falls)}


def _is_worn_down(who: Combatant) -> bool:
    play = who.play
    return any([who.health.lost, who.armor.lost, who.shield.lost, play.magan_spent, play.conditions])


@simulation("The odds", "encounter")
def of_encounter(request: HttpRequest, campaign: str, encounter: str) -> Json:
    with consistent_read():
        gm = access.gm(request.user, campaign, "mastery")
        groups = list(access.shelf_of(gm).one(Encounter, encounter).groups.all())
        states = _party(gm)
    fight.check_size(foes=sum(each.count for each in groups))
    foes = []
    for group in groups:
        foe = Fighter.of_creature(storage.from_json(group.name, group.stats), from_json(group.play))
        foes += [foe] * group.count
    if not any(each.health for each in foes):
        raise Refused("Add a creature to see the odds.")
    party = _rested(states)
    report, by_character = _report(party, foes), fight.exchanges(party, foes)
    as_now = [
        Fighter.of(each.name, each.combatant.after(play_of(state)))
        for each, state in zip(party, states, strict=True)
    ]
    standing = [each for each in as_now if each.health]
    is_rested = not any(_is_worn_down(each.combatant) for each in as_now)
    return report | {
        "as_now": fight.fight_odds(standing, foes) if standing and not is_rested else None,
        "by_character": by_character,
        "warnings": list(fight.warnings(report["odds"], by_character)),
        "unrolled": [
            x.character.label for x in states if health(x.evaluation, x.choices.level).value is None
        ],
    }


class SuggestForm(forms.Form):
    suggest = forms.ChoiceField(choices=[(each, each) for each in AIMS], required=False)
    seed = forms.IntegerField(min_value=0, max_value=9999, required=False)

    @property
    def asked(self) -> tuple[str, int]:
        """The difficulty, or nothing, and the seed. What cannot be read counts as not given."""
        self.is_valid()
        return self.cleaned_data.get("suggest", ""), self.cleaned_data.get("seed") or 0


@simulation("Suggested encounters", "suggestions")
def suggestions(request: HttpRequest, campaign: str, encounter: str) -> Json:
    with consistent_read():
        gm = access.gm(request.user, campaign, "mastery")
        found = access.shelf_of(gm).one(Encounter, encounter)
        states = _party(gm)
    word, seed = checked(SuggestForm(request.GET)).asked
    rate_limits.SUGGESTIONS.spend(request.user.pk)
    word = word or "Fair"
    return {
        "campaign": gm.campaign,
        "encounter": found,
        "word": word,
        "found": suggest(_rested(states), word, seed),
    }


@simulation("The odds from here", "from_here_answer")
def from_here(request: HttpRequest, campaign: str) -> Json:
    with consistent_read():
        lineup = line_up(access.gm(request.user, campaign, "mastery").campaign)
    party: list[Fighter] = []
    shown: list[Fighter] = []
    hidden: list[Fighter] = []
    down = []
    for each in lineup.fighters.values():
        who = each.combatant
        if each.companion_id or each.id in lineup.now.absent:
            continue
        if not who.creature:
            who = Combatant(with_average_dice(who.evaluation, who.level), who.play)
        if who.health.left:
            side = party if not each.is_foe else hidden if each.is_hidden else shown
            side.append(Fighter.of(each.name, who))
        elif not each.is_foe:
            down.append(each.name)
    if not party:
        raise Refused("Nobody of the party is standing.")
    if not (shown or hidden):
        raise Refused("No foe is standing.")
    return _report(party, shown + hidden) | {
        "down": down,
        "with_conditions": [each.name for each in party + shown + hidden if each.combatant.play.conditions],
        "hidden": [each.name for each in hidden],
        "without_them": fight.fight_odds(party, shown) if shown and hidden else None,
    }
