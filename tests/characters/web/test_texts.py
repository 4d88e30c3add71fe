import pytest

from characters.core.db.texts import revision
from tests.visitor import stored, text_of

EMPTY = revision("")


@pytest.mark.parametrize("name", ["notes", "private_notes"])
def test_a_click_does_not_invalidate_notes_and_undo_does_not_touch_them(player, name):
    fighter = player.makes()
    player.adds(fighter, 1, "Swords")
    player.taps("save_text", fighter, name, text="Owes the smith\r\n  3 gold", revision=EMPTY)
    player.taps("undo", fighter)
    assert getattr(stored(fighter).character, name) == "Owes the smith\n  3 gold"


def test_notes_from_a_second_tab_do_not_overwrite_the_first_unseen(player):
    fighter = player.makes()
    player.taps("save_text", fighter, "notes", text="From the phone", revision=EMPTY)
    answer = player.taps("save_text", fighter, "notes", text="From the desk", revision=EMPTY)
    assert "From the phone" in text_of(answer)
    assert "From the desk" in text_of(answer)
    assert stored(fighter).character.notes == "From the phone"
    assert revision("From the phone").encode() in answer.content


def test_a_name_cannot_be_empty(player):
    fighter = player.makes()
    assert (
        player.taps("save_text", fighter, "name", text=" ", revision=revision("Brannoc")).status_code == 422
    )
    assert stored(fighter).character.name == "Brannoc"


def test_text_stays_text_on_every_page(player):
    markup = '<img src=x onerror="alert(1)">'
    fighter = player.makes(name=markup, levels={1: markup}, entropic_forms=(markup,))
    player.taps("save_text", fighter, "notes", text=markup, revision=EMPTY)
    player.taps("mastery:add_adjustment", fighter, level=1, pool="skill", points=1, reason=markup)
    pages = [player.opens("characters"), player.removes(fighter, 1, markup), player.taps("undo", fighter)]
    pages += [player.opens(route, fighter) for route in ("story", "history", "delete", "mastery:sheet")]
    for page in pages:
        assert b"&lt;img src=x" in page.content
        assert b"<img src=x" not in page.content


def test_a_text_whose_answer_was_lost_is_not_taken_for_someone_elses(player):
    fighter = player.makes()
    player.writes("save_text", fighter, "notes", text="Owes")
    player.taps("save_text", fighter, "notes", text="Owes the smith", revision=[EMPTY, revision("Owes")])
    assert stored(fighter).character.notes == "Owes the smith"


def test_a_conflict_stays_until_the_writer_chooses(player):
    fighter = player.makes()
    player.writes("save_text", fighter, "notes", text="From the phone")
    conflict = player.writes("save_text", fighter, "notes", text="From the desk")
    assert conflict.text.count(f'name="revision" value="{EMPTY}"') == 3  # Its own, and two empty texts'.
    player.taps("save_text", fighter, "notes", text="From the desk", revision=EMPTY, discard=1)
    assert stored(fighter).character.notes == "From the phone"
    player.taps("save_text", fighter, "notes", text="Both", revision=[EMPTY, revision("From the phone")])
    assert stored(fighter).character.notes == "Both"


def test_a_draft_for_the_player_is_not_shown_until_it_is_sent(gm, campaign, player, brannoc):
    gm.writes("campaigns:save_comment", campaign, brannoc, text="Too sneaky")
    assert "Too sneaky" in text_of(gm.opens("campaigns:character", campaign, brannoc))
    assert "Too sneaky" not in text_of(player.opens("character", brannoc))


def test_notes_over_the_limit_are_refused_and_shown_whole(player):
    fighter, text = player.makes(), "a" * 100_000 + "z"
    answer = player.taps("save_text", fighter, "notes", text=text, revision=EMPTY)
    assert (answer.status_code, stored(fighter).character.notes) == (422, "")
    assert "over 100,000 characters" in text_of(answer)
    assert text in answer.text
