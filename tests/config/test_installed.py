"""The wheel, unpacked and run away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.config.test_streams import a_table
from tests.factories import PASSWORD
from tests.scenario import EXAMPLES
from tests.server import Connection, chromium_page, run, serving

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def pointwright(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    zipfile.ZipFile(
        next(WheelBuilder(str(ROOT)).build(directory=str(site), versions=["standard"]))
    ).extractall(site)
    return [
        sys.executable,
        "-c",
        f"import sys; sys.path.insert(0, {str(site)!r}); import config.cli; config.cli.main()",
    ]


def test_serve_works_from_the_wheel_and_keeps_guests_across_a_restart(pointwright, tmp_path):
    with serving(pointwright, tmp_path / "data") as server:
        guest = Connection(server)
        assert guest.get("/static/css/tokens.css").status == 200
        guest.get("/mastery/new/fighter/")
        builder = guest.post("/mastery/new/fighter/", {"name": "Tam", "level": 1}).headers["Location"]
        assert "There is nothing here" in guest.get("/nowhere/").text
        assert guest.get("/", {"Host": "elsewhere.invalid"}).status == 400
    with serving(pointwright, tmp_path / "data") as server:
        again = Connection(server, like=guest)
        assert "Add a point to Swords" in again.get(builder).text
    assert (tmp_path / "data" / "secret_key").stat().st_mode & 0o077 == 0


def test_the_admin_works_from_the_wheel_within_the_content_security_policy(pointwright, tmp_path, playwright):
    with serving(pointwright, tmp_path / "data") as server:
        host = a_table(server).gm
        assert run(tmp_path / "data", "admin", "keeper").returncode == 0
        with chromium_page(server, host, playwright) as page:
            problems = []
            page.on("console", lambda message: problems.append(message.text))
            page.on("response", lambda answer: answer.status < 400 or problems.append(answer.url))
            page.goto("/account/")
            for name in (
                "Open the admin",
                "Classes",
                "Fighter",
                "Home",
                "Users",
                "Guest 2",
                "Get a recovery link",
            ):
                page.get_by_role("link", name=name, exact=True).first.click()
            page.get_by_label("Your own password").fill(PASSWORD)
            page.get_by_role("button", name="Show the link").click()
            assert "/account/recover/" in page.locator("#link").input_value()
            assert problems == []


def test_validate_writes_nothing(pointwright, tmp_path):
    environment = os.environ | {"POINTWRIGHT_DATA": str(tmp_path / "data")}
    validated = subprocess.run(
        [*pointwright, "validate", EXAMPLES / "knight-sneaks.json"], env=environment, cwd=tmp_path
    )
    assert validated.returncode == 1
    assert list(tmp_path.iterdir()) == []
