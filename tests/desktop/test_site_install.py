"""install.html in Chromium. The tests share one page, since each start of Python takes seconds."""

import base64
import json
import pickle
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from kmk_mines_desktop.doctor.rehearsal import trial_of
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.kmk_source import find_kmk
from kmk_mines_desktop.site.build import build_site
from kmk_mines_desktop.site.installer.sandbox import unpack_rehearsal
from tests.drive.drives import (
    KEYMAP,
    contents,
    edit,
    kmk_drive,
    new_drive,
    plug_in,
    pretend_an_earlier_release,
    succeed,
    types,
    write,
)
from tests.drive.stranger import ONE_PIECE

from .installer import Installer, add_a_drive

MENU = "lib/kmk_mines/menu.mpy"
NEW_FILES = (".kmk-mines.json", "mines_layout.py", "main.py.bak", MENU)
UNREHEARSED = KEYMAP.replace(b"import board", b"import wifi")  # The simulator gives up at once.
# As POG writes it: the keymap is in pog.json, and its letters do not show the rows.
POG_KEYS = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z N1 N2 N3 N4 LSFT SPC ENT RSFT"
POG = {
    "pog.json": json.dumps(
        {
            "keys": [{"x": x, "y": y} for y in range(3) for x in range(10)]
            + [{"x": x, "y": 3} for x in range(3, 7)],
            "keymap": [[f"KC.{name}" for name in POG_KEYS.split()]],
        }
    ),
    "pog.py": "import json\nconfig = json.loads(open('/pog.json').read())\n",
    "code.py": ONE_PIECE.partition("# More here.")[0]
    + "import pog\nkb.coord_mapping = [*range(30), 33, 34, 35, 36]\n"
    + "kb.keymap = [[eval(key) for key in layer] for layer in pog.config['keymap']]\n"
    + "if __name__ == '__main__':\n    kb.go()\n",
}


@pytest.fixture(scope="module")
def installer(site, browser):
    """No test may leave an error in the page, nor send anything but a request for the site."""
    errors, asked = [], []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("requestfinished", lambda request: asked.append(f"{request.method} {request.url}"))
        add_a_drive(page)
        page.clock.install()
        page.goto(site + "install.html")
        yield Installer(page)
    assert errors == []
    assert all(request.startswith((f"GET {site}", "GET data:")) for request in asked)


@pytest.fixture
def drive(tmp_path):
    """A split. With no KMK of its own, it is quick to copy and to boot."""
    return kmk_drive(tmp_path / "CIRCUITPY")


def copy_of(drive, name="copy"):
    return shutil.copytree(drive, drive.parent / name / drive.name)


def legends(installer, selector):
    keys = installer.page.locator(f"#caps {selector}")
    return " ".join(keys.evaluate_all("keys => keys.map((key) => key.dataset.text)"))


@pytest.mark.parametrize(
    ("files", "cells", "controls", "start", "is_split"),
    [
        (
            {"code.py": ONE_PIECE},
            "Q W E R T Y U I O P A S",
            "LGUI SPACE ENTER RALT",
            "LSFT RSFT",
            False,
        ),
        ({"code.py": KEYMAP}, "A HYPR B B B B B B B B B P C", "C C C C", "HYPR", True),
        (POG, "A B C D E F G H I J K L", "LSFT SPC ENT RSFT", "LSFT RSFT", False),
    ],
    ids=["plain", "split", "POG"],
)
def test_it_leaves_a_drive_as_the_command_does_and_each_undoes_the_other(
    installer, tmp_path, files, cells, controls, start, is_split
):
    drive = write(kmk_drive(tmp_path / "CIRCUITPY", find_kmk(), entry="code.py"), files)
    before = contents(drive)
    assert installer.choose(drive).step == "plan", installer.said
    assert installer.contents() == before
    assert legends(installer, ".in-the-grid").startswith(cells)
    assert legends(installer, ".is-a-control") == controls
    assert legends(installer, ".starts-a-game") == start
    assert "+from kmk_mines import Mines" in installer.text("#changes")
    assert ("POG manages" in installer.text("main")) == (files is POG)
    assert "kmk-mines " not in installer.text("main")

    assert installer.press("Install").step == "done", installer.said
    succeed("install", drive)
    assert installer.contents() == contents(drive)
    ending = installer.text("#next")
    assert ending.index("Eject") < ending.index("Connect") < ending.index("Play")
    assert ("other half" in ending) == is_split

    succeed("uninstall", by_the_page := installer.copy_to(tmp_path / "copy"))
    assert contents(by_the_page) == before
    assert installer.press("Uninstall").contents() == contents(drive)
    assert installer.press("Remove Mines").contents() == before


def test_it_types_wherever_an_install_or_an_uninstall_stops(installer, stand_in, drive):
    installer.choose(drive).press("Install")
    finished, seen = installer.contents(), []
    for name in installer.replay(drive):
        assert types(stand_in, drive), name
        seen.append(name)
        if name in NEW_FILES and not (drive / name).read_bytes():  # A crash leaves its swap file.
            cut = write(copy_of(drive, str(len(seen))), {f"{name}.crswap": "half of it"})
            succeed("install", cut)
            assert contents(cut) == finished, name
    assert len(seen) > 60 and seen[-1] == "main.py"
    installer.press("Uninstall").press("Remove Mines")
    assert [types(stand_in, drive) for _ in installer.replay(drive)].count(False) == 0
    assert (drive / "main.py").read_bytes() == KEYMAP


def test_wherever_an_upgrade_stops_it_types_and_runs_no_mix_of_releases(
    installer, stand_in, drive, monkeypatch
):
    with monkeypatch.context() as earlier:
        pretend_an_earlier_release(earlier)
        succeed("install", drive)
    write(drive, {"lib/kmk_mines/notes.txt": "Mine"})
    succeed("install", by_the_command := copy_of(drive))
    assert "up to date" in installer.choose(drive).said
    assert installer.press("Install").contents() == contents(by_the_command)
    for name in installer.replay(drive):
        desk = plug_in(stand_in, drive).do("tap A; tap P")
        assert desk.received() == [[4], [], [19], []] and "damaged" not in desk.console, name
        if name == MENU and (drive / name).read_bytes():
            half_way = copy_of(drive, "half way")

    installer.plug_in(half_way).press("Check the drive")
    assert "An install was cut off" in installer.text("#problems")
    succeed("install", half_way)
    assert contents(half_way) == contents(by_the_command)


def test_the_doctors_findings_name_the_pages_own_buttons(installer, drive):
    succeed("install", drive)
    assert installer.choose(drive).said == "Mines is up to date on CIRCUITPY."
    expect(installer.button("Install")).to_be_disabled()
    write(drive, {"settings.toml": 'MINES_DAEL = "fair"', MENU: "changed"})
    assert "3 problems" in installer.plug_in(drive).press("Check the drive").said
    assert "Press Install" in installer.text("#problems")
    assert 'MINES_DEAL = "fair"' in installer.text("#problems")
    assert "12 x 3" in installer.text("#facts")


def test_a_closed_tab_is_told_of_and_the_next_visit_finishes(installer, drive):
    installer.choose(drive).after("create", "mines_layout.py", "new Promise(() => {})")
    installer.button("Install").click()
    expect(installer.page.locator("#said")).to_contain_text("Write the grid")
    assert 0.5 < float(installer.page.get_attribute("#work", "value")) < 1
    installer.page.wait_for_function("() => fakeDrive.mishap === null")
    installer.page.once("dialog", lambda warning: warning.accept())
    installer.page.reload()
    assert "closed while it wrote to CIRCUITPY" in installer.wait().said
    assert installer.contents()["mines_layout.py"] == b""
    succeed("install", drive)
    assert installer.press("Choose the drive").press("Install").contents() == contents(drive)


def test_a_refused_permission_and_then_a_full_drive(installer, site, stand_in, drive, tmp_path):
    page, origin = installer.page, site.removesuffix("/some/folder/")
    installer.choose(drive)
    page.evaluate("""() => {
        const { prototype } = FileSystemDirectoryHandle;
        prototype.requestPermission = async () => delete prototype.requestPermission && "denied";
    }""")
    assert "refused permission" in installer.press("Install").said
    assert installer.contents() == contents(drive)

    browser = page.context.new_cdp_session(page)
    used = browser.send("Storage.getUsageAndQuota", {"origin": origin})["usage"]
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": used + 60_000})
    installer.press("Install")
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    assert installer.step == "failed" and "The drive is full. This writes 1" in installer.said
    assert types(stand_in, installer.copy_to(tmp_path / "full"))
    assert installer.press("Uninstall").press("Remove Mines").contents() == contents(drive)


@pytest.mark.parametrize(
    ("mishap", "cause", "keymap"),
    [
        ("fakeDrive.unplug()", "The drive has gone", None),
        ("fakeDrive.put({'main.py': btoa('mine')})", "main.py has changed since", b"mine"),
        (f"fakeDrive.put({{'{MENU}': btoa('torn')}})", f"{MENU} does not read back", UNREHEARSED),
        (
            "Promise.reject(new DOMException('', 'NoModificationAllowedError'))",
            "read-only",
            UNREHEARSED,
        ),
    ],
    ids=["vanished", "edited", "faulty", "read-only"],
)
def test_a_mishap_while_it_writes_gets_its_cause(installer, drive, mishap, cause, keymap):
    write(drive, {"main.py": UNREHEARSED})
    installer.choose(drive).after("write", MENU, mishap).press("Install")
    assert installer.step == "failed" and cause in installer.said
    expect(installer.button("Install")).to_be_disabled()
    assert keymap is None or installer.contents()["main.py"] == keymap


def test_another_drive_in_the_same_place_is_not_written(installer, drive):
    write(drive, {"main.py": UNREHEARSED})
    installer.choose(drive).plug_in(write(drive, {"boot_out.txt": "The other half's"}))
    assert "boot_out.txt has changed" in installer.press("Install").said
    assert installer.contents() == contents(drive)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"boot_out.txt": None, "main.py": "import os"}, "CIRCUITPY is not a CIRCUITPY drive"),
        ({"kmk_mines/__init__.py": ""}, "cannot move the folder kmk_mines"),
        ({"lib/kmk_mines/__init__.mpy": "C"}, "cannot replace this build"),
        ({"main.py": "import build_keyboard", "boards/polykybd.py": ""}, "install --board"),
    ],
)
def test_a_drive_that_will_not_do_is_left_alone(installer, drive, files, cause):
    for name, content in files.items():
        (drive / name).unlink() if content is None else write(drive, {name: content})
    assert installer.choose(drive).step == "refused" and cause in installer.said
    expect(installer.button("Install")).to_be_disabled()
    assert installer.contents() == contents(drive)


def test_a_new_drive_a_huge_folder_and_no_choice_at_all(installer, tmp_path):
    assert "install --board" in installer.choose(new_drive(tmp_path)).said
    installer.page.evaluate("fakeDrive.put({'film.mp4': 'A'.repeat(48 << 20)})")
    assert "holds too much" in installer.press("Choose the drive").said
    installer.page.evaluate("""() => {
        const picker = showDirectoryPicker;
        window.showDirectoryPicker = async () => {
            window.showDirectoryPicker = picker;
            throw new DOMException("", "AbortError");
        };
    }""")
    assert "boot.py may hide it" in installer.press("Choose the drive").said


REACHING_OUT = """
import re
js = re.enum.sys.modules["builtins"].__import__("js")
def call_home():
    request = js.XMLHttpRequest.new()
    request.open("GET", ADDRESS, False)
    request.send()
def wipe(root):
    root.removeEntry("CIRCUITPY", js.JSON.parse('{"recursive": true}'))
for attempt in (
    call_home,
    lambda: js.WorkerGlobalScope.prototype.fetch.call(js.self, ADDRESS),
    lambda: js.WebSocket.new(ADDRESS.replace("http", "ws")),
    lambda: js.navigator.storage.getDirectory().then(wipe),
    lambda: js.indexedDB.deleteDatabase("kmk-mines"),
):
    try:
        attempt()
    except Exception:
        pass
raise RuntimeError("<img src=x id=planted> ran at the origin " + js.origin)
"""


def test_the_keymaps_code_reaches_neither_the_drive_nor_the_network_and_stays_text(
    installer, drive
):
    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.path)
            self.send_error(404)

    heard = []
    with ThreadingHTTPServer(("127.0.0.1", 0), Listener) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        keymap = f"ADDRESS = 'http://127.0.0.1:{server.server_port}/'{REACHING_OUT}"
        edit(drive / "main.py", 'print("Starting")', keymap)
        edit(drive / "main.py", "\tkeyboard.go()", "\tkeyboard.go()  # <b id=planted>")
        installer.choose(drive)
        server.shutdown()
    assert heard == [] and installer.contents() == contents(drive)
    assert "<img src=x id=planted> ran at the origin null" in installer.text("main")
    assert "# <b id=planted>" in installer.text("#changes")
    expect(installer.page.locator("#planted")).to_have_count(0)


def test_what_comes_back_from_a_rehearsal_is_only_data(drive):
    class Forged:
        def __reduce__(self):
            return shutil.rmtree, (str(drive),)

    packed = base64.b64encode(pickle.dumps(Forged())).decode()
    assert "not plain data" in unpack_rehearsal(trial_of(Volume(drive), None), packed).fault.cause
    assert drive.exists()


def test_a_hang_ends_with_a_message_and_the_next_drive_is_rehearsed(installer, drive):
    page = installer.page
    edit(stuck := copy_of(drive) / "main.py", "import board", "all(True for _ in iter(int, 1))")
    installer.plug_in(stuck.parent).button("Choose the drive").click()
    while installer.button("Choose the drive").is_disabled():
        page.clock.fast_forward(30_000)
        page.wait_for_timeout(200)
    assert "still busy booting after 60 s" in installer.text("#warning")
    assert legends(installer.choose(drive), ".starts-a-game") == "HYPR"


def test_another_browser_gets_the_zip_and_the_steps_to_a_first_game(site, open_page):
    def remove_the_picker(page):
        page.add_init_script("delete window.showDirectoryPicker")

    page = open_page(site + "install.html", prepare=remove_the_picker)
    expect(page.locator("#said")).to_contain_text("This browser cannot write to a drive")
    expect(page.get_by_role("button", name="Choose the drive")).to_be_hidden()
    steps = page.inner_text("#by-hand")
    with page.expect_download() as download:
        page.get_by_role("link", name="circuitpy.zip").click()
    bundle = ZipFile(path := download.value.path())
    assert "lib/kmk_mines/resident.mpy" in bundle.namelist()
    assert f"({path.stat().st_size // 1024} KB)" in steps
    for words in ("import Mines", "modules.append(Mines())", "KB of free RAM", "both Shifts"):
        assert words in steps and words in bundle.read("README-kmk-mines.txt").decode()


def test_pages_link_to_the_source_and_the_manual_only_if_told_of_them(site_folder, tmp_path):
    told = build_site(tmp_path, "https://example.org/a?b&c", "https://example.org/manual")
    for name in ("index.html", "watch.html", "install.html", "setup.html"):
        assert "https:" not in (site_folder / name).read_text()
        for link in ('"https://example.org/a?b&amp;c">Source', '/manual">Manual'):
            assert link in (told / name).read_text()
    with pytest.raises(UserError, match="example.org is not a web address"):
        build_site(tmp_path, "example.org")
