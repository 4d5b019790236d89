"""Makes each command in a message work as printed, where `kmk-mines` is not on the PATH."""

import os
import shutil
import sys
from pathlib import Path

_NAME = "kmk-mines"


def as_typed(text: str) -> str:
    return text.replace(f"`{_NAME} ", f"`{_command()} ")


def say(text: object, err: bool = False) -> None:
    print(as_typed(str(text)), file=sys.stderr if err else sys.stdout, flush=True)


def _command() -> str:
    called = Path(sys.argv[0] if sys.argv else "")
    if called.name == "__main__.py" and called.parent.name == __package__:
        return f"{_spelt(Path(sys.executable))} -m {__package__}"
    if called.stem != _NAME or not called.parent.name:
        return _NAME
    found = shutil.which(_NAME)
    return _NAME if found and Path(found).parent.samefile(called.parent) else _spelt(called)


def _spelt(path: Path) -> str:
    path = path.absolute()
    text = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    text = text if os.sep in text else f".{os.sep}{text}"
    return f'"{text}"' if " " in text else text
