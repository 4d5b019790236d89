"""`make soak`: twenty rounds of every screen on the emulated split72. The heap must level off."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from tests.emulator.keyboard import lack, version
from tests.emulator.rig import firmware_images

from .heap_scene import soak

ROUNDS = 20
MOST_LOSS = 512  # From the third quarter's worst round to the last quarter's.
LEAST_GAP = 1400  # What compiling a screen or inflating a picture asks for at once.
SHIPPED_BOARDS = ("split72", "corne", "split42")


def is_steady(free, largest):
    return min(free[10:15]) - min(free[15:]) <= MOST_LOSS and min(largest) >= LEAST_GAP


def main():
    parser = argparse.ArgumentParser(prog="make soak", description=__doc__)
    parser.add_argument(
        "--source",
        action="store_true",
        help="from sources and with a terminal, on each shipped board. They need only finish",
    )
    source = parser.parse_args().source
    if lack():
        sys.exit(lack())
    boards = SHIPPED_BOARDS if source else SHIPPED_BOARDS[:1]
    failed = False
    with ProcessPoolExecutor() as pool:
        jobs = {
            f"{board} on {version(image)}": pool.submit(soak, image, ROUNDS, board, source)
            for image in firmware_images()
            for board in boards
        }
        for name, job in jobs.items():
            if job.exception():
                print(name, "did not finish:", job.exception(), flush=True)
                failed = True
                continue
            free, largest = zip(*job.result(), strict=True)
            print(name, "free:", *free, "\n  largest block:", *largest, flush=True)
            failed |= not (source or is_steady(free, largest))
    sys.exit(failed)


if __name__ == "__main__":
    main()
