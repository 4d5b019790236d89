import os
from collections.abc import Callable
from pathlib import Path

Listing = dict[str, str]  # Each name in a folder, by its lower case.


def list_folder(folder: str) -> Listing:
    try:
        return {name.lower(): name for name in sorted(os.listdir(folder), reverse=True)}
    except (FileNotFoundError, NotADirectoryError):
        return {}


def find_in(root: Path, name: str, listing: Callable[[str], Listing] = list_folder) -> Path | None:
    """No name can lead outside the root. The last part is spelt as the folder has it."""
    parts = [part for part in name.lower().split("/") if part not in ("", ".")]
    path = str(root)
    for index, part in enumerate(parts, 1):
        # Listing is slow, and most folders are spelt in lower case anyway.
        is_as_spelt = index < len(parts) and part.isidentifier() and os.path.isdir(f"{path}/{part}")
        if not (spelt := part if is_as_spelt else listing(path).get(part)):
            return None
        path = f"{path}/{spelt}"
    return Path(path)
