"""`make soak`: twenty rounds of every screen on the emulated split72. The heap must level off."""

import sys
from concurrent.futures import ProcessPoolExecutor

from tests.emulator.keyboard import lack, version
from tests.emulator.rig import firmware_images

from .heap_scene import soak

ROUNDS = 20
MOST_LOSS = 512  # From the third quarter's worst round to the last quarter's.
LEAST_GAP = 1400  # What compiling a screen or inflating a picture asks for at once.


def main():
    if lack():
        sys.exit(lack())
    images, failed = firmware_images(), False
    with ProcessPoolExecutor() as pool:
        for image, rounds in zip(
            images, pool.map(soak, images, [ROUNDS] * len(images)), strict=True
        ):
            free, largest = zip(*rounds, strict=True)
            print(version(image), "free:", *free, "\n  largest block:", *largest)
            failed |= min(free[10:15]) - min(free[15:]) > MOST_LOSS or min(largest) < LEAST_GAP
    sys.exit(failed)


if __name__ == "__main__":
    main()
