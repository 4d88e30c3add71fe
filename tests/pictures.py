"""`make pictures`: the manual's pictures, from the demo on a real server."""

import base64
import re
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.server import POINTWRIGHT, chromium, run, serving

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}


def save(browser, name, *shots):
    """Side by side."""
    images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(each).decode()}">' for each in shots)
    page = browser.new_page(viewport={"width": 2000, "height": 900})
    page.set_content(f'<div style="display: inline-flex; gap: 24px">{images}</div>')
    page.locator("div").screenshot(path=FOLDER / f"{name}.png", omit_background=True)


def shot(page):
    page.wait_for_load_state("networkidle")
    return page.screenshot(animations="disabled")


def as_a_player(browser, page):
    page.goto("/")
    shots = [shot(page)]
    page.goto("/mastery/new/fighter/")
    page.get_by_label("Name").fill("Brannoc")
    page.get_by_role("button", name="Start building").click()
    for name in ("Swords", "Weapon and Shield"):
        page.get_by_role("button", name=f"Add a point to {name}").click()
        page.wait_for_timeout(600)
    shots.append(shot(page))
    page.context.clear_cookies()
    page.goto("/")
    page.get_by_role("link", name="Sneaky archer").click()
    page.get_by_label("Level").select_option("9")
    page.get_by_label("Name").fill("Wren")
    page.get_by_role("button", name="Build it for me").click()
    page.wait_for_url("**/sheet/")
    page.reload()
    save(browser, "first-character", *shots, sheet := shot(page))
    page.set_viewport_size(DESKTOP)
    page.goto(page.url.replace("sheet/", "build/9/"))
    save(browser, "builder", shot(page), sheet)


def at_the_table(page, demo, user):
    page.goto(re.search(r"/campaigns/\w+/table/", demo)[0])
    page.get_by_label("Username").fill(user)
    page.get_by_label("Password").fill(re.search(rf"{user} +(\S+)", demo)[1])
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "sign-in" not in url)
    page.reload()


def as_a_gm(browser, page, phone, demo):
    at_the_table(page, demo, "demo-gm")
    at_the_table(phone, demo, "demo-player1")
    phone.goto("/characters/")
    phone.locator("main a[href^='/mastery/']").first.click()
    phone.get_by_role("link", name="Play", exact=True).click()
    phone.wait_for_url("**/sheet/")
    save(browser, "table", shot(page), shot(phone))
    page.get_by_role("link", name="Review", exact=True).click()
    page.get_by_role("link", name="Review one by one").click()
    page.wait_for_url("**/characters/*/")
    save(browser, "review", shot(page))


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    demo = run(data := Path(folder) / "data", "demo").stdout
    with (
        serving(POINTWRIGHT, data) as server,
        playwright.chromium.launch(executable_path=chromium()) as browser,
    ):
        url = f"http://127.0.0.1:{server.port}"
        as_a_player(browser, browser.new_page(base_url=url, viewport=PHONE))
        desktop, phone = (browser.new_page(base_url=url, viewport=each) for each in (DESKTOP, PHONE))
        as_a_gm(browser, desktop, phone, demo)
