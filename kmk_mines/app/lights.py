"""Opens the outputs that the survey found, a file a pass. Unloaded afterwards."""

from __future__ import annotations

from micropython import const

from kmk_mines.app import parts
from kmk_mines.app.loading import GAP, RUNS_FROM_SOURCES, has_room, late, unload
from kmk_mines.core.frame import BRIGHTNESS, IDLE_STYLE, IDLE_STYLES, LANGUAGE, THEME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.adapter.place import Place
    from kmk_mines.adapter.survey import Hardware
    from kmk_mines.core.frame import Frame
    from kmk_mines.outputs.stage import Stage
    from kmk_mines.protocols import Loading, Note, Output, Settings

# Compiling a screen takes up to 20 KB. So from sources, an output that only repeats another is
# opened only while this much is free.
_ROOM_TO_SPARE = const(48 * 1024)  # For the OLED or the terminal beside keycaps, and `neopixel`.
_ROOM_FOR_AN_OUTPUT = const(28 * 1024)
_ROOM_FOR_THE_TERMINAL = const(22 * 1024)  # Once all the others are open.
# Beside keycaps, compiled files too give up the terminal, and then the OLED.
_ROOM_WITH_THE_OLED = const(16 * 1024)  # Once it is open.
_RAM_IS_SHORT = "RAM is short"
if RUNS_FROM_SOURCES:
    _RAM_IS_SHORT += ". The compiled files of `kmk-mines install` need far less"


class Lights:
    def __init__(
        self, gate: Gate, place: Place, hardware: Hardware, frame: Frame, settings: Settings
    ) -> None:
        self._gate = gate
        self._place = place
        self._hardware = hardware
        self._frame = frame
        self._settings = settings

    def build_stage(self, notes: list[Note]) -> Loading[Stage]:
        hardware, place = self._hardware, self._place
        self._fill_the_header()
        yield None
        from kmk_mines.outputs.sheet import Sheet  # noqa: F401

        yield None
        from kmk_mines.outputs import files

        yield files
        from kmk_mines.outputs.stage import Stage

        stage = Stage(self._frame, files.open_sheet("screens"))
        yield None
        if hardware.keycaps:
            stage.on_keys.append((yield from self._open_keycaps()))
        if hardware.leds and not (self._settings["find_leds"] == "yes" and place.has_usb):
            stage.on_keys += yield from _optional("LEDs", self._open_leds(), notes)
        if hardware.oled:
            opening = self._open_oled(bool(stage.on_keys) and (place.two_way or not place.split))
            stage.beside_keys += yield from _optional("OLED", opening, notes)
        stage.shows_all = bool(stage.beside_keys or stage.on_keys and not place.split)
        is_extra = stage.shows_all or stage.on_keys and place.two_way
        if hardware.keycaps:
            has_spare = has_room(_ROOM_TO_SPARE if RUNS_FROM_SOURCES else _ROOM_FOR_THE_TERMINAL)
        else:
            has_spare = _may_spend(_ROOM_FOR_THE_TERMINAL)
        if has_spare or not is_extra:
            stage.console = late(parts.console, hardware.grid)
        return stage

    def _fill_the_header(self) -> None:
        from kmk_mines.store import choices

        settings, header = self._settings, self._frame.header
        usual_style = "pulse" if self._hardware.keycaps else "none"
        settings["idle_style"] = settings["idle_style"] or usual_style
        header[IDLE_STYLE] = IDLE_STYLES.index(settings["idle_style"])
        header[BRIGHTNESS] = (settings["brightness"] + 1) // 2
        header[THEME] = choices.THEMES.index(settings["theme"])
        header[LANGUAGE] = choices.LANGUAGES.index(settings["language"])
        unload(choices)

    def _open_keycaps(self) -> Loading[Output]:
        from kmk_mines.app import names  # Now, so that a doubled table counts against the room.

        yield names
        from kmk_mines.outputs.keycaps import Keycaps

        yield None
        from kmk_mines.outputs.keycap_bus import NO_DISPLAY, KeycapBus

        yield None
        from kmk_mines.outputs import keycap_setup
        from kmk_mines.outputs.files import open_sheet

        yield keycap_setup
        place, given = self._place, self._hardware.keycaps
        bus = given[0] = given[0] if isinstance(given[0], KeycapBus) else given[0]()
        unload(keycap_setup)
        first = place.first_number
        outputs = {slot: bus.outputs[place.key_numbers[slot] - first] for slot in place.own_slots}
        slots = bytes([slot for slot in place.own_slots if outputs[slot] != NO_DISPLAY])
        yield None
        from kmk_mines.app.gap import Gap

        yield None
        from kmk_mines.adapter.legend_tables import LegendTables

        sheet, keyboard = open_sheet("legends"), self._gate.keyboard
        layers = LegendTables(keyboard, slots, late(parts.legends, keyboard, slots, sheet))
        style = late(parts.keycap_style, self._frame, self._hardware.grid)
        selects = bytes([outputs[slot] for slot in slots])
        return Keycaps(bus, slots, selects, sheet, layers, style, GAP or Gap())

    def _open_leds(self) -> Loading[Output]:
        hardware, order = self._hardware, self._hardware.leds
        if hardware.keycaps and not _may_spend(_ROOM_FOR_AN_OUTPUT):
            raise MemoryError(_RAM_IS_SHORT)
        known = [slot for slot in self._place.own_slots if slot < len(order)]
        slots = bytes([slot for slot in known if isinstance(order[slot], int) and order[slot] >= 0])
        leds = bytes([order[slot] for slot in slots])
        from kmk_mines.outputs.leds import Leds

        yield None
        from kmk_mines.adapter import led_source

        yield led_source
        source = led_source.open_leds(
            self._gate.keyboard, hardware.chain, max(leds) + 1, not _may_spend(_ROOM_TO_SPARE)
        )
        yield None
        from kmk_mines.adapter.led_loan import LedLoan

        loan = LedLoan(self._gate, *source)
        if max(leds) >= loan.count:
            raise ValueError("the LED order goes beyond the end of the chain")
        yield None
        # Where there are keycap displays, the idle style is theirs.
        style = None if hardware.keycaps else late(parts.led_style, self._frame, hardware.grid)
        return Leds(loan, slots, leds, style)

    def _open_oled(self, is_extra: bool) -> Loading[Output | None]:
        keycaps = self._hardware.keycaps
        if is_extra and not _may_spend(_ROOM_TO_SPARE if keycaps else _ROOM_FOR_AN_OUTPUT):
            raise MemoryError(_RAM_IS_SHORT)
        from kmk_mines.adapter.compat import keymap

        yield keymap
        source = self._hardware.oled
        extension = source if hasattr(source, "during_bootup") else None
        display = (
            keymap.display_of(source) if extension else source() if callable(source) else source
        )
        if not display:
            return None
        rotation = int(self._settings["oled_rotation"] or display.rotation)
        size = display.width, display.height
        size = size[::-1] if (rotation - display.rotation) % 180 else size
        yield None
        from kmk_mines.outputs import oled

        yield oled
        from kmk_mines.adapter import oled_loan

        yield oled_loan
        names = [names for names in keymap.OLED_EXTENSIONS if hasattr(extension, names[1])]
        loan = oled_loan.OledLoan(display, extension, rotation, names[0] if names else ("", ""))
        tiles = late(parts.oled_tiles)
        while tiles.step():
            yield None
        output = oled.Oled(loan, self._hardware.grid, size, tiles)
        if is_extra and keycaps and not has_room(_ROOM_WITH_THE_OLED):
            raise MemoryError(_RAM_IS_SHORT)
        if not extension and not getattr(display, "is_awake", True):
            yield None
            loan.take(output.group)  # Nobody else uses it, so its one whole refresh can be now.
            loan.give_back()
        return output


def _may_spend(room: int) -> bool:
    return not RUNS_FROM_SOURCES or has_room(room)


def _optional(
    name: str, opening: Loading[Output | None], notes: list[Note]
) -> Loading[list[Output]]:
    """A part that is missing or busy costs only itself."""
    try:
        output = yield from opening
    except (ImportError, ValueError, RuntimeError, OSError, MemoryError) as error:
        notes.append(("output", f"going on without the {name}: {error}"))
        return []
    return [output] if output else []
