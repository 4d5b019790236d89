"""Which build of the module suits a drive."""

from kmk_mines_desktop.builder.compiler import can_compile_for
from kmk_mines_desktop.circuitpy.source_text import code_of
from kmk_mines_desktop.drive.board_settings import board_in
from kmk_mines_desktop.drive.payload import Build
from kmk_mines_desktop.drive.volume import Volume


def build_for(volume: Volume, board: str | None = None, source: bool = False) -> Build:
    version = volume.circuitpython
    compiled = can_compile_for(version) and not source
    code = "\n".join(map(code_of, volume.keymap_files().values()))
    if board or "build_keyboard" in code:
        for_keycaps = (board or board_in(volume)) != "corne"
    else:
        for_keycaps = "keycap" in code or "polykybd" in code
    return Build(compiled, for_keycaps, bool(compiled and version and version < (9,)))
