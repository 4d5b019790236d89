"""install.html as its owner uses it, with a drive behind fake_drive.js."""

import base64
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.drive.drives import contents

FAKE_DRIVE = Path(__file__).with_name("fake_drive.js")
_PATIENCE_MS = 240_000  # For two starts of Python and three rehearsals, on a busy machine.


def add_a_drive(page):
    page.add_init_script(f"{{{FAKE_DRIVE.read_text()}}}")


def encoded(files):
    return {n: None if f is None else base64.b64encode(f).decode() for n, f in files.items()}


class Installer:
    def __init__(self, page):
        self.page = page

    def plug_in(self, drive):
        self.page.evaluate("files => fakeDrive.plugIn(files)", encoded(contents(drive)))
        return self

    def choose(self, drive):
        return self.plug_in(drive).press("Choose the drive")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """And wait until the page has finished with it."""
        self.button(name).click()
        return self.wait()

    def wait(self):
        expect(self.button("Choose the drive")).to_be_enabled(timeout=_PATIENCE_MS)
        return self

    def after(self, kind, path, script):
        self.page.evaluate(f"void (fakeDrive.mishap = ['{kind}', '{path}', async () => {script}])")
        return self

    def text(self, selector):
        return self.page.inner_text(selector)

    @property
    def step(self):
        return self.page.get_attribute("body", "data-step")

    @property
    def said(self):
        return self.text("#said")

    def contents(self):
        files = self.page.evaluate("fakeDrive.contents()")
        return {
            name: None if file is None else base64.b64decode(file) for name, file in files.items()
        }

    def copy_to(self, folder):
        for name, content in sorted(self.contents().items()):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).mkdir() if content is None else (folder / name).write_bytes(content)
        return folder

    def replay(self, folder):
        """Makes the page's changes to the folder one by one, and yields the path of each."""
        for kind, name, content in self.page.evaluate("fakeDrive.log.splice(0)"):
            path = folder / name
            if kind == "remove":
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            elif kind == "write":
                path.write_bytes(base64.b64decode(content))
            elif path.exists():
                continue
            else:
                path.mkdir() if kind == "folder" else path.touch()
            yield name
        assert contents(folder) == self.contents(), "the log has missed a change"
