"""The keyboard as the page draws it: its shape once, then what each part has received."""

import base64
from typing import Any

from kmk_mines_desktop.picture import glow, seen_colour
from kmk_mines_desktop.sim.parts.ssd1306 import Ssd1306
from kmk_mines_desktop.sim.probe import View, find_grid, names_by_slot, read_facts
from kmk_mines_desktop.sim.simulator import Simulator
from kmk_mines_desktop.web.computer_keys import assign_computer_keys


class Scene:
    def __init__(self, simulator: Simulator, start_slot: int | None) -> None:
        self._simulator = simulator
        self._pictures: dict[str, tuple[int, dict[str, Any]]] = {}
        grid = find_grid(simulator.usb)
        self._names = names_by_slot(grid) if grid else {}
        codes = assign_computer_keys(simulator, list(self._names), start_slot)
        facts = read_facts(simulator.usb)
        self.board = {
            "name": getattr(simulator.usb.keyboard, "name", "your keyboard"),
            "kmk": "real KMK" if simulator.setup.drive.kmk.is_real else "the stand-in for KMK",
            "start": start_slot,
            "flagMs": facts.settings["flag_ms"] if facts else 0,
            "keys": [
                {
                    "x": key.x,
                    "y": key.y,
                    "angle": key.angle,
                    "width": key.width,
                    "name": self._names.get(slot, f"slot:{slot}"),
                    "code": codes.get(slot),
                    "display": simulator.keycap(slot) is not None,
                    "socket": key.socket,
                }
                for slot, key in enumerate(simulator.keys)
            ],
        }

    def state(self, view: View) -> dict[str, Any]:
        letters = zip(self._names.values(), "".join(view.rows or ()), strict=False)
        texts = [view.labels.get(cell, letter) for cell, letter in letters]
        texts += (view.controls or {}).values()
        state: dict[str, Any] = {"texts": dict(zip(self._names, texts, strict=False))}
        for slot in range(len(self._simulator.keys)):
            if display := self._simulator.keycap(slot):
                state[f"keycap {slot}"] = self._picture(f"keycap {slot}", display)
        state["leds"] = [
            seen_colour(self._simulator.led(slot)) for slot in range(len(self._simulator.keys))
        ]
        for index, oled in enumerate(self._simulator.oleds()):
            place = {"x": oled.x, "y": oled.y, "angle": -90 * oled.upright}
            state[f"oled {index}"] = self._picture(f"oled {index}", oled.display) | {"place": place}
        return state

    def _picture(self, name: str, display: Ssd1306) -> dict[str, Any]:
        if name not in self._pictures or self._pictures[name][0] != display.changes:
            pixels = display.picture()
            self._pictures[name] = (
                display.changes,
                {
                    "glow": round(glow(display), 2),
                    "width": pixels.width,
                    "height": pixels.height,
                    "bits": base64.b64encode(pixels.tobytes()).decode(),
                },
            )
        return self._pictures[name][1]
