"""The real server in a process of its own, and a plain HTTP client for it."""

import gzip
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext, suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from tests.ports import free_port

POINTWRIGHT = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]


def environment_for(folder, **settings):
    """On SQLite unless `settings` name a database, whatever the tests themselves run on."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("POINTWRIGHT_", "DATABASE_URL", "DJANGO_", "PYTHONDONTWRITEBYTECODE"))
    }
    return inherited | {"POINTWRIGHT_DATA": str(folder)} | settings


def after(code):
    """The command, in a Python that has first run `code`."""
    return [sys.executable, "-c", f"{code}\nfrom config.cli import main; main()"]


def run(folder, *arguments, **settings):
    """`pointwright ...` with `folder` as its data folder."""
    command = [*POINTWRIGHT, *map(str, arguments)]
    return subprocess.run(
        command, env=environment_for(folder, **settings), capture_output=True, text=True, timeout=120
    )


@contextmanager
def serving(command, folder, *flags, log=None, **settings):
    """Yields the process of `command serve`, with the `port` that it took."""
    process = subprocess.Popen(
        [*command, "serve", "--port", str(free_port()), *flags],
        env=environment_for(folder, **settings),
        cwd=folder.parent,
        stdout=subprocess.PIPE,
        stderr=log,
        text=True,
    )
    try:
        process.port = int(re.search(r":(\d+)/", process.stdout.readline())[1])
        yield process
    finally:
        process.terminate()
        process.communicate()


def workers_of(server):
    """The ids of the processes that serve. Linux only."""
    workers = []
    for child in Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split():
        with suppress(FileNotFoundError, ProcessLookupError):  # It has just ended.
            if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes():
                workers.append(int(child))
    return workers


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


class Connection:
    def __init__(self, server, like=None, headers=None):
        """With `like`, it is that connection's visitor."""
        self.http, self.headers = HTTPConnection("127.0.0.1", server.port, timeout=120), headers or {}
        self.last_used = time.monotonic()
        self.cookies = SimpleCookie(like.cookies if like else None)
        if like and like.http.port != server.port:
            self.get("/characters/upload/")  # Each port has a CSRF cookie of its own, which a form brings.

    def cookie(self, kind):
        """The newest of that kind. Each installation has its own ending to the name."""
        return next((each for name, each in reversed(self.cookies.items()) if name.startswith(kind)), None)

    def request(self, method, path, body=None, headers=None):
        sent = {
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(
                f"{key}={each.coded_value}" for key, each in self.cookies.items() if each.value
            ),
        }
        if token := self.cookie("csrftoken"):
            sent["X-CSRFToken"] = token.value
        if time.monotonic() - self.last_used > 20:
            self.http.close()  # The server drops an idle connection.
        self.last_used = time.monotonic()
        self.http.request(method, path, body, sent | self.headers | (headers or {}))
        response = self.http.getresponse()
        response.content = response.read()
        if response.headers["Content-Encoding"] == "gzip":
            response.content = gzip.decompress(response.content)
        response.text = response.content.decode(errors="replace")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, data, headers=None):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request("POST", path, urlencode(data, doseq=True), form | (headers or {}))

    def upload(self, path, content, name="a.json"):
        return self.upload_all(path, {name: content.encode()})

    def upload_all(self, path, files):
        head = '--edge\r\nContent-Disposition: form-data; name="file"; filename="{}"\r\n\r\n'
        parts = b"".join(head.format(name).encode() + content + b"\r\n" for name, content in files.items())
        return self.request(
            "POST", path, parts + b"--edge--\r\n", {"Content-Type": "multipart/form-data; boundary=edge"}
        )

    def starts(self, class_name="fighter", name="Tam", level=1):
        """The slug of a new Mastery character."""
        self.get(form := f"/mastery/new/{class_name}/")
        return self.post(form, {"name": name, "level": level}).headers["Location"].split("/")[2]


def chromium():
    programs = ["chromium", "chromium-browser", "google-chrome", "chromium-headless-shell"]
    return next(filter(None, map(shutil.which, programs)), None)


@contextmanager
def chromium_page(server, like=None, playwright=None):
    """A phone-sized page with an empty cache. With `like`, it is that connection's visitor.

    A test passes its `playwright` fixture, because a process can run only one Playwright.
    """
    url = f"http://127.0.0.1:{server.port}"
    running = nullcontext(playwright) if playwright else sync_playwright()
    with running as driver, driver.chromium.launch(executable_path=chromium()) as browser:
        context = browser.new_context(base_url=url, viewport={"width": 360, "height": 740})
        if like:
            context.add_cookies([{"name": "sessionid", "value": like.cookie("sessionid").value, "url": url}])
        yield context.new_page()
