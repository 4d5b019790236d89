"""`make bench`: every budget, measured on the emulator, as a Markdown table."""

import sys
from concurrent.futures import ProcessPoolExecutor

from tests.emulator.keyboard import lack, version
from tests.emulator.rig import firmware_images

from .table import SCENES, rows


def figure(row):
    digits = 0 if abs(row.value) >= 100 or row.most == 0 else 1 if abs(row.value) >= 10 else 2
    text = f"{row.value:z.{digits}f}"
    return f"**{text}, missed**" if row.missed else text


def main():
    if lack():
        sys.exit(lack())
    images = sorted(firmware_images(), key=lambda image: (len(version(image)), version(image)))
    with ProcessPoolExecutor() as pool:
        jobs = {(s, image): pool.submit(s[0], image, *s[1:]) for s in SCENES for image in images}
        for done, job in enumerate(jobs.values(), 1):
            if job.exception():
                pool.shutdown(cancel_futures=True)
                job.result()
            print(f"\r{done} of {len(jobs)} runs", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    tables = [list(rows({s: jobs[s, image].result() for s in SCENES})) for image in images]
    print("| What | Budget |", " | ".join(map(version, images)), "|")
    print("|---" * (2 + len(images)) + "|")
    for across in zip(*tables, strict=True):
        print(f"| {across[0].what} | {across[0].budget} |", " | ".join(map(figure, across)), "|")
    sys.exit(any(row.missed for table in tables for row in table))


if __name__ == "__main__":
    main()
