"""The real server in a process of its own, and a plain HTTP client for it."""

import os
import re
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode


@contextmanager
def serving(command, folder, *flags, **environment):
    """Yields the port of `command serve`, run with `folder` as its data folder."""
    process = subprocess.Popen(
        [*command, "serve", "--port", "0", *flags],
        env=os.environ | {"POINTWRIGHT_DATA": str(folder)} | environment,
        cwd=folder.parent,
        stdout=subprocess.PIPE,
        text=True,
    )
    try:
        yield int(re.search(r":(\d+)/", process.stdout.readline())[1])
    finally:
        process.terminate()
        process.communicate()


class Connection:
    def __init__(self, port):
        self.http, self.cookies = HTTPConnection("127.0.0.1", port, timeout=30), SimpleCookie()

    def request(self, method, path, body=None, headers=None):
        sent = {
            "Cookie": "; ".join(
                f"{key}={each.coded_value}" for key, each in self.cookies.items() if each.value
            )
        }
        if "csrftoken" in self.cookies:
            sent["X-CSRFToken"] = self.cookies["csrftoken"].value
        self.http.request(method, path, body, sent | (headers or {}))
        response = self.http.getresponse()
        response.text = response.read().decode()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, data, headers=None):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request("POST", path, urlencode(data, doseq=True), form | (headers or {}))

    def upload(self, path, content, name="a.json"):
        head = f'Content-Disposition: form-data; name="file"; filename="{name}"'
        part = f"--edge\r\n{head}\r\n\r\n{content}\r\n--edge--\r\n"
        return self.request(
            "POST", path, part.encode(), {"Content-Type": "multipart/form-data; boundary=edge"}
        )
