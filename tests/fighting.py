"""Fighting at a campaign's Table through its forms."""

from characters.games.mastery.scene import attack, attacks
from characters.games.mastery.scene.lineup import line_up
from characters.models import Campaign, FightEntry
from tests.visitor import text_of


def id_of(who):
    return getattr(who, "slug", who)


class AtTheTable:
    """One visitor's taps. Each sends what a page that was drawn just now would."""

    def __init__(self, visitor, campaign):
        self.visitor, self.campaign = visitor, campaign

    @property
    def lineup(self):
        return line_up(Campaign.objects.get(pk=self.campaign.pk))

    @property
    def page(self):
        return text_of(self.visitor.opens("campaigns:table", self.campaign))

    @property
    def waiting(self):
        return FightEntry.objects.filter(fight=self.campaign.pk, status="waiting").order_by("pk")

    def taps(self, route, *args, **data):
        return text_of(self.visitor.taps(f"mastery:scene_{route}", self.campaign, *args, **data))

    def begins_round(self, **data):
        return self.taps("round", **{"number": self.lineup.now.number + 1, "die": 2} | data)

    def ends_turn(self, who=None, **data):
        lineup = self.lineup
        return self.taps(
            "next", **{"number": lineup.now.number, "turn": id_of(who) or lineup.present.id} | data
        )

    def attack_form(self, who, *targets, **data):
        lineup = self.lineup
        fighter = lineup.fighters.get(id_of(who))
        usual = {"move": fighter.move.id, "moment": lineup.moment(fighter)} if fighter else {"move": "other"}
        return usual | {"target": list(map(id_of, targets))} | data

    def attacks(self, who, *targets, **data):
        return self.taps("attack", who, **self.attack_form(who, *targets, **data))

    def answers(self, **data):
        """The first open question of the oldest attack that has one."""
        entry, part = next((entry, part) for entry, each in self.lineup.attacks for part in each.asked)
        return self.taps("answer", **{"entry": entry.pk, "part": part.id} | data)

    def ruling_form(self, **data):
        entry = self.waiting.first()
        stored = attack.from_json(entry.attack)
        parts = [each.id for each in stored.parts]
        return {"entry": entry.pk, "seen": attacks.as_seen(stored), "parts": parts} | data

    def applies(self, **data):
        return self.taps("rule", **self.ruling_form(apply=1, **data))

    def undoes(self, text):
        """The newest entry of the log that has this text."""
        entries = FightEntry.objects.filter(fight=self.campaign.pk).order_by("-made", "-pk")
        return self.taps("undo", change=next(each.step_id for each in entries if text in str(each.story)))

    def combatant(self, who):
        return self.lineup.fighters[id_of(who)].combatant

    def health(self, who):
        return self.combatant(who).health.left

    def ap(self, who):
        lineup = self.lineup
        return lineup.ap_left(lineup.fighters[id_of(who)])

    @property
    def whose_turn(self):
        lineup = self.lineup
        return lineup.present and lineup.fighters[lineup.present.who].name
