"""How bright a display and an LED look, for the page and for pictures alike."""

from kmk_mines_desktop.sim.parts.ssd1306 import Ssd1306

_FULL_CONTRAST = 30
_DIMMEST = 0.22
_FULL_LED = 80
_UNLIT = (40, 42, 50)


def glow(display: Ssd1306) -> float:
    """How bright a lit pixel looks, from 0 to 1."""
    if not display.lit:
        return 0
    return _DIMMEST + (1 - _DIMMEST) * min(1, (display.contrast + 1) / _FULL_CONTRAST) ** 0.7


def seen_colour(led: tuple[int, int, int] | None) -> tuple[int, int, int] | None:
    """An LED's drive levels as they look through a keycap: a little light goes a long way."""
    if not led or not any(led):
        return None
    red, green, blue = (
        round(dark + (255 - dark) * min(1, part / _FULL_LED) ** 0.5)
        for dark, part in zip(_UNLIT, led, strict=True)
    )
    return red, green, blue
