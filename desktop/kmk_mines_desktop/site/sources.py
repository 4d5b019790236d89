"""The Python that the site's worker runs, laid out as in a wheel. KMK is no part of it."""

import io
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from kmk_mines_desktop.builder.linked import module_sources
from kmk_mines_desktop.circuitpy.folders import inside, read_folder
from kmk_mines_desktop.drive.payload import board_files
from kmk_mines_desktop.paths import SHIPPED

# The page's terminal, and what the Corne's OLED and LEDs are driven with.
LIBRARIES = (
    *("pyte", "wcwidth", "adafruit-blinka-displayio", "adafruit-circuitpython-displayio-ssd1306"),
    *("adafruit-circuitpython-neopixel", "adafruit-circuitpython-pixelbuf"),
)
_NEVER_LOADED = "wcwidth/*/_known_*"  # Large tables for particular terminals.
_PACKAGE = Path(__file__).parent.parent
_FOLDERS = ("builder", "circuitpy", "monitor", "run", "show", "sim", "site", "watch", "web")


def zipped_sources() -> bytes:
    ours = {
        name: content
        for name, content in read_folder(_PACKAGE).items()
        if name.endswith((".py", ".json", ".toml"))
        and ("/" not in name or name.startswith(_FOLDERS))
    }
    shipped = {name: (SHIPPED / name).read_bytes() for name in ("code.py", "settings.toml")}
    files = inside("kmk_mines", dict(module_sources())) | _libraries()
    files |= inside("kmk_mines_desktop", ours | inside("shipped", shipped | board_files()))
    files["micropython.py"] = ours["sim/firmware/micropython.py"]  # On a desktop, Blinka has it.
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # With no date, a build repeats.
    return buffer.getvalue()


def _libraries() -> dict[str, bytes]:
    files = (file for name in LIBRARIES for file in distribution(name).files or ())
    code = (file for file in files if file.suffix == ".py" and not file.match(_NEVER_LOADED))
    return {file.as_posix(): file.read_binary() for file in code}
