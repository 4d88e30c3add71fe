"""A GM and a player tap at random on a bad connection, while a third member changes the party.

The walk knows the product only through HTTP and the page, so WALK_CODE can name another checkout.
"""

import json
import os
import random
import re
import sys
import time
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import TimeoutError as Timeout

from tests.browser.network import PATIENCE_MS, Network, double_tap, waits_until
from tests.factories import PASSWORD
from tests.scenario import FOE
from tests.server import POINTWRIGHT, Connection, serving

STEPS, SEED = int(os.environ.get("WALK_STEPS", "40")), int(os.environ.get("WALK_SEED", "1"))
CODE = os.environ.get("WALK_CODE")
TEXTS = "details" if CODE else "story"  # Where release 0.2 had the name.
MASTERIES = ("Swords", "Lore")  # So few that the walk often meets one again at another level.

# What is read or can be pressed, without what only an answer has, or what loads after the page.
SHOWN = """html => {
    const page = (html ? new DOMParser().parseFromString(html, "text/html") : document).querySelector("#page").cloneNode(true);
    page.querySelectorAll("#notices, #drawer, .lazy, time, .save-state, title").forEach((each) => each.remove());
    const controls = [...page.querySelectorAll("button, a, [type=checkbox]")];
    const words = (node) => node.textContent.replace(/\\s+/g, " ").trim();
    return [
        ...controls.map((each) => `${words(each.closest("label") ?? each)}=${each.getAttribute("href") ?? each.value}`),
        ...words(page).split(" "),
    ];
}"""  # noqa: E501

BOXES = """[...document.querySelectorAll("[name=who]")]
    .map((box) => [box.closest("label").textContent.trim().replace(/\\s+(\\S+%|cannot)$/, ""), box.value])"""

# Ticks one or two. A redraw may yet change the boxes, so what counts is what was ticked at the tap.
TICK = """(form, chances) => {
    form.closest("details")?.toggleAttribute("open", true);
    const boxes = [...form.querySelectorAll("[name=who]")];
    const picked = chances.map((chance) => boxes[Math.floor(chance * boxes.length)]);
    boxes.forEach((box) => box.checked !== picked.includes(box) && box.click());
    addEventListener("submit", ({ target }) => {
        const ticked = [...target.querySelectorAll("[name=who]:checked")];
        window.ticked = ticked.map((box) => box.closest("label").innerText.trim());
    }, { capture: true, once: true });
}"""


class Member(Connection):
    def __init__(self, server, name):
        super().__init__(server)
        self.get("/account/sign-up/")
        self.post(
            "/account/sign-up/",
            {"username": name, "password1": PASSWORD, "password2": PASSWORD},
        )

    def makes(self, campaign, name, level):
        answer = self.post(f"/mastery/campaigns/{campaign}/new/fighter/", {"name": name, "level": level})
        return answer.headers["Location"].split("/")[2]


class Screen:
    def __init__(self, browser, server, member, path):
        url = f"http://127.0.0.1:{server.port}"
        self.member, self.context = (
            member,
            browser.new_context(
                base_url=url, viewport={"width": 1280, "height": 800}, service_workers="block"
            ),
        )
        self.context.add_cookies(
            [
                {"name": name, "value": each.value, "url": url}
                for name, each in member.cookies.items()
                if each.value and name.startswith(("session", "csrf"))
            ]
        )
        self.network, self.page, self.errors = Network(self.context), self.context.new_page(), []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(path)

    def has(self, selector):
        return self.page.locator(selector).locator("visible=true").count() > 0

    def settles(self):
        """Says yes to every question."""
        while True:
            self.page.wait_for_selector("html:not(.is-waiting):not(:has(.htmx-request)), dialog[open]")
            if not self.has("dialog[open]"):
                return
            self.page.locator("dialog [name=agreed]").click()

    def differs_from_a_fresh_load(self):
        """An open page has some seconds to hear of what others did."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while True:
            fresh = self.page.evaluate(SHOWN, self.context.request.get(self.page.url).text())
            shown = self.page.evaluate(SHOWN, "")
            if shown == fresh or time.monotonic() > deadline:
                return next(
                    (pair for pair in zip([*shown, ""], [*fresh, ""], strict=False) if pair[0] != pair[1]),
                    None,
                )
            self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            self.page.wait_for_timeout(100)
            self.settles()


class Walk:
    """The database is seen as {(slug, what): value}. A tap names the values that it may and should set."""

    def __init__(self, browser, server):
        self.dice, self.faults, self.story = random.Random(SEED), [], []
        gm, oda, self.pia = (Member(server, name) for name in ("keeper", "oda", "pia"))
        self.campaign = (
            gm.post("/campaigns/", {"name": "Road", "game": "mastery"}).headers["Location"].split("/")[2]
        )
        invitation = re.search(
            r'value="http://[^/]+(/[^"]*join[^"]*)"', gm.get(f"/campaigns/{self.campaign}/people/").text
        )[1]
        for member, name in ((oda, "Oda"), (self.pia, "Pia")):
            member.post(invitation, {"name": name})
        self.hero = oda.makes(self.campaign, "Brannoc", 3)
        self.owners, self.names = {self.hero: oda}, {"Brannoc": self.hero}
        self.change_the_party()
        for each in "ab":
            url = f"/mastery/campaigns/{self.campaign}/creatures/new/?into=table"
            gm.post(url, {"name": "Orc", "request_id": each, **FOE})
        self.gm = Screen(browser, server, gm, f"/campaigns/{self.campaign}/table/")
        self.player = Screen(browser, server, oda, f"/mastery/{self.hero}/build/2/")
        self.lost = {}  # What the player's lost taps named.

    def stored(self):
        found = {}
        for slug, owner in self.owners.items():
            file = json.loads(owner.get(f"/characters/{slug}/download/").text)
            found |= {(slug, "level"): file["level"], (slug, "awards"): len(file.get("adjustments", ()))}
            for level, names in [*file.get("investments", {}).items(), *file.get("unconfirmed", {}).items()]:
                found |= {(slug, f"{name} at {level}"): True for name in names}
        return found

    def change_the_party(self):
        name = f"{self.dice.choice('AMZ')}da {len(self.names)}"
        hers = [slug for slug, owner in self.owners.items() if owner is self.pia]
        how = self.dice.choice(["adds", "renames", "deletes"][len(hers) > 3 :]) if hers else "adds"
        slug = self.pia.makes(self.campaign, name, 1) if how == "adds" else self.dice.choice(hers)
        self.owners[slug], self.names[name] = self.pia, slug
        if how == "renames":
            seen = re.search(
                r'name="revision"\s+value="(\w+)"', self.pia.get(f"/characters/{slug}/{TEXTS}/").text
            )[1]
            assert (
                self.pia.post(f"/characters/{slug}/text/name/", {"text": name, "revision": seen}).status
                == 302
            )
        elif how == "deletes":
            assert self.pia.post(f"/characters/{slug}/delete/", {}).status == 302
            del self.owners[slug]
        self.story.append(f"Pia {how} a character")

    def tap(self, screen, control, manner):
        self.story.append(
            f"{(control.get_attribute('aria-label') or control.inner_text()).strip()} ({manner})"
        )
        trouble = {
            "slow": screen.network.holds,
            "no answer": screen.network.loses_the_answer,
            "offline": screen.network.loses_the_request,
        }
        trouble.get(manner, lambda: None)()
        control.evaluate("control => control.scrollIntoView({block: 'center'})")
        if manner == "double":
            double_tap(control, self.dice.randrange(200, 400))
        else:
            control.click()

    def manner(self):
        return self.dice.choice(["plain", "double", "slow", "no answer", "offline"])

    def players_control(self, kinds):
        """One that is on offer, and what it names."""
        page = self.player.page
        level = int(re.search(r"\d+", page.locator("#level-heading :is(h2, h3)").inner_text())[0])
        selectors = {
            "point": ", ".join(f"#points button[value={name}]:not([aria-disabled])" for name in MASTERIES),
            "onward": "#onward, #next-level",
            "strip": ", ".join(f".strip a[href$='/{near}/']" for near in (level - 1, level + 1)),
        }
        offered = [found for kind in kinds if (found := page.locator(selectors[kind]).all())]
        control = self.dice.choice(self.dice.choice(offered or [page.locator(selectors["strip"]).all()]))
        name, value = control.get_attribute("name"), control.get_attribute("value")
        if name in ("add", "remove"):
            return control, {(self.hero, f"{value} at {level}"): name == "add"}
        up_to = re.match(r"Level up to (\d+)", control.inner_text())
        return control, {(self.hero, "level"): int(up_to[1])} if up_to else {}

    def player_acts(self):
        screen = self.player
        if screen.has("#unsaved") and self.dice.random() < 0.3:
            retries = self.dice.random() < 0.7
            named, self.lost = self.lost if retries else {}, {}
            self.tap(
                screen, screen.page.locator("#unsaved-retry" if retries else "#unsaved-dismiss"), "plain"
            )
            return screen, named
        manner, (control, named) = self.manner(), self.players_control(["point", "point", "onward", "strip"])
        self.tap(screen, control, manner)
        if manner == "slow":
            control, more = self.players_control(["point"])
            self.tap(screen, control, "meanwhile")
            named = more | named  # The same button again is the same request.
        self.lost = {what: value for what, value in self.lost.items() if what not in named}
        self.lost |= named if manner in ("no answer", "offline") else {}
        return screen, named

    def gm_opens(self, page):
        url = f"/campaigns/{self.campaign}/{page}/"
        if url not in self.gm.page.url:
            self.gm.page.goto(urljoin(self.gm.page.url, url))

    def gm_plays(self, before):
        """Turns and rounds pass at the Table, and change no character."""
        screen = self.gm
        self.gm_opens("table")
        self.tap(screen, screen.page.locator("#next"), manner := self.manner())
        if manner in ("no answer", "offline"):
            self.tap(screen, screen.page.locator("#unsaved-retry"), "plain")
        return screen, {}

    def gm_gives(self, before):
        screen, page = self.gm, self.gm.page
        self.gm_opens("give")
        what = self.dice.choice(["level", "awards"])
        page.locator("#give").evaluate(TICK, [self.dice.random(), self.dice.random()])
        for box in ("level", "awards"):
            page.locator(f"#{box}").set_checked(box == what)
        if what == "awards":
            page.get_by_label("Reason").fill("For the bridge")
        self.tap(screen, page.locator("#give-it"), manner := self.manner())
        ticked = page.evaluate("window.ticked")
        self.story.append(f"for {ticked}")
        if manner in ("no answer", "offline"):
            self.tap(screen, page.locator("#unsaved-retry"), "plain")
        named = [(self.names[name], what) for name in ticked]
        return screen, {each: before[each] + 1 for each in named if each in before}

    def step(self):
        self.story.append("|")
        is_gms_turn = self.dice.random() < 0.45
        if self.dice.random() < (0.6 if is_gms_turn else 0.1):
            self.change_the_party()  # The pages have not heard of it yet.
        before = self.stored()
        for screen in (self.gm, self.player):  # Or this step's tap would be the second half of a double tap.
            screen.page.wait_for_selector(".shield", state="detached")
        if self.gm.has("[data-close-drawer]"):
            self.gm.page.locator("[data-close-drawer]").click()
            self.gm.page.wait_for_selector(".shield", state="detached")
        screen, named = (
            self.dice.choice([self.gm_gives, self.gm_plays])(before) if is_gms_turn else self.player_acts()
        )
        # The trouble must meet its request first, or the walk would take another path on a busy machine.
        waits_until(screen.page, lambda: not screen.network.troubles or not screen.has("html.is-waiting"))
        screen.network.recovers()
        screen.settles()
        if screen is self.gm and screen.has("#unsaved"):  # Or a later step's retry would carry this one too.
            self.tap(screen, screen.page.locator("#unsaved-retry"), "again")
            screen.settles()
        self.check(screen, named, before, self.stored())

    def check(self, screen, named, before, after):
        for what in sorted(before.keys() | after.keys()):
            now = after.get(what, False)
            if before.get(what, False) != now and named.get(what, "nothing") != now:
                self.fault(f"Nothing named {what}, and it went from {before.get(what)} to {now}")
        is_refused = screen.has(".notice.error, .notice.warning, .errorlist, .field-error")
        if not is_refused and not screen.has("#unsaved"):
            for what, value in (named | self.lost if screen is self.player else named).items():
                if after.get(what, False) != value and not (what[1] == "level" and after[what] > value):
                    self.fault(f"The page reports no failure, but {what} is not {value}")
            self.lost = {} if screen is self.player else self.lost
        for name, slug in self.gm.page.evaluate(BOXES):
            if self.names[name] != slug:
                self.fault(f"The box beside {name} stands for another character")
        if screen is self.gm and is_refused:
            screen.page.reload()  # A refused form shows its errors, which a fresh page has not.
        for each in (self.gm, self.player):
            if difference := each.differs_from_a_fresh_load():
                self.fault(
                    f"{each.page.url} shows {difference[0]!r} where a fresh load has {difference[1]!r}"
                )
                each.page.reload()

    def fault(self, words):
        self.faults.append(f"{words}, after: {' '.join(self.story[-12:])}")


def test_a_walk(browser, tmp_path):
    command = [sys.executable, str(Path(CODE) / "manage.py")] if CODE else POINTWRIGHT
    with serving(command, tmp_path / "data") as server:
        walk = Walk(browser, server)
        try:
            for _ in range(STEPS):
                walk.step()
        except Timeout as stuck:
            walk.fault(str(stuck))
        finally:
            for screen in (walk.gm, walk.player):
                screen.context.close()
    assert not walk.faults, "\n".join(walk.faults)
    assert walk.gm.errors + walk.player.errors == []
