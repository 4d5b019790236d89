"""Names the board and the side in settings.toml, above the user's lines and changing none."""

import codecs
import contextlib

from kmk_mines_desktop.circuitpy.source_text import encoding_mark
from kmk_mines_desktop.drive.copier import Copier
from kmk_mines_desktop.drive.plan import Write
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.settings_file import SettingsFile

SETTINGS_FILE = "settings.toml"
_HEADING = "# Added by kmk-mines install."  # Also keeps a byte-order mark from hiding a key.


def plan_settings(copier: Copier, board: str | None, side: str | None) -> None:
    present = copier.volume.read(SETTINGS_FILE)
    if encoding_mark(present or b"") == "UTF-16":
        raise UserError(f"CircuitPython cannot read {SETTINGS_FILE}: save it as UTF-8, not UTF-16")
    own = without_our_lines(present or b"", copier.record.settings)
    wanted = {
        "MINES_BOARD": board or _value(present or b"", "MINES_BOARD"),
        "MINES_SIDE": side or _value(present or b"", "MINES_SIDE"),
    }
    if not wanted["MINES_SIDE"]:
        copier.plan.notes.append(
            "Without --side, and unless the drive's label ends in L or R, the half with USB "
            "takes itself for the left one."
        )
    missing = {key: value for key, value in wanted.items() if value and _lacks(own, key, value)}
    lines = _our_lines(missing, own) if missing else ""
    mark = codecs.BOM_UTF8 if own.startswith(codecs.BOM_UTF8) else b""
    changed = mark + lines.encode() + own.removeprefix(mark)
    if changed != (present or b""):
        copier.record.settings += [lines] if lines and lines not in copier.record.settings else []
        is_ours = present is None or copier.record.owns(SETTINGS_FILE, present)
        write = copier.write if is_ours else Write
        copier.plan.add(f"Name the board in {SETTINGS_FILE}", write(SETTINGS_FILE, changed))


def board_in(volume: Volume) -> str | None:
    with contextlib.suppress(UserError):
        return _value(volume.read(SETTINGS_FILE) or b"", "MINES_BOARD")
    return None


def without_our_lines(content: bytes, added: list[str]) -> bytes:
    for lines in sorted(added, key=len, reverse=True):
        content = content.replace(lines.encode(), b"", 1)
    return content


def _value(content: bytes, key: str) -> str | None:
    """As the keyboard reads it."""
    try:
        value = SettingsFile(content, {}).getenv(key)
    except ValueError:
        raise UserError(f"in {SETTINGS_FILE}, {key} must be in double quotes") from None
    return None if value is None else str(value).strip().lower()


def _lacks(own: bytes, key: str, value: str) -> bool:
    theirs = _value(own.removeprefix(codecs.BOM_UTF8), key)
    if theirs not in (None, value):
        raise UserError(f'your {SETTINGS_FILE} sets {key} to "{theirs}", not "{value}": edit it')
    return _value(own, key) is None


def _our_lines(values: dict[str, str], own: bytes) -> str:
    lines = [_HEADING, *(f'{key} = "{value}"' for key, value in values.items()), "", ""]
    return ("\r\n" if b"\r\n" in own else "\n").join(lines)
