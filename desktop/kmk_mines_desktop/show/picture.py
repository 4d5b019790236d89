"""A picture of the keyboard, drawn only from what its parts have received."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.show.light import glow, seen_colour
from kmk_mines_desktop.sim.parts.ssd1306 import Ssd1306
from kmk_mines_desktop.sim.simulator import Simulator

_UNIT = 96  # Pixels from one key to the next, which leaves a keycap's own pixels unscaled.
_MARGIN = 24
_KEY_GAP = 6
_DESK = (24, 26, 32)
_CAP = (52, 56, 66)
_GLASS = (4, 5, 8)
_LIGHT = (225, 240, 255)


def draw_keyboard(simulator: Simulator) -> Image.Image:
    keys = simulator.keys
    oleds = simulator.oleds()
    width = max([key.x + key.width / 2 for key in keys] + [oled.x + 1.4 for oled in oleds])
    height = max(key.y for key in keys) + 0.75
    size = (round(width * _UNIT) + 2 * _MARGIN, round(height * _UNIT) + 2 * _MARGIN)
    picture = Image.new("RGB", size, _DESK)
    for slot, key in enumerate(keys):
        cap = _draw_cap(simulator, slot).rotate(-key.angle, Image.Resampling.BICUBIC, expand=True)
        left = round(key.x * _UNIT) + _MARGIN - cap.width // 2
        top = round(key.y * _UNIT) + _MARGIN - cap.height // 2
        picture.paste(cap, (left, top), cap)
    for oled in oleds:
        glass = _draw_glass(oled.display).rotate(90 * oled.upright, expand=True)
        if oled.display.height == 32:  # There is room to show the smaller panel at double size.
            glass = glass.resize((2 * glass.width, 2 * glass.height), Image.Resampling.NEAREST)
        glass = ImageOps.expand(glass, 4, _GLASS)
        centre = round(oled.x * _UNIT) + _MARGIN, round(oled.y * _UNIT) + _MARGIN
        picture.paste(glass, (centre[0] - glass.width // 2, centre[1] - glass.height // 2))
    return picture


def save_picture(simulator: Simulator, path: Path) -> None:
    try:
        draw_keyboard(simulator).save(path, "PNG", optimize=True)
    except (OSError, ValueError) as error:
        raise UserError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None


def _draw_cap(simulator: Simulator, slot: int) -> Image.Image:
    key = simulator.keys[slot]
    cap = Image.new("RGBA", (round(key.width * _UNIT), _UNIT))
    edge = _KEY_GAP // 2
    outline = (edge, edge, cap.width - edge - 1, cap.height - edge - 1)
    light = seen_colour(simulator.led(slot))
    fill = _CAP if simulator.keycap(slot) else light or _CAP
    ImageDraw.Draw(cap).rounded_rectangle(outline, 10, fill, light, 4)
    if display := simulator.keycap(slot):
        glass = _draw_glass(display)
        left, top = (cap.width - glass.width) // 2, (cap.height - glass.height) // 2
        rim = (left - 3, top - 3, left + glass.width + 2, top + glass.height + 2)
        ImageDraw.Draw(cap).rounded_rectangle(rim, 3, _GLASS, None if key.socket else "orange")
        cap.paste(glass, (left, top))
    return cap


def _draw_glass(display: Ssd1306) -> Image.Image:
    pixels = display.picture()
    glass = Image.new("RGB", pixels.size, _GLASS)
    if brightness := glow(display):
        glass.paste(tuple(round(part * brightness) for part in _LIGHT), mask=pixels)
    return glass
