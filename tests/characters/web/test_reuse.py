"""An answer leaves out the elements that the page says it has, and only while they are right."""

import re

from tests.visitor import LIVE, stored


def digests_in(page):
    return dict(re.findall(r'id="([^"]+)" data-digest="(\w+)"', page.text))


def test_only_what_has_changed_is_sent_again(player):
    hero = player.makes("Fighter", 3, {1: "Swords, Axes"})
    url = player.url("mastery:build", [hero, 3])
    had = digests_in(player.client.get(url))
    assert {"levels-from-1", "levels-from-21", "live-sheet", "mastery-Swords", "mastery-Axes"} <= had.keys()

    def drawn_again():
        answer = player.client.get(url, headers=LIVE | {"Page-Has": " ".join(had.values())})
        left_out = set(re.findall(r'id="([^"]+)" data-unchanged', answer.text))
        assert left_out | digests_in(answer).keys() == had.keys()
        return digests_in(answer).keys()

    assert not drawn_again()
    player.adds(hero, 3, "Swords")
    assert "mastery-Swords" in drawn_again()
    assert not {"mastery-Axes", "levels-from-21"} & drawn_again()


def test_the_picks_are_sent_only_when_a_point_changes_them(player):
    hero = player.makes("Fighter", 3)

    def sends_picks(key):
        answer = player.taps("mastery:point", hero, 3, add=key, version=stored(hero).version)
        return '<section id="picks" data-unchanged>' not in answer.text

    # Each reaches its first rank, and only Lore earns a pick with it.
    assert [sends_picks(key) for key in ("Swords", "Lore")] == [False, True]
