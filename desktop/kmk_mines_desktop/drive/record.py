"""What `install` has put on a drive. Whatever it does not vouch for is the user's."""

import hashlib
import json
from dataclasses import asdict, dataclass, field

from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import UserError

RECORD_FILE = ".kmk-mines.json"
_FORMAT = 1


@dataclass
class Record:
    format: int = _FORMAT
    board: str = ""
    # Each file's digests: during an upgrade, both the old and the new.
    files: dict[str, list[str]] = field(default_factory=dict)
    folders: list[str] = field(default_factory=list)  # Those that were not there before.
    replaced: dict[str, str] = field(default_factory=dict)  # Where each such file's backup is.
    settings: list[str] = field(default_factory=list)  # Lines added to settings.toml.

    def owns(self, name: str, content: bytes | None) -> bool:
        """Also if it is empty, as a browser leaves a new file when it is stopped."""
        digests = self.files.get(name.lower(), ())
        return _digest(content) in digests if content else content == b"" and bool(digests)

    def claim(self, name: str, content: bytes) -> None:
        if _digest(content) not in self.files.get(name.lower(), ()):
            self.files.setdefault(name.lower(), []).append(_digest(content))

    def settle(self, name: str, content: bytes | None) -> None:
        """The file is now this, or gone."""
        self.files.pop(name.lower(), None)
        if content is not None:
            self.claim(name, content)

    def encode(self) -> bytes:
        return json.dumps(asdict(self), sort_keys=True, separators=(",", ":")).encode()


def read_record(volume: Volume) -> Record | None:
    """None if it is missing or damaged."""
    try:
        data = json.loads(volume.read(RECORD_FILE) or b"")
        if data["format"] > _FORMAT:
            raise UserError(f"a later kmk-mines installed {volume.root}: upgrade this program")
        record = Record(**data)
        digests = [digest for listed in record.files.values() for digest in listed]
        texts = [record.board, *digests, *record.replaced.values()] + record.folders
        if all(isinstance(text, str) for text in texts + record.settings):
            return record
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    return None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
