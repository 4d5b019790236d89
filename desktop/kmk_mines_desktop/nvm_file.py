"""The file that stands for the USB half's non-volatile memory."""

from pathlib import Path

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.simulator import NVM_BYTES, blank_nvm


class NvmFile:
    def __init__(self, path: Path | None) -> None:
        self.memory = blank_nvm()
        self._path = path
        self._saved = b""
        try:
            if path and path.exists():
                if not path.is_file() or path.stat().st_size != NVM_BYTES:
                    raise UserError(f"--nvm: {path} is not a file of {NVM_BYTES} bytes")
                self.memory[:] = self._saved = path.read_bytes()
        except OSError as error:
            raise UserError(f"--nvm: cannot read {path}: {error.strerror}") from None
        self.save()

    def save(self) -> None:
        if self._path and self.memory != self._saved:
            try:
                with self._path.open("r+b" if self._saved else "wb") as file:
                    file.write(self.memory)
            except OSError as error:
                raise UserError(f"--nvm: cannot write {self._path}: {error.strerror}") from None
            self._saved = bytes(self.memory)
