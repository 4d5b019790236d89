"""What there is to show of a watched keyboard, for the page and the terminal alike."""

from dataclasses import dataclass, field

from kmk_mines_desktop.monitor.companion import Companion
from kmk_mines_desktop.monitor.faces import Face, Faces
from kmk_mines_desktop.monitor.words import Words
from kmk_mines_desktop.sim.probe import CONTROLS, screen_of
from kmk_mines_desktop.watch import advice
from kmk_mines_desktop.watch.connection import Connection
from kmk_mines_desktop.watch.description import Description


@dataclass(frozen=True)
class View:
    screen: str  # As `run` names it, or "waiting".
    trouble: str = ""  # What stands in the way of a game.
    keyboard: Description | None = None  # If it has a grid.
    faces: list[Face] = field(default_factory=list)  # By slot, in a game.
    is_panel: bool = False
    caption: str = ""
    pressed: int = -1

    def control_keys(self, words: Words) -> dict[str, str]:
        """Each control's key, as its owner knows it."""
        if not (self.keyboard and self.keyboard.grid):
            return {}
        names = (self.keyboard.name_of(slot, words) for slot in self.keyboard.grid.controls)
        return dict(zip(CONTROLS, names, strict=True))

    def advice(self, press_play: str, words: Words) -> str:
        if self.trouble or not self.keyboard:
            return self.trouble
        if self.faces:
            return words("not_typing", **self.control_keys(words))
        return advice.while_typing(self.keyboard, press_play)


def look(connection: Connection, faces: Faces) -> View:
    keyboard, remote = connection.keyboard, connection.remote
    if not keyboard:
        return View("waiting", connection.trouble())
    if not keyboard.leads:
        return View("waiting", advice.OTHER_HALF)
    if keyboard.why_off:
        return View("waiting", advice.why_off(keyboard.why_off[1]))
    if not (frame := remote.frame):
        return View(screen_of(remote.mode), "", keyboard)
    shown = faces.read(frame)
    caption = faces.caption(frame)
    return View(screen_of(remote.mode), "", keyboard, shown, faces.is_panel, caption, frame.pressed)


def follow(companion: Companion, connection: Connection, view: View) -> None:
    grid = view.keyboard.grid if view.keyboard else None
    companion.see(grid, connection.remote.frame, connection.clock())
