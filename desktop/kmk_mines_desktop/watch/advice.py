"""What `watch` says: why it shows no keyboard, or what the keyboard is doing."""

from kmk_mines_desktop.watch.description import Description
from kmk_mines_desktop.watch.lines import FORMAT

_KEEP_THE_CONSOLE = (
    "Many a boot.py keeps it only if you hold a key, often Esc, while you plug in. "
    "`kmk-mines doctor` names that key, and the change that keeps the console always."
)
NO_KEYBOARD = (
    "Waiting for a keyboard that runs CircuitPython. If it is plugged in, its serial console is "
    f"switched off. {_KEEP_THE_CONSOLE} If the console is on, name its port with --device."
)
NO_CONSOLE = f"The keyboard's serial console is switched off. {_KEEP_THE_CONSOLE}"
ANOTHER_BOARD = "Waiting for the keyboard to come back. To use another, start this command again."
LISTENING = "Waiting for the keyboard to answer…"
NO_MODULE = (
    "The keyboard does not answer, so it has no Mines, or an older one. Run `kmk-mines install`. "
    "If you have, `kmk-mines doctor` says what is wrong."
)
OLDER_MODULE = (
    "The keyboard's Mines is older than this program, and cannot show a game here. "
    "Run `kmk-mines install` to upgrade it."
)
CODE_HAS_ENDED = (
    "The keyboard is not running its keymap. Replug it, and if this stays, run `kmk-mines doctor`."
)
FELL_SILENT = "The keyboard has stopped answering. It may be restarting. If this stays, replug it."
_SHORTAGE = (
    "Mines ran out of memory: {}. To make room, leave out the modules that your keymap does not "
    "use. For a keymap from POG, `kmk-mines doctor` gives a line that helps. "
)
NO_BOARD_TODAY = (
    "The keyboard did not open today's board. If that happens again, its Mines is older than "
    "this program: run `kmk-mines install`."
)
OTHER_HALF = (
    "The cable is in the half that the keymap does not expect it in. Plug in the other half."
)


def several(devices: list[str]) -> str:
    return f"There are several boards: {', '.join(devices)}. Name the keyboard's with --device."


def in_use(device: str) -> str:
    return (
        f"{device} is in use by another program. Close that one: a serial terminal, "
        "an editor such as Mu or Thonny, or another kmk-mines."
    )


def no_permission(device: str, group: str) -> str:
    group = "dialout" if group == "root" else group
    return (
        f"You have no permission to open {device}. Run `sudo usermod -aG {group} $USER`, "
        "then log out and in again."
    )


def missing(device: str) -> str:
    return f"Waiting for {device}, which is not there. Plug the keyboard in, or check --device."


def not_a_port(device: str, cause: str) -> str:
    return f"{device} cannot be opened as a serial port ({cause}). Check --device, or replug it."


def other_format(version: int) -> str:
    if version < FORMAT:
        return OLDER_MODULE
    return "The keyboard's Mines is newer than this program. Upgrade kmk-mines on this computer."


def why_off(words: str) -> str:
    return f"Mines is off, and the keyboard types: {words.rstrip('.')}."


def while_typing(keyboard: Description, press_play: str) -> str:
    assert keyboard.grid and keyboard.start
    idle_seconds, hold_ms, _, ways = keyboard.start
    thumbs = " and ".join(map(keyboard.name_of, (keyboard.grid.hide, keyboard.grid.new)))
    idle = f"{idle_seconds} s" if idle_seconds % 60 else f"{idle_seconds // 60} min"
    seconds = f"{hold_ms / 1000:g} s"
    hold = f"leave it alone for {idle}, then hold {{}} for {seconds}"
    words = {
        "hyper": hold.format("Hyper"),
        "key": "press its KC.MINES key",
        "keys": f"hold {' and '.join(map(keyboard.name_of, keyboard.start_keys))} for {seconds}",
        "thumbs": hold.format(thumbs),
    }
    others = "".join(f" Or {words[way]}." for way in ways if way in words)
    shortage = _SHORTAGE.format(keyboard.shortage) if keyboard.shortage else ""
    return f"{shortage}The keyboard is typing. {press_play} to start or resume a game.{others}"
