from playwright.sync_api import expect

from characters.core.addresses import address
from characters.models import Character
from tests.factories import PASSWORD
from tests.scenario import EXAMPLES


def test_a_gm_moves_in_and_out_again(phone_of, gm, campaign):
    phone = phone_of(gm.user)
    page = phone.page
    phone.opens("campaigns:party", campaign)
    phone.link("Bring it in").click()
    phone.is_accessible()
    page.get_by_label("Files", exact=True).set_input_files(EXAMPLES / "party.csv")
    page.evaluate("addEventListener('submit', (event) => event.preventDefault(), {once: true})")
    phone.button("Upload").click()
    expect(page.locator("#busy")).to_have_text("Reading and checking…")
    page.evaluate("document.querySelector('form[aria-busy]').submit()")
    phone.sees("3 of 3 rows can come in")
    phone.is_accessible()
    page.get_by_label("Tam").uncheck()
    with page.expect_navigation():
        page.get_by_label("Read as").select_option("cp1250")
    page.get_by_label("Put the new ones in the party").check()
    phone.button("Bring in those ticked").click()
    phone.sees("Brought in 2 characters")
    assert Character.objects.filter(seat__campaign=campaign).count() == 2

    phone.link("Ilse").click()
    phone.link("As text").click()
    phone.is_accessible()
    phone.opens("downloads")
    phone.is_accessible()
    phone.opens("delete_account")
    with page.expect_download() as download:
        phone.link("Download all that you own").click()
    assert download.value.suggested_filename == "Pointwright, keeper.zip"
    phone.is_accessible()
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Yes, delete").check()
    phone.button("Delete my account").click()
    phone.sees("Your account and its characters are deleted.")


def test_a_party_is_corrected_in_its_preview(phone_of, player):
    player.makes("Orc", 2, name="Eda")
    phone = phone_of(player.user)
    page = phone.page
    phone.opens("upload")
    page.get_by_label("Cells from a spreadsheet").fill(
        "Name,Class,Level,Blades\nUlf,Wizard,3,1\nEda,Orc,four"
    )
    phone.button("Preview").click()
    phone.sees("0 of 2 rows can come in")
    phone.is_accessible()
    for label, meaning in (("“Blades”", "Daggers"), ("The class “Wizard”", "Magus")):
        with page.expect_navigation():
            page.get_by_label(label, exact=False).first.select_option(meaning)
    page.get_by_label("Level", exact=True).fill("4th")
    page.keyboard.press("Enter")
    expect(page.locator("#row-3")).to_be_focused()
    with page.expect_navigation():
        page.get_by_label("Update my 1 character").check()
    phone.sees("Level: 2 → 4")
    phone.button("Save those ticked").click()
    phone.sees("Brought in 1 character and updated 1 character.")


def test_a_second_choice_on_a_slow_line_is_not_lost(phone):
    page = phone.page
    phone.opens("upload")
    page.get_by_label("Cells from a spreadsheet").fill("Name,Class,Level,Blades,HP\nUlf,Orc,3,1,9")
    phone.button("Preview").click()
    phone.sees("Not whole")
    page.wait_for_load_state()
    page.evaluate("""() => {
        for (const [id, value] of [["column-3", "Axes"], ["column-4", "Notes"]]) {
            const menu = Object.assign(document.getElementById(id), { value });
            menu.dispatchEvent(new Event("change", { bubbles: true }));
        }
    }""")
    phone.sees("Notes: HP: 9")
    expect(page.locator("#column-3")).to_have_value("Axes")


def test_text_typed_during_a_check_is_not_lost(phone):
    page = phone.page
    phone.opens("upload")
    page.get_by_label("Cells from a spreadsheet").fill("Name,Class,Level,Blades\nUlf,Orc,four,1")
    phone.button("Preview").click()
    phone.sees("Not understood")
    page.wait_for_load_state()
    page.route(f"**{address('upload_party')}", lambda route: None, times=1)  # This check is never answered.
    page.locator("#cell-2-2").select_text()
    with page.expect_request(f"**{address('upload_party')}"):
        page.evaluate("""() => {
            const menu = Object.assign(document.getElementById("column-3"), { value: "Axes" });
            menu.dispatchEvent(new Event("change", { bubbles: true }));
        }""")
    page.keyboard.type("4")
    phone.button("Check Row 2").click()
    phone.sees("1 of 1 row can come in")
    expect(page.locator("#row-2")).to_contain_text("Orc 4")
    expect(page.locator("#column-3")).to_have_value("Axes")
