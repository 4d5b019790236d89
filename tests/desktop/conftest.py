import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import Error, expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
expect.set_options(timeout=20_000)


@pytest.fixture
def start(tmp_path):
    """Starts a command of `kmk-mines`, and ends it after the test."""
    processes = []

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


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        installed = next(filter(None, map(shutil.which, BROWSERS)), None)
        try:
            yield playwright.chromium.launch(executable_path=installed)
        except Error:
            pytest.skip(
                "needs Chromium: install it, or run `.venv/bin/playwright install chromium`"
            )


@pytest.fixture
def open_page(browser):
    """An error in any page fails the test."""
    contexts, errors = [], []

    def open_page(address, width=1400, height=900):
        size = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=size, has_touch=True))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
