"""`make soak`: twenty rounds of start, every screen and Hide. The heap must level off."""

import sys
from concurrent.futures import ProcessPoolExecutor

from tests.emulator.keyboard import lack, version
from tests.emulator.rig import firmware_images

from .heap_scene import play_plain_rounds, play_rounds

ROUNDS = 20
# From the third quarter's worst round to the last quarter's. No two games hold the same board.
MOST_LOSS = {"game": 64, "idle": 0}
LEAST_BLOCK = 1400  # What inflating a picture asks for at once.
KEYBOARDS = {"split72": play_rounds, "plain split": play_plain_rounds}


def is_steady(screen, free, largest):
    return min(free[10:15]) - min(free[15:]) <= MOST_LOSS[screen] and min(largest) >= LEAST_BLOCK


def main():
    if lack():
        sys.exit(lack())
    failed = False
    with ProcessPoolExecutor() as pool:
        jobs = {
            f"{name} on {version(image)}": pool.submit(play, image, ROUNDS)
            for image in firmware_images()
            for name, play in KEYBOARDS.items()
        }
        for name, job in jobs.items():
            for half, side in enumerate(("USB half", "other half")):
                for screen in MOST_LOSS:
                    free, largest = zip(*(one[screen][half] for one in job.result()), strict=True)
                    print(f"{name}, {side}, {screen}:", *free, "least block", min(largest))
                    failed |= not is_steady(screen, free, largest)
    sys.exit(failed)


if __name__ == "__main__":
    main()
