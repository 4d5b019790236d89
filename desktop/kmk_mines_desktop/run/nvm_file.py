"""The file that stands for the USB half's non-volatile memory."""

from pathlib import Path

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.simulator import NVM_BYTES, blank_nvm


class NvmFile:
    trouble = ""  # Why it has stopped saving, where that is no reason to stop.

    def __init__(self, path: Path | None, origin: str = "--nvm") -> None:
        """`origin` begins each error message."""
        self.memory = blank_nvm()
        self._origin = origin
        self._path = path
        self._saved = b""
        try:
            if path and path.exists():
                if not path.is_file() or path.stat().st_size != NVM_BYTES:
                    raise UserError(f"{origin}: {path} is not a file of {NVM_BYTES} bytes")
                self.memory[:] = self._saved = path.read_bytes()
        except OSError as error:
            raise UserError(f"{origin}: cannot read {path}: {error.strerror}") from None
        self.save()

    def save(self) -> None:
        if self._path and self.memory != self._saved:
            try:
                with self._path.open("r+b" if self._saved else "wb") as file:
                    file.write(self.memory)
            except OSError as error:
                message = f"{self._origin}: cannot write {self._path}: {error.strerror}"
                raise UserError(message) from None
            self._saved = bytes(self.memory)
