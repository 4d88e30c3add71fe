"""Three browser engines behind the few commands that a journey needs. Each is Debian's build."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from playwright.sync_api import Error as PlaywrightError
from selenium import webdriver
from selenium.common.exceptions import WebDriverException

from tests.ports import free_port

WIDTH, HEIGHT = 500, 900  # No window gets narrower, and it is within the phone's layout.
PATIENCE = 60
IS_CALM = (
    "document.readyState == 'complete' && !document.querySelector('.is-waiting, .shield, .lazy[aria-busy]')"
)


def needed(program):
    if not (found := shutil.which(program)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This needs {program} on PATH.")
    return found


def until(attempt, what):
    """A page may be loading or redrawing at any moment."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(MarionetteException, PlaywrightError, WebDriverException):
            if found := attempt():
                return found
        time.sleep(0.1)
    return attempt() or pytest.fail(f"Never came: {what}")


class Driven:
    """Through WebDriver or Marionette, which share their commands."""

    def __init__(self, driver, opens, picture):
        self.driver, self.opens, self.picture = driver, opens, picture

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def _with(self, xpath, action):
        def attempt():
            ready = self.run(IS_CALM)
            shown = [each for each in self.driver.find_elements("xpath", xpath) if each.is_displayed()]
            if not (ready and shown):
                return False
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", self._args(shown[0]))
            action(shown[0])
            return True

        until(attempt, xpath)

    def _args(self, element):
        return [element] if isinstance(self.driver, Marionette) else element

    def clicks(self, xpath):
        self._with(xpath, lambda element: element.click())

    def types(self, xpath, text):
        self._with(xpath, lambda element: element.send_keys(text))


class Chromium:
    def __init__(self, page):
        self.page, self.opens, self.picture = page, page.goto, page.screenshot

    def run(self, expression):
        self.page.wait_for_load_state()
        return self.page.evaluate(expression)

    def clicks(self, xpath):
        self.page.wait_for_load_state()
        self.page.locator(xpath).locator("visible=true").first.click()

    def types(self, xpath, text):
        self.page.locator(xpath).press_sequentially(text)


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    port = free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
    flags = ["--headless", "--marionette", "--no-remote", "--profile", folder]
    with _running(
        needed("firefox-esr"), *flags, stdout=subprocess.DEVNULL, env=os.environ | {"HOME": str(folder)}
    ):
        driver = Marionette("127.0.0.1", port=port)
        driver.start_session(timeout=60)
        driver.set_window_rect(width=WIDTH, height=HEIGHT)
        try:
            yield Driven(driver, driver.navigate, lambda: driver.screenshot(format="binary", full=False))
        finally:
            driver.delete_session()


@contextmanager
def webkit(folder):
    program = needed("WebKitWebDriver")
    with _running(
        needed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE, text=True
    ) as screen:
        environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=environment)) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            yield Driven(driver, driver.get, driver.get_screenshot_as_png)
