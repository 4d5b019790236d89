"""What a keymap writes to its drive stays in memory."""

import io
from typing import IO, Any


class WrittenFiles:
    def __init__(self) -> None:
        self.contents: dict[str, bytes] = {}

    def open(self, path: str, mode: str, on_the_drive: bytes) -> IO[Any]:
        file = _File(b"" if "w" in mode else self.contents.get(path, on_the_drive))
        file.contents, file.path = self.contents, path
        file.seek(0, io.SEEK_END if "a" in mode else io.SEEK_SET)
        file.flush()
        return file if "b" in mode else io.TextIOWrapper(file, "utf-8", write_through=True)


class _File(io.BytesIO):
    contents: dict[str, bytes]
    path: str

    def flush(self) -> None:
        self.contents[self.path] = self.getvalue()

    def close(self) -> None:
        if not self.closed:
            self.flush()
        super().close()
