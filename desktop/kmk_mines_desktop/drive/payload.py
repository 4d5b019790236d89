"""The files that this program carries, by their place on a drive."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from kmk_mines_desktop.builder.compiler import can_compile_for, compile_files
from kmk_mines_desktop.builder.linked import linked_code, module_sources
from kmk_mines_desktop.builder.linker import code_files
from kmk_mines_desktop.builder.slim_sheet import without_pictures
from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.circuitpy.versions import OLDEST, USUAL
from kmk_mines_desktop.paths import SHIPPED

MODULE_HOME = "lib/kmk_mines"
PLACEHOLDER = "kmk_mines.py"  # CircuitPython looks in the root before lib/.
LAYOUT_FILE = "mines_layout.py"
LAYOUTS = ("corne", "kyria", "lily58", "sofle", "split42", "split72")
_LIBRARIES = ("adafruit_displayio_ssd1306", "neopixel")
_ONLY_FOR_KEYCAPS = (  # The beginnings of names: of data, of sources, and of linked units.
    *("data/legends.sheet", "data/sky.strip", "data/fire.strip"),
    *("outputs/keycap", "outputs/idle/film", "outputs/idle/pulse"),
    *("keycap", "film", "pulse"),
)
_ONLY_FOR_TOOLS = "protocols.py"
_SCREENS = "data/screens.sheet"


class Build(NamedTuple):
    compiled: bool = False
    for_keycaps: bool = True
    for_version_8: bool = False  # Of CircuitPython, which reads other compiled files.

    @property
    def can_be_made(self) -> bool:
        return not self.compiled or can_compile_for(OLDEST if self.for_version_8 else USUAL)

    def __str__(self) -> str:
        if not self.compiled:
            return "as sources"
        return f"compiled for CircuitPython {'8' if self.for_version_8 else '9 and 10'}"


BUILDS = [
    Build(compiled, for_keycaps, for_version_8)
    for compiled, for_version_8 in ((False, False), (True, False), (True, True))
    for for_keycaps in (True, False)
]


def inside(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def module_files(build: Build = BUILDS[0]) -> dict[str, bytes]:
    files = dict(module_sources())
    if build.compiled:
        left_out = {*code_files(files), _ONLY_FOR_TOOLS}
        files = {n: file for n, file in files.items() if n not in left_out} | dict(linked_code())
    if not build.for_keycaps:
        files = {n: file for n, file in files.items() if not n.startswith(_ONLY_FOR_KEYCAPS)}
        files[_SCREENS] = without_pictures(files[_SCREENS])
    files = inside(MODULE_HOME, files)
    return compile_files(files, build.for_version_8) if build.compiled else files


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
