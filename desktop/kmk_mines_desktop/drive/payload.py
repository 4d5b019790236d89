"""The files that this program carries, by their place on a drive."""

from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from kmk_mines_desktop.drive.compiler import compile_files, is_compiled
from kmk_mines_desktop.drive.names_ahead import with_names_ahead
from kmk_mines_desktop.drive.shrink import shrink
from kmk_mines_desktop.drive.slim_sheet import without_pictures
from kmk_mines_desktop.drive.unannotate import without_annotations
from kmk_mines_desktop.drive.volume import read_folder
from kmk_mines_desktop.paths import MODULE, SHIPPED, SHORTENED

MODULE_HOME = "lib/kmk_mines"
PLACEHOLDER = "kmk_mines.py"  # CircuitPython looks in the root before lib/.
LAYOUT_FILE = "mines_layout.py"
LAYOUTS = ("corne", "kyria", "lily58", "sofle", "split42", "split72")
_LIBRARIES = ("adafruit_displayio_ssd1306", "neopixel")
_ONLY_FOR_KEYCAPS = (  # The beginnings of names.
    *("data/legends.sheet", "data/sky.strip", "data/fire.strip"),
    *("outputs/keycap", "outputs/idle/film", "outputs/idle/pulse"),
    *("adapter/key_faces", "adapter/legend_tables"),
)
_ONLY_FOR_TOOLS = "protocols.py"
_FOR_SOURCES_OR_KEYCAPS = "app/gap.py"
_SCREENS = "data/screens.sheet"


class Build(NamedTuple):
    compiled: bool = False
    for_keycaps: bool = True
    shortened: bool = False  # Sources, with the names of the compiled files.


BUILDS = [
    Build(compiled, for_keycaps, shortened)
    for compiled, shortened in ((False, False), (True, False), (False, True))
    for for_keycaps in (True, False)
]


def inside(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def source_file(name: str) -> Path:
    return MODULE / name


@cache
def module_sources() -> Mapping[str, bytes]:
    return read_folder(MODULE)


def code_to_compile() -> dict[str, bytes]:
    return {
        name: file
        for name, file in module_sources().items()
        if is_compiled(f"{MODULE_HOME}/{name}") and name != _ONLY_FOR_TOOLS
    }


def module_files(build: Build = BUILDS[0]) -> dict[str, bytes]:
    files = dict(module_sources())
    if build.compiled or build.shortened:
        del files[_ONLY_FOR_TOOLS]
        for name, code in shrink(code_to_compile()).items():
            files[name] = code if build.compiled else without_annotations(code) + SHORTENED
    if build.compiled and not build.for_keycaps:
        del files[_FOR_SOURCES_OR_KEYCAPS]
    if not build.for_keycaps:
        files = {n: file for n, file in files.items() if not n.startswith(_ONLY_FOR_KEYCAPS)}
        files[_SCREENS] = without_pictures(files[_SCREENS])
    files = inside(MODULE_HOME, files)
    if not build.compiled:
        return files
    # Beside keycaps, one more name for each file would fill CircuitPython's table of them.
    return with_names_ahead(compile_files(files, dotted=build.for_keycaps))


def placeholder() -> bytes:
    return source_file("placeholder.py").read_bytes()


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
