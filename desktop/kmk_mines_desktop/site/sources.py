"""The Python that the site's workers run, laid out as in a wheel. KMK is no part of it."""

import io
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from kmk_mines_desktop.builder.linked import module_sources
from kmk_mines_desktop.builder.module import PREBUILT, Build, compiled_code
from kmk_mines_desktop.circuitpy.folders import inside, read_folder
from kmk_mines_desktop.drive.payload import board_files
from kmk_mines_desktop.paths import SHIPPED

# The page's terminal, and what the simulator lends a keymap for its OLED and its LEDs.
LIBRARIES = (
    *("pyte", "wcwidth", "adafruit-blinka-displayio", "adafruit-circuitpython-displayio-ssd1306"),
    *("adafruit-circuitpython-neopixel", "adafruit-circuitpython-pixelbuf"),
    *("adafruit-circuitpython-display-text", "adafruit-circuitpython-display-shapes"),
    *("adafruit-circuitpython-bitmap-font", "adafruit-circuitpython-busdevice"),
    "adafruit-circuitpython-ticks",
)
_NEVER_LOADED = "wcwidth/*/_known_*"  # Large tables for particular terminals.
_PACKAGE = Path(__file__).parent.parent
_LEFT_OUT = ("sheets/", "shipped/")


def zipped_sources() -> bytes:
    ours = {
        name: content
        for name, content in read_folder(_PACKAGE).items()
        if name.endswith((".py", ".json", ".toml")) and not name.startswith(_LEFT_OUT)
    }
    files = inside("kmk_mines", module_sources()) | _libraries()
    files |= inside("kmk_mines_desktop", ours | inside("shipped", _shipped()))
    files["micropython.py"] = ours["sim/firmware/micropython.py"]  # On a desktop, Blinka has it.
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # With no date, a build repeats.
    return buffer.getvalue()


def _shipped() -> dict[str, bytes]:
    files = {name: (SHIPPED / name).read_bytes() for name in ("code.py", "settings.toml")}
    for for_version_8, folder in PREBUILT.items():
        if Build(True, for_version_8=for_version_8).can_be_made:
            files |= inside(folder, compiled_code(for_version_8))
    return files | board_files()


def _libraries() -> dict[str, bytes]:
    files = (file for name in LIBRARIES for file in distribution(name).files or ())
    used = (f for f in files if f.suffix in (".py", ".bdf") and not f.match(_NEVER_LOADED))
    return {file.as_posix(): file.read_binary() for file in used}
