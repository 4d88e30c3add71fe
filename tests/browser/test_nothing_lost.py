"""A page says "Saved" only when it is so, and what one does twice on purpose counts twice."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from characters.models import Character
from rules.mastery.spells.spell import Spell
from tests.browser.network import Network, waits_until
from tests.characters.games.mastery.test_attribute_pages import BUILT
from tests.characters.games.mastery.test_play import left, made
from tests.visitor import Visitor, stored

STALE = "htmx.trigger(document.body, 'page:stale')"


def says(phone, words):
    expect(phone.page.locator("#save-state")).to_have_text(words)


def test_the_same_loss_entered_twice_with_no_connection_counts_twice(phone, player):
    aldith = made(player)
    phone.opens("mastery:sheet", aldith)
    phone.follows("16 / 16 health")
    phone.page.get_by_label("Amount of health").fill("3")
    phone.context.set_offline(True)
    phone.taps("Lose")
    phone.taps("Lose")
    phone.sees("Not saved: Lose for Aldith; Lose for Aldith.")
    phone.context.set_offline(False)
    phone.taps("Try again")
    assert left(aldith) == 10


def test_four_quick_taps_raise_an_attribute_four_times(phone, player):
    orc, network = player.makes("Orc", 20, **BUILT), Network(phone.context)
    before = stored(orc).evaluation.attribute("Strength", 20).score
    phone.opens("mastery:attributes", orc, 20)
    plus = phone.button("Raise Strength")
    network.holds()
    plus.click(click_count=4)
    network.recovers()
    phone.settles()
    assert stored(orc).evaluation.attribute("Strength", 20).score == before + 4


def test_an_edit_to_a_known_spell_is_saved_even_behind_a_slow_rename(phone, player):
    magus, network = (
        player.makes("Magus", spells=(Spell("Zap", "Fire", "Obliterate"),)),
        Network(phone.context),
    )
    phone.opens("mastery:spells", magus)
    phone.follows("Change Zap")
    phone.page.wait_for_load_state()
    network.holds()
    phone.page.get_by_label("Name").fill("Sear")
    phone.page.keyboard.press("Enter")
    [duration] = phone.page.get_by_label("Duration").select_option(index=2)
    network.recovers()
    phone.link("Play").click()
    phone.sees("Next round")
    assert [(each.name, each.duration) for each in stored(magus).choices.spells] == [("Sear", duration)]


def test_a_new_spell_is_a_draft_that_waits_for_its_maker(phone, player):
    magus, page = player.makes("Magus"), phone.page
    phone.opens("mastery:make_spell", magus)
    page.get_by_label("Name").fill("Sear")
    with page.expect_response(lambda answer: "duration=Long" in (answer.request.post_data or "")):
        [duration] = page.get_by_label("Duration").select_option("Long")
    phone.settles()  # The answer to a preview saves nothing.
    says(phone, "Not saved yet")
    phone.follows("Play")
    phone.sees("Next round")
    phone.opens("mastery:make_spell", magus)
    says(phone, "Not saved yet")
    phone.taps("Save the spell")
    phone.sees("Learned Sear")
    assert [(each.name, each.duration) for each in stored(magus).choices.spells] == [("Sear", duration)]
    phone.opens("mastery:make_spell", magus)
    expect(page.get_by_label("Name")).to_be_empty()


def refuses_a_total(phone, fighter):
    phone.opens("mastery:attributes", fighter)
    total = phone.page.get_by_label("Total rolled for Strength")
    total.fill("20")
    total.press("Enter")
    expect(total).to_have_accessible_description("Buy dice for Strength first.")
    says(phone, "Not saved")
    return total


def test_a_refused_total_gives_way_to_the_rolled_one(phone, player, dice_show):
    total = refuses_a_total(phone, player.makes())
    phone.taps("Take the suggested dice")
    dice_show(*[2] * 24)
    phone.taps("Roll them")
    expect(total).to_have_value("6")
    expect(phone.page.locator(".errorlist")).to_have_count(0)
    says(phone, "Saved")


def test_a_refused_field_is_not_reported_on_other_pages(phone, player):
    refuses_a_total(phone, player.makes())
    phone.page.on("dialog", lambda leaving: leaving.accept())
    phone.follows("Plan")
    phone.page.wait_for_url("**/plan/")
    phone.settles()
    expect(phone.page.locator("#unsaved")).to_be_hidden()
    says(phone, "Saved")


def test_pasted_text_over_a_limit_is_refused_and_kept(phone, player):
    fighter, page = player.makes(), phone.page
    phone.opens("story", fighter)
    for label, text in (("Notes", "a" * 100_001), ("Concept", "b" * 1000)):
        field = page.get_by_label(label, exact=True)
        field.focus()
        page.keyboard.insert_text(text)
        expect(field).to_have_attribute("aria-invalid", "true")
        assert field.input_value() == text
        expect(page.locator(f"#{label.lower()}-form .save-state")).to_have_text("Not saved")
    assert Character.objects.values_list("notes", "concept").get() == ("", "")

    page.on("dialog", lambda leaving: leaving.accept())
    phone.opens("mastery:start", "fighter")
    page.get_by_label("Name").focus()
    page.keyboard.insert_text("c" * 201)
    phone.taps("Start building")
    assert "At most 200" in page.locator("input:invalid").get_attribute("title")
    assert (page.get_by_label("Name").input_value(), Character.objects.count()) == ("c" * 201, 1)


def test_experience_is_typed_as_it_is_printed(phone, player):
    aldith = made(player)
    phone.opens("mastery:sheet", aldith)
    amount = phone.shows(phone.page.locator("#xp-amount"))
    amount.fill("2,350")
    amount.press("Enter")
    phone.settles()
    assert stored(aldith).character.play["xp"] == 2350


def test_a_redraw_waits_for_a_request_or_a_question_and_is_not_lost(phone, player):
    orc, network, page = player.makes("Orc", 3, **BUILT), Network(phone.context), phone.page
    phone.hears_of_no_changes()
    page.goto(f"{Visitor.url('mastery:attributes', [orc])}?part=dice")
    network.holds()
    phone.button("Clear the rolls").click()
    Character.objects.update(name="Grukk")
    page.evaluate(STALE)
    network.recovers()
    phone.sees("Clear all attribute rolls?")
    expect(page.locator("h1")).to_have_text("Brannoc")
    network.loses_the_request()
    phone.agrees("Clear them")
    expect(page.locator("h1")).to_have_text("Grukk")


def test_a_link_that_a_redraw_makes_ordinary_is_followed_the_ordinary_way(phone, player):
    phone.opens("character", player.makes())
    phone.page.evaluate("""() => Idiomorph.morph(
        document.getElementById("level-2"), '<a id="level-2" href="/characters/">2</a>')""")
    with phone.page.expect_request(lambda request: request.is_navigation_request()):
        phone.page.locator("#level-2").click()


def test_a_step_at_the_table_is_sent_again_from_another_page(phone_of, gm, campaign, player):
    player.joins(campaign, "Oda", aldith := made(player))
    keeper = phone_of(gm.user)
    network = Network(keeper.context)
    keeper.opens("campaigns:table", campaign)
    keeper.page.get_by_role("link", name="Hurt or heal Aldith").click()
    network.loses_the_request()
    keeper.taps("Lose 1 health")
    keeper.opens("campaigns:people", campaign)
    keeper.taps("Try again")
    expect(keeper.page.locator("#unsaved")).to_be_hidden()
    expect(keeper.page.get_by_label("Invitation link")).to_be_visible()
    assert left(aldith) == 15


def test_a_form_with_its_own_button_is_not_called_saved_while_it_is_filled_in(phone, player):
    phone.opens("mastery:adjustments", player.makes())
    phone.page.get_by_label("Pool").select_option("skill")
    says(phone, "Not saved yet")


def test_a_redraw_that_fails_is_tried_again(phone, player):
    phone.hears_of_no_changes()
    phone.opens("history", player.makes())
    phone.page.route(phone.page.url, lambda route: route.abort(), times=1)
    Character.objects.update(name="Grukk")
    phone.page.evaluate(STALE)
    phone.sees("Grukk")
    expect(phone.page.locator("#unsaved")).to_be_hidden()


def test_losing_the_session_does_not_reload_the_page_over_unsaved_text(phone, player):
    phone.opens("story", player.makes())
    notes, asked = phone.page.get_by_label("Notes", exact=True), []
    phone.page.on("dialog", lambda leaving: (asked.append(leaving.type), leaving.accept()))
    notes.focus()
    phone.context.set_offline(True)
    notes.press_sequentially("Owes")
    phone.sees("Not saved: Notes")
    Session.objects.all().delete()
    with phone.page.expect_response(lambda answer: answer.request.resource_type == "eventsource"):
        phone.context.set_offline(False)
    phone.taps("Try again")
    phone.sees("You are no longer signed in")
    assert (notes.input_value(), asked) == ("Owes", [])


def test_what_is_typed_before_the_scripts_have_loaded_is_saved(phone, player):
    page, held = phone.page, []
    page.route("**/js/saving.js*", lambda route: held.append(route))
    page.goto(Visitor.url("story", [player.makes()]), wait_until="commit")
    notes = page.get_by_label("Notes", exact=True)
    notes.wait_for()
    notes.focus()
    page.keyboard.type("Owes Tam")
    waits_until(page, lambda: held)
    held.pop().fallback()
    expect(page.locator("#notes-form .save-state")).to_have_text("Saved")
    assert Character.objects.get().notes == "Owes Tam"


def test_back_shows_todays_text_and_not_what_the_browser_remembers(phone, player):
    phone.opens("story", player.makes())
    notes = phone.page.get_by_label("Notes", exact=True)
    notes.fill("Old")
    expect(phone.page.locator("#notes-form .save-state")).to_have_text("Saved")
    phone.opens("home")
    Character.objects.update(notes="Newer")
    phone.page.go_back()
    phone.comes_to_rest()
    notes.press("End")
    notes.press("!")
    expect(phone.page.locator("#notes-form .save-state")).to_have_text("Saved")
    assert Character.objects.get().notes == "Newer!"


def test_a_redraw_does_not_take_the_message_that_waits_for_the_next_page(phone, player):
    fighter = player.makes()
    phone.hears_of_no_changes()
    phone.opens("story", fighter)
    form = {"remove": "1", "csrfmiddlewaretoken": phone.page.input_value("[name=csrfmiddlewaretoken]")}
    phone.context.request.post(Visitor.url("set_portrait", [fighter]), form=form, max_redirects=0)
    Character.objects.update(name="Grukk")
    phone.page.evaluate(STALE)
    expect(phone.page.locator("h1")).to_have_text("Grukk")
    phone.opens("story", fighter)
    assert "Portrait removed" in phone.page.inner_text("#notices")
