"""Links and QR codes that a page offers for other people's devices."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from markupsafe import Markup

from config import network


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def for_other_machines(request: HttpRequest, path: str) -> str:
    """The full URL. A phone cannot open localhost, so with `--lan` the network address replaces it."""
    url = request.build_absolute_uri(path)
    return network.lan_url(settings.LAN_PORT) + path if settings.LAN_PORT and is_loopback(url) else url


def qr_code(url: str) -> Markup:
    """The code is dark on light in either theme, as cameras expect."""
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
