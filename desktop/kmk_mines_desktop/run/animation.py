"""`make animation`: the README's animation, from a key script played on the simulator."""

import sys
from pathlib import Path

from PIL import Image

from kmk_mines_desktop.run.script import Player
from kmk_mines_desktop.run.script_file import read_lines
from kmk_mines_desktop.show.picture import draw_keyboard
from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.kmk_source import find_kmk
from kmk_mines_desktop.sim.simulator import Setup, Simulator

_FRAME_MS = 60
_SETTINGS = {"MINES_IDLE_SECONDS": "1", "MINES_SAVE": "no", "MINES_IDLE_STYLE": "none"}


class FilmedSimulator(Simulator):
    frames: list[Image.Image]

    def wait(self, ms: int) -> None:
        for _ in range(ms):
            super().wait(1)
            if self.ms % _FRAME_MS == 0:
                picture = draw_keyboard(self)
                self.frames.append(
                    picture.resize((picture.width * 5 // 8, picture.height * 5 // 8))
                )


def film(script: Path) -> None:
    setup = Setup(Drive.shipped(find_kmk()), seed=3, settings=_SETTINGS, has_oled=False)
    simulator = FilmedSimulator(setup, lambda console: None)
    frames: list[Image.Image] = []
    simulator.frames = frames
    Player(simulator, lambda: None).play(read_lines(str(script)))
    # One palette for all, so that the file holds only what changes between frames.
    samples = frames[:: len(frames) // 24]
    strip = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, index * frame.height))
    palette = strip.quantize(96, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        script.with_suffix(".gif"), append_images=rest, save_all=True, duration=_FRAME_MS, loop=0
    )


if __name__ == "__main__":
    film(Path(sys.argv[1]))
