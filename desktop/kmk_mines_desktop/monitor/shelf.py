"""Where the journal's text is kept. Trouble with it stops no game, and loses nothing."""

from itertools import count
from pathlib import Path


class Shelf:
    """This one keeps it only in memory."""

    def __init__(self) -> None:
        self.trouble = ""
        self._content: str | bytes | None = None

    def read(self) -> str | bytes | None:
        return self._content

    def write(self, text: str) -> None:
        self._content = text

    def set_aside(self) -> None:
        """What was read is damaged."""
        self._content = None


class FileShelf(Shelf):
    """After any trouble it leaves the file alone, and goes on in memory."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._has_failed = False

    def read(self) -> str | bytes | None:
        try:
            return super().read() if self._has_failed else self._path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            self._give_up(error)
            return None

    def write(self, text: str) -> None:
        super().write(text)
        if self._has_failed:
            return
        draft = self._path.with_suffix(".new")
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(text, encoding="utf-8")
            draft.replace(self._path)
        except OSError as error:
            self._give_up(error)

    def set_aside(self) -> None:
        super().set_aside()
        names = (self._path.with_suffix(f".damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            self._path.rename(aside)
            self.trouble = f"The results were damaged, so they begin anew. The old file is {aside}."
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self._has_failed = True
        self.trouble = f"No results are kept: cannot use {self._path}: {error.strerror}."
