"""The wheel, unpacked and run away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.scenario import EXAMPLES
from tests.server import Connection, serving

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


def test_validate_writes_nothing(pointwright, tmp_path):
    environment = os.environ | {"POINTWRIGHT_DATA": str(tmp_path / "data")}
    run = subprocess.run(
        [*pointwright, "validate", EXAMPLES / "knight-sneaks.json"], env=environment, cwd=tmp_path
    )
    assert run.returncode == 1
    assert list(tmp_path.iterdir()) == []
