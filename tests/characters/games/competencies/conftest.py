import pytest

from tests.scenario import example


@pytest.fixture
def oda(player):
    """A level-4 Fighter with nothing left to spend."""
    return player.uploads(example("swordswoman"))


@pytest.fixture
def recruit(player):
    return player.uploads(
        {
            "format": 1,
            "game": "competencies",
            "name": "Wyn",
            "class": "Fighter",
            "level": 1,
            "proficiencies": ["Axe"],
        }
    )


@pytest.fixture
def table(gm):
    return gm.starts_campaign(game="competencies")
