"""A GM's plain changes to those at the Table: wounds, conditions and the party's rests."""

from collections.abc import Callable
from functools import partial

from characters.core import access
from characters.core.games.values import PlayChange
from characters.core.playing import play as core_play
from characters.core.playing.play import PlayOutcome
from characters.core.seating.party import locked_states, party_transaction
from characters.games.mastery.companions.operations import for_the_owner
from characters.games.mastery.play.storage import from_json
from characters.games.mastery.scene.change import changing
from characters.games.mastery.scene.lineup import Fighter
from characters.games.mastery.scene.story import Line, Story
from characters.models import Membership
from rules.mastery.companions.active import active_companion
from rules.mastery.evaluation import Evaluation
from rules.mastery.play.state import Play
from rules.problem import Refused

Operation = Callable[[Evaluation, Play], PlayChange]


def _change_to(fighter: Fighter, operation: Operation) -> PlayChange:
    its = operation(fighter.combatant.evaluation, fighter.combatant.play)
    if not fighter.companion_id:
        return its
    owner = (fighter.holders_evaluation, from_json(fighter.holder.play))
    return for_the_owner(active_companion(*owner, fighter.companion_id), its, lambda: operation(*owner))


def tend(gm: Membership, request_id: str, who: str, operation: Operation) -> tuple[Fighter, PlayOutcome]:
    """In a fight it is also told in the log. Its player can undo it, as with any change to their sheet."""
    with changing(gm, request_id) as change:
        fighter = change.lineup.run_by(gm, who)
        outcome = core_play.apply_to(
            fighter.holder, gm.user, partial(_change_to, fighter, operation), request_id
        )
        if outcome.step and change.lineup.now.number and not change.entry_made:
            text = outcome.step.summary.split(": ", 1)[-1] if fighter.companion_id else outcome.step.summary
            public = "" if fighter.is_foe else f"{text.partition(': ')[0].rstrip('.')}."
            change.tell(change.new_entry(), Story((Line(text, public, who, fighter.name),)), outcome.step)
        return change.lineup.again().fighters.get(who, fighter), outcome


@party_transaction()
def rest_the_party(
    gm: Membership, request_id: str, rest_for: Callable[[str], Operation]
) -> dict[str, PlayOutcome]:
    """`rest_for` takes a character's slug, and the outcomes are by name. All of them rest, or nobody does."""
    outcomes = {}
    for each in locked_states(gm, access.in_the_party(gm)):
        character = each.character
        rest = partial(rest_for(character.slug), each.evaluation, from_json(character.play))
        outcomes[character.label] = outcome = core_play.apply_to(character, gm.user, rest, request_id)
        if outcome.refused:
            raise Refused(f"Nobody has rested. {character.label}: {outcome.notices[0].text}")
    return outcomes
