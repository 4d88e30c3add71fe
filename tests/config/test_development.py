import re
from pathlib import Path

TEMPLATES = Path(__file__).parents[2] / "templates"


def test_the_gallery_is_only_in_development_and_uses_every_component(client, db, settings):
    assert client.get("/components/").status_code == 404
    settings.ROOT_URLCONF = "config.development_urls"
    assert client.get("/components/").status_code == 200
    components, gallery = (
        (TEMPLATES / name).read_text() for name in ("components.html", "component_gallery.html")
    )
    helpers = {"heading_at", "link_preview", "hidden", "request_id"}  # They show nothing by themselves.
    assert set(re.findall(r"macro (\w+)", components)) - set(re.findall(r"ui\.(\w+)", gallery)) == helpers
