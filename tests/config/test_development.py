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
    # These macros show nothing by themselves.
    helpers = {
        "at_most",
        "heading_at",
        "hidden",
        "link_preview",
        "no_submit_on_enter",
        "redraws",
        "request_id",
    }
    assert set(re.findall(r"macro (\w+)", components)) - set(re.findall(r"ui\.(\w+)", gallery)) == helpers
