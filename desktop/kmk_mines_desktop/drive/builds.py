"""Which build of the module suits a drive."""

import ast
import contextlib

from kmk_mines_desktop.builder.module import Build, can_compile_for
from kmk_mines_desktop.drive import keymap
from kmk_mines_desktop.drive.board_settings import board_in
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.sim.hardware import BOARDS, load_hardware


def build_for(volume: Volume, board: str | None = None, source: bool = False) -> Build:
    version = volume.circuitpython
    compiled = can_compile_for(version) and not source
    for_version_8 = bool(compiled and version and version < (9,))
    return Build(compiled, _has_keycap_displays(volume, board), for_version_8)


def _has_keycap_displays(volume: Volume, board: str | None) -> bool:
    files = volume.keymap_files()
    own = [file for name, file in files.items() if not name.startswith("boards/")]
    # That function imports whichever board the settings name, so reading cannot follow it.
    if board or volume.find("boards/polykybd.py") and any(b"build_keyboard" in f for f in own):
        name = board or board_in(volume)
        return bool(load_hardware(name if name in BOARDS else BOARDS[0]).keycaps)
    return any(_supplies_keycaps(file) for name, file in files.items() if name.endswith(".py"))


def _supplies_keycaps(source: bytes) -> bool:
    """In one of the two places where the module looks for them."""
    with contextlib.suppress(keymap.Unsure):
        for node in ast.walk(keymap.parse(source)):
            match node:
                case ast.Attribute(attr="mines_keycaps") | ast.Name(id="mines_keycaps"):
                    return True
                case ast.FunctionDef(name="mines_keycaps"):
                    return True
                case ast.keyword(arg="keycaps", value=given) if not isinstance(given, ast.Constant):
                    return True
    return False
