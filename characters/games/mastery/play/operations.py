"""What happens to a character in a fight and after it. Each says what changed."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from characters.core import rolls
from characters.core.games.values import Json, PlayChange
from characters.games.mastery.play.storage import to_json
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import conditions, fights, gauges, hits, rests, uses
from rules.mastery.play.state import Play
from rules.problem import Refused
from rules.words import sentence


def step(
    play: Play, what: str, news: Sequence[str] = (), rolled: Sequence[tuple[str, Json]] = ()
) -> PlayChange:
    return PlayChange(to_json(play), f"{what}: {'; '.join(news)}." if news else f"{what}.", rolls=rolled)


def gauge_news(evaluation: Evaluation, before: Play, after: Play) -> list[str]:
    old, new = (gauges.all_of(evaluation, each) for each in (before, after))
    return [
        *(f"{name} {gauge}" for name, gauge in new.items() if gauge != old[name]),
        *conditions.changes(before, after),
    ]


def change_gauge(evaluation: Evaluation, play: Play, gauge: str, how: str, amount: int) -> PlayChange:
    now = gauges.all_of(evaluation, play)[gauge]
    if how == "set":
        if now.most is None or now.left is None:
            raise Refused(f"The maximum {gauge} is not known yet, so say how much is lost or regained.")
        if amount > now.most:
            raise Refused(f"{sentence(gauge)} can be at most {now.most}.")
        how, amount = ("lose" if amount < now.left else "regain"), abs(amount - now.left)
    after = gauges.moved(evaluation, play, gauge, -amount if how == "lose" else amount)
    if after == play:
        return PlayChange(to_json(play), news=f"{sentence(gauge)} stays at {now}.")
    verb = "Regained" if how == "regain" else "Spent" if gauge == "magan" else "Lost"
    return step(after, f"{verb} {amount}", gauge_news(evaluation, play, after))


def take_hit(evaluation: Evaluation, play: Play, hit_type: str, to_armor: int, to_health: int) -> PlayChange:
    after = hits.taken(evaluation, play, to_armor or 0, to_health or 0)
    damage = f"{(to_armor or 0) + (to_health or 0)} {hit_type}"
    return step(after, f"Took {damage}", gauge_news(evaluation, play, after))


def stabilise(_: Evaluation, play: Play) -> PlayChange:
    return step(replace(play, dying=None), "No longer dying")


def gain_condition(_: Evaluation, play: Play, name: str, tiers: int | None) -> PlayChange:
    after = conditions.gained(play, name, tiers or 1)
    return step(after, sentence(", ".join(conditions.changes(play, after)) or f"{name} can go no higher"))


def ease_condition(_: Evaluation, play: Play, name: str) -> PlayChange:
    after = conditions.eased(play, name)
    return step(after, sentence(", ".join(conditions.changes(play, after)) or f"no longer {name}"))


def end_condition(_: Evaluation, play: Play, name: str) -> PlayChange:
    return step(conditions.at_tier(play, name, 0), f"No longer {name}")


def hold_condition(_: Evaluation, play: Play, name: str, held: bool) -> PlayChange:
    return step(conditions.holding(play, name, held), f"{name} {'is held' if held else 'falls each round'}")


def next_round(evaluation: Evaluation, play: Play) -> PlayChange:
    after, news = fights.next_round(evaluation, play)
    return step(after, f"Round {after.round + 1}", news)


def end_fight(evaluation: Evaluation, play: Play) -> PlayChange:
    after, news = fights.end_of_fight(evaluation, play)
    return step(after, "The fight is over", news)


def rest(evaluation: Evaluation, play: Play, name: str, is_safe: bool, random: Random) -> PlayChange:
    had = rests.rest_had(evaluation, name, is_safe)
    after, news, dice = rests.rested(evaluation, play, had, random)
    rolled = [(had.name, rolls.plain_result("☾", sentence("; ".join(news)), dice))] if dice else []
    return step(after, had.name, news or ["nothing to give back"], rolled)


def use_ability(evaluation: Evaluation, play: Play, name: str) -> PlayChange:
    for ability in evaluation.picks(evaluation.choices.level).abilities:
        if ability.name == name and uses.has_a_price(ability):
            after = uses.used(evaluation, play, ability)
            left = uses.limited(evaluation, after).get(ability.shares or name)
            news = [*([f"{left.gauge} left"] if left else []), *gauge_news(evaluation, play, after)]
            return step(after, f"Used {name}", news)
    raise Refused("The character no longer has that ability.")
