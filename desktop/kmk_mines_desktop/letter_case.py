"""FAT is blind to letter case, so a copy of a drive must be read in the same way."""

import os
from pathlib import Path


def find_in(root: Path, name: str) -> Path | None:
    """Each part is looked up in a listing, so no name can lead outside the root."""
    path = str(root)
    for part in name.lower().split("/"):
        if part not in ("", "."):
            entries = os.listdir(path) if os.path.isdir(path) else []
            if not (matches := [entry for entry in entries if entry.lower() == part]):
                return None
            path = os.path.join(path, min(matches))
    return Path(path)
