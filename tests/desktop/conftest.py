import os
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from kmk_mines_desktop.paths import PYODIDE
from kmk_mines_desktop.site.build import build_site

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
expect.set_options(timeout=60_000)


def lacks(what):
    """`.ci/run` must not pass because the pages went untested."""
    (pytest.fail if os.environ.get("PAGE_TESTS") == "required" else pytest.skip)(f"needs {what}")


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a command of `kmk-mines`, and ends it after the test. It has its own data folder."""
    processes = []
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "data"))

    def start(*arguments):
        command = [sys.executable, "-m", "kmk_mines_desktop", *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        processes.append(subprocess.Popen(command, text=True, cwd=tmp_path, **pipes))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.terminate()


@pytest.fixture
def serve(start):
    """Starts a command that has a page on a free port, and gives its address."""

    def serve(*options, command="play"):
        server = start(command, "--no-browser", "--port", "0", *options)
        return re.search(r"http://\S+", server.stdout.readline())[0]

    return serve


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        installed = next(filter(None, map(shutil.which, BROWSERS)), None)
        try:
            launched = playwright.chromium.launch(executable_path=installed)
        except Error:
            lacks("Chromium: install it, or run `.venv/bin/playwright install chromium`")
        yield launched


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    if not PYODIDE.is_dir():
        lacks("Pyodide: install Node.js, and run `make test`")
    return build_site(tmp_path_factory.mktemp("www") / "some" / "folder")


class _PlainFiles(SimpleHTTPRequestHandler):
    """It knows only the oldest types of file."""

    def guess_type(self, path):
        is_known = path.endswith((".html", ".css", ".js", ".svg", ".txt"))
        return super().guess_type(path) if is_known else "application/octet-stream"

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def site(site_folder):
    """The built site's address, which is in a subfolder."""
    handler = partial(_PlainFiles, directory=site_folder.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/some/folder/"
        server.shutdown()


@pytest.fixture
def open_page(browser):
    """An error in any page fails the test."""
    contexts, errors = [], []

    def open_page(address, width=1400, height=900, prepare=lambda page: None, **options):
        size = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=size, has_touch=True, **options))
        page = contexts[-1].new_page()
        prepare(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
