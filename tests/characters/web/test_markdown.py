import html
import re

import pytest

from characters.core import limits
from characters.web.markdown import beginning, markdown
from tests.visitor import markup_of


def read(text):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", str(markdown(text)))).split())


def test_formatting_and_line_breaks():
    made = markdown("# Debts\n**Ten** *crowns*\nto Mara\n\n* rope\n\n[map](https://example.org/a)")
    for part in (">Debts</h4>", "<strong>Ten</strong> <em>crowns</em><br />", "<li>rope</li>"):
        assert part in made
    assert '<a href="https://example.org/a" rel="nofollow noopener noreferrer">map</a>' in made


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "<!-- a remark --> &lt; &copy;",
        "[a](javascript:alert(1)) [b](data:text/html,x) [c](JaVaScRiPt:x) <vbscript:x>",
        "Deals 2*d6, or 3*d4 when angry",
        "[Mara]: innkeeper",
        "snake_case_name, #1 fan, 5 < 6 > 4",
    ],
)
def test_html_unsafe_links_and_plain_notes_read_as_typed(text):
    assert re.findall(r"<(\w+)", markdown(text)) == ["p"]
    assert read(text) == text


def test_plain_lists_keep_their_numbers_and_signs():
    assert re.findall(r'value="(\d+)"', markdown("3. Sword\n7. Shield")) == ["3", "7"]
    assert re.findall(r'<ul class="(\w+)"', markdown("+ 2 Strength\n- 1 Agility")) == ["pluses", "dashes"]
    assert "<code" not in markdown("Born in Eyam.\n\n    Indented by hand.")


def test_an_image_is_only_a_link():
    assert "<img" not in markdown("![me](https://example.org/me.png)")


@pytest.mark.parametrize("piece", ["[", "[a](", "*a ", "- <a>\n", "a\n"])
def test_a_text_that_is_too_costly_to_format_is_shown_whole_and_plain(piece):
    text = "> " * 10 + piece * (limits.NOTES_LENGTH // len(piece))
    assert markdown(text) == f'<p class="prose">{html.escape(text)}</p>'


def test_the_longest_prose_is_still_formatted():
    paragraph = "We rode north, and **Brannoc** said: it is a well-known road. " * 5 + "\n\n"
    assert "<strong>" in markdown((paragraph * 400)[: limits.NOTES_LENGTH])


def test_the_beginning_of_a_text():
    assert beginning("Short.\n") == "Short."
    assert beginning("one two three", characters=9) == "one two …"
    assert beginning("a\nb\nc", lines=2) == "a\nb …"


def test_play_folds_long_notes_and_story_previews_private_ones(player):
    hero = player.makes()
    player.writes("save_text", hero, "notes", text="**Start**\n" + "line\n" * 50 + "END")
    fold, _, in_view = markup_of(player.opens("mastery:sheet", hero)).partition('class="excerpt')
    assert "END" in fold.partition('class="whole"')[2]
    assert "<strong>Start</strong>" in in_view
    assert "END" not in in_view
    assert "<em>hush</em>" in player.writes("save_text", hero, "private_notes", text="*hush*").text
