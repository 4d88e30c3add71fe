"""The experience that each level needs, and the title that goes with it."""

from rules.mastery.data_files import data_file
from rules.mastery.evaluation import Evaluation
from rules.mastery.levels import why_no_level
from rules.mastery.rulebook import CharacterClass


def experience_for(character_class: CharacterClass, level: int) -> int:
    """The total that the level needs."""
    if level == 1:
        return 0
    return 100 + character_class.xp_step * (level - 2) + 25 * (level - 2) * (level - 3)


def level_offered(evaluation: Evaluation, experience: int) -> int | None:
    """The next one, once there is enough for it."""
    level = evaluation.choices.level + 1
    is_open = not why_no_level(evaluation.rulebook, level)
    return level if is_open and experience >= experience_for(evaluation.character_class, level) else None


def title_at(character_class: CharacterClass, level: int) -> str | None:
    """A homebrew class has none."""
    titles: tuple[str, ...] = data_file("mastery-classes").get(character_class.key, {}).get("titles", ())
    return titles[min((level - 1) // 3, len(titles) - 1)] if titles else None
