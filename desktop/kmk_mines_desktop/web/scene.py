"""The keyboard as the page draws it: its shape, then what each part has received."""

import base64
from typing import Any

from kmk_mines_desktop.monitor.reading import Reading, ShownKey
from kmk_mines_desktop.show.light import glow, seen_colour
from kmk_mines_desktop.sim.geometry import MountedOled
from kmk_mines_desktop.sim.parts.ssd1306 import Ssd1306
from kmk_mines_desktop.sim.probe import View, find_grid, names_by_slot, read_facts, text_on
from kmk_mines_desktop.sim.simulator import Simulator
from kmk_mines_desktop.web.computer_keys import game_codes, legends, typing_codes
from kmk_mines_desktop.web.layout import narrow_layout, wide_layout


class Scene:
    def __init__(self, simulator: Simulator, start_slots: tuple[int, ...]) -> None:
        self._simulator = simulator
        self._start_slots = start_slots
        self._pictures: dict[str, tuple[int, dict[str, Any]]] = {}
        self._grid = grid = find_grid(simulator.usb)
        self._names = names_by_slot(grid) if grid else {}
        self._legends = legends(simulator)
        facts = read_facts(simulator.usb)
        self._flag_ms = facts.settings["flag_ms"] if facts else 0
        self._oleds: list[MountedOled] = []
        self._board = self._lay_out()
        self._reading: Reading | None = None
        self._words: dict[str, Any] = {}

    def board(self) -> dict[str, Any]:
        """An OLED gets room only once something has talked to it."""
        oleds = [oled for oled in self._simulator.oleds() if oled.display.in_use]
        if oleds != self._oleds:
            self._oleds = oleds
            self._board = self._lay_out()
        return self._board

    def read(self, view: View) -> Reading:
        letters = zip(self._names.values(), "".join(view.rows or ()), strict=False)
        faces = [ShownKey(name, letter, view.labels.get(name, "")) for name, letter in letters]
        faces += [ShownKey(name, " ", text) for name, text in (view.controls or {}).items()]
        keys = dict(zip(self._names, faces, strict=False))
        if keys and self._grid:
            for slot in {self._grid.note, self._grid.menu} - keys.keys():
                keys[slot] = ShownKey(f"slot:{slot}", " ", text_on(self._simulator.usb, slot))
        return Reading(view.screen, keys, bool(view.labels))

    def state(self, reading: Reading) -> dict[str, Any]:
        if reading != self._reading:
            self._reading, self._words = reading, self._put_into_words(reading)
        state, slots = dict(self._words), range(len(self._simulator.keys))
        for slot in slots:
            if display := self._simulator.keycap(slot):
                state[f"keycap {slot}"] = self._picture(f"keycap {slot}", display)
        state["leds"] = [seen_colour(self._simulator.led(slot)) for slot in slots]
        for index, oled in enumerate(self._oleds):
            state[f"oled {index}"] = self._picture(f"oled {index}", oled.display)
        return state

    def _put_into_words(self, reading: Reading) -> dict[str, Any]:
        return {
            "texts": reading.texts(),
            "spoken": reading.spoken(self._legends),
            "holds": reading.hold_times(self._flag_ms),
            "choices": reading.choices(),
        }

    def _lay_out(self) -> dict[str, Any]:
        simulator, grid = self._simulator, self._grid
        wide = wide_layout(simulator.keys, self._oleds, grid)
        narrow = narrow_layout(simulator.keys, self._oleds, grid)
        typing, playing = typing_codes(simulator), game_codes(simulator, grid) if grid else {}
        return {
            "name": getattr(simulator.usb.keyboard, "name", "your keyboard"),
            "kmk": "real KMK" if simulator.setup.drive.kmk.is_real else "the stand-in for KMK",
            "start": self._start_slots,
            "size": wide.size(),
            "narrowSize": narrow.size(),
            "keys": [
                {
                    **wide.keys[slot]._asdict(),
                    "narrow": narrow.keys[slot]._asdict(),
                    "name": self._names.get(slot, f"slot:{slot}"),
                    "printed": self._legends[slot],
                    "typingCode": typing.get(slot),
                    "gameCode": playing.get(slot),
                    "display": simulator.keycap(slot) is not None,
                    "socket": key.socket,
                }
                for slot, key in enumerate(simulator.keys)
            ],
            "oleds": [
                place._asdict() | {"narrow": narrow_place._asdict()}
                for place, narrow_place in zip(wide.oleds, narrow.oleds, strict=True)
            ],
        }

    def _picture(self, name: str, display: Ssd1306) -> dict[str, Any]:
        if name not in self._pictures or self._pictures[name][0] != display.changes:
            self._pictures[name] = (
                display.changes,
                {
                    "glow": round(glow(display), 2),
                    "width": display.width,
                    "height": display.height,
                    "bits": base64.b64encode(display.bits()).decode(),
                },
            )
        return self._pictures[name][1]
