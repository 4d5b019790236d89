"""What an owner can delete from a drive that is too full."""

import re

from kmk_mines_desktop.drive import firmware
from kmk_mines_desktop.drive.volume import Volume

_SMALL_DRIVE, SMALL_CLUSTER, _USUAL_CLUSTER = 2 << 20, 512, 1024
_OPTIONAL = re.compile(r"((?:modules|extensions)/(?!__init__)\w+|quickpin)", re.IGNORECASE)


def cluster_of(total_bytes: int) -> int:
    """As CircuitPython formats a drive, for a system that does not say."""
    return SMALL_CLUSTER if total_bytes < _SMALL_DRIVE else _USUAL_CLUSTER


def how_to_make_room(volume: Volume, lacking: int, cluster: int) -> str:
    advice = "Empty the bin, and delete what the keyboard does not use"
    if sidecars := volume.files_like("._*"):
        size = sum(volume.place(name).stat().st_size for name in sidecars)
        advice += (
            f". macOS has left {len(sidecars)} hidden ._ files of {size // 1024} KB in all, "
            f"such as {sidecars[0]}: `dot_clean -m` on the drive removes them"
        )
    unused, chosen, freed = _unused_kmk(volume, cluster), [], 0
    for name in sorted(unused, key=unused.__getitem__, reverse=True):
        if freed < lacking:
            chosen.append(name)
            freed += unused[name]
    if chosen:
        advice += (
            f". Nothing on the drive names these parts of KMK, which take {freed // 1024} KB: "
            + ", ".join(chosen)
        )
    return advice


def _unused_kmk(volume: Volume, cluster: int) -> dict[str, int]:
    """The size of each optional file or folder. A compiled file keeps the names that it imports."""
    folder = firmware.kmk_folder(volume)
    files = volume.files_in(".")
    parts: dict[str, list[bytes]] = {}
    for name in [name for name in files if folder and name.lower().startswith(f"{folder}/")]:
        if optional := _OPTIONAL.match(inner := name.removeprefix(name[: len(folder or "") + 1])):
            is_a_folder = inner[optional.end() :].startswith("/")
            place = f"{folder}/{optional[1] if is_a_folder else inner}"
            parts.setdefault(place, []).append(files.pop(name))
    ours = ("lib/kmk_mines/", "kmk_mines/")
    code = [file for name, file in files.items() if not name.lower().startswith(ours)]
    for text in code:  # Which grows.
        for place in [place for place in parts if _stem(place) in text.lower()]:
            code += parts.pop(place)
    return {
        place: sum(-(-len(file) // cluster) * cluster for file in contents)
        for place, contents in parts.items()
    }


def _stem(place: str) -> bytes:
    return place.rpartition("/")[2].partition(".")[0].lower().encode()
