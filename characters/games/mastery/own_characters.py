"""How Mastery's views get at a character."""

from django.core.exceptions import BadRequest, ValidationError
from django.http import Http404, HttpRequest

from characters.games.mastery.forms import level_field
from characters.web.own_characters import OwnCharacters
from rules.mastery.choices import Choices
from rules.mastery.evaluation import Evaluation
from rules.mastery.rulebook import HIGHEST_LEVEL, Rulebook

own = OwnCharacters[Rulebook, Choices, Evaluation]("mastery")


def level_asked(request: HttpRequest, evaluation: Evaluation) -> int:
    """The level at which to show or roll for a character: today's, unless the request names another."""
    text = request.POST.get("level") or request.GET.get("level")
    try:
        return int(level_field(evaluation.last_level).clean(text)) if text else evaluation.choices.level
    except ValidationError as error:
        raise BadRequest(error.messages[0]) from error


def known_level(level: int) -> int:
    if not 1 <= level <= HIGHEST_LEVEL:
        raise Http404
    return level
