"""`make proofs`: contact sheets of every screen, in each language and theme, from the simulator."""

import sys
from pathlib import Path

from PIL import Image

from kmk_mines.shared.catalogue import LANGUAGES, THEMES
from kmk_mines_desktop.run.script import Player
from kmk_mines_desktop.show.picture import draw_keyboard
from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.kmk_source import find_kmk
from kmk_mines_desktop.sim.simulator import Setup, Simulator

_START = "wait 1200; hold HYPR 1100"
# Key scripts for the split42, each of which ends on a screen.
_GAME = [
    f"{_START}; tap 2,1; wait 700; hold 11,0 400; hold counter 400",
    "; ".join(f"tap {x},2" for x in range(12)),
]
_MENU = [
    "tap menu",
    "tap 7,1",
    *(f"tap {x},0" for x in range(3, 10)),
    "tap 7,0; tap 7,1",
    "tap 4,0; tap 7,1",
]
_MINED_OUT = [
    "tap 2,0; tap 6,1; wait 400",
    "tap 9,1",
    "tap level; tap 4,1; wait 100; " + "; ".join(f"tap {x},{y}" for x in (0, 1) for y in (1, 0, 2)),
]
_ACROSS = 2


def contact_sheet(scripts: list[str], settings: dict[str, str]) -> Image.Image:
    """The split42's keycaps, with a Corne's OLED between the halves."""
    keycaps, corne = (_boot(settings | {"MINES_BOARD": board}) for board in ("split42", "corne"))
    pictures = []
    for script in scripts:
        for simulator in (keycaps, corne):
            Player(simulator, _ignore).play(f"{script}; wait 450".split(";"))
        picture = draw_keyboard(keycaps)
        glass = corne.oleds()[0].display.picture().rotate(90, expand=True)
        glass = glass.resize((glass.width * 3, glass.height * 3))
        picture.paste(glass, ((picture.width - glass.width) // 2, 0))
        pictures.append(picture)
    width, height = pictures[0].size
    sheet = Image.new("RGB", (width * _ACROSS, height * -(-len(pictures) // _ACROSS)))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % _ACROSS * width, index // _ACROSS * height))
    return sheet


def write_proofs(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    jobs = [(name, _GAME + _MENU + _MINED_OUT, "MINES_LANGUAGE") for name in LANGUAGES]
    jobs += [(name, [*_GAME, "tap menu; tap 3,0", "tap 8,0"], "MINES_THEME") for name in THEMES]
    for name, scripts, key in jobs:
        contact_sheet(scripts, {key: name}).save(folder / f"{name}.png")
        print(folder / f"{name}.png")


def _boot(settings: dict[str, str]) -> Simulator:
    settings = settings | {"MINES_IDLE_SECONDS": "1"}
    return Simulator(Setup(Drive.shipped(find_kmk()), seed=1, settings=settings), _ignore)


def _ignore(*anything: object) -> None:
    """The console and `show` are of no use here."""


if __name__ == "__main__":
    write_proofs(Path(sys.argv[1]))
