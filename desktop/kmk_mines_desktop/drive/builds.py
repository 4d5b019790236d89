"""Which build of the module suits a drive."""

from kmk_mines_desktop.circuitpy.source_text import code_of
from kmk_mines_desktop.drive.board_settings import board_in
from kmk_mines_desktop.drive.compiler import runs_compiled_files
from kmk_mines_desktop.drive.payload import Build
from kmk_mines_desktop.drive.volume import Volume


def build_for(volume: Volume, board: str | None = None, source: bool = False) -> Build:
    """The sources as they are do not fit the RAM of a shipped board."""
    compiled = runs_compiled_files(volume.circuitpython) and not source
    code = "\n".join(map(code_of, volume.keymap_files().values()))
    if board or "build_keyboard" in code:
        return Build(compiled, (board or board_in(volume)) != "corne", shortened=not compiled)
    for_keycaps = "keycap" in code or "polykybd" in code
    return Build(compiled, for_keycaps, shortened=for_keycaps and not compiled)
