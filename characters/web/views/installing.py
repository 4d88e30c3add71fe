"""What a browser needs to install the app, and to show its sheets with no connection."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from characters.core.addresses import address


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    described = {
        "name": "Pointwright",
        "start_url": address("characters"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#f4eee2",
        "theme_color": "#221b17",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


def _offline_page() -> str:
    return render_to_string("offline.html")  # Without the request, since every visitor gets the same.


@login_not_required
@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@cache
def _worker() -> str:
    """It differs whenever a file that it keeps does, which is what makes a browser replace it."""
    folder = Path(settings.STATICFILES_DIRS[0])
    page = _offline_page()
    pictures = (each for pattern in ("*.svg", "*.woff2") for each in folder.rglob(pattern))
    files = sorted(
        {*re.findall(rf'"({settings.STATIC_URL}[^"]+)"', page)}
        | {static(each.relative_to(folder).as_posix()) for each in pictures}
    )
    version = hashlib.sha256(f"{page}{files}".encode()).hexdigest()[:12]
    constants = {
        "VERSION": version,
        "OFFLINE_PAGE": address("offline"),
        "START_PAGES": [address("home"), address("characters")],
        "FILES": files,
    }
    head = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return head + (folder / "js" / "service-worker.js").read_text("utf-8")


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, because a worker serves only the addresses below its own."""
    return HttpResponse(_worker(), content_type="text/javascript; charset=utf-8")
