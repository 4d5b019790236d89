"""Borrows the status OLED from KMK's Display extension, or drives one that is nobody's."""

from __future__ import annotations

from supervisor import ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from displayio import Group


class OledLoan:
    def __init__(self, display: Any, extension: Any, rotation: int, names: tuple[str, str]) -> None:
        """`names` are the extension's, for its redrawing and for the layer that it has drawn."""
        self.display = display
        self._extension = extension
        self._rotation = rotation
        self._render, self._layer = names
        self._saved: tuple[Any, bool, int, bool] | None = None

    def take(self, group: Group) -> None:
        display = self.display
        awake = getattr(display, "is_awake", True)
        self._saved = display.root_group, display.auto_refresh, display.rotation, awake
        display.auto_refresh = False
        if self._rotation != display.rotation:
            display.rotation = self._rotation
        if self._extension:
            setattr(self._extension, self._render, _do_not_render)
        display.root_group = group
        display.refresh()
        if hasattr(display, "wake"):
            display.wake()

    def keep(self, group: Group) -> None:
        """The extension would dim the display after 20 s, and a keymap may show something new."""
        display = self.display
        if self._extension:
            self._extension.timer_start = ticks_ms()
        elif self._saved and display.root_group is not group:
            self._saved = (display.root_group,) + self._saved[1:]
            display.root_group = group
            display.refresh()

    def give_back(self) -> None:
        if not self._saved:
            return
        display = self.display
        (group, auto_refresh, rotation, awake), self._saved = self._saved, None
        if self._extension:
            delattr(self._extension, self._render)
            setattr(self._extension, self._layer, None)  # The layer may have changed meanwhile.
        elif not awake:
            display.sleep()
        if rotation != display.rotation:
            display.rotation = rotation
        display.root_group = group
        display.auto_refresh = auto_refresh


def _do_not_render(layer: object) -> None:
    """In place of the extension's own, which draws over the game at each change of layer."""
