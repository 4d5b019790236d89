"""The files that this program puts on a drive beside the module, by their place there."""

from importlib.util import find_spec
from pathlib import Path

from kmk_mines_desktop.builder.linked import module_sources
from kmk_mines_desktop.builder.module import MODULE_HOME
from kmk_mines_desktop.circuitpy.folders import inside, read_folder
from kmk_mines_desktop.paths import SHIPPED

PLACEHOLDER = "kmk_mines.py"  # CircuitPython looks in the root before lib/.
MODULE_ENTRY = f"{MODULE_HOME}/__init__.py"  # A browser puts the placeholder here instead.
LAYOUT_FILE = "mines_layout.py"
LAYOUTS = ("corne", "kyria", "lily58", "sofle", "split42", "split72")
_LIBRARIES = ("adafruit_displayio_ssd1306", "neopixel")


def placeholder() -> bytes:
    return module_sources()["placeholder.py"]


def is_a_placeholder(content: bytes) -> bool:
    """Of any release."""
    return b"an install was cut off" in content


def layout_file(name: str) -> bytes:
    return (SHIPPED / "layouts" / f"{name}.py").read_bytes()


def board_files() -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name in ("boards", "layouts"):
        files |= inside(name, read_folder(SHIPPED / name))
    return files


def library_files() -> dict[str, bytes]:
    specs = filter(None, map(find_spec, _LIBRARIES))
    return {f"lib/{spec.name}.py": Path(str(spec.origin)).read_bytes() for spec in specs}
