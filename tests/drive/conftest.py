import pytest

from .drives import BOOT_LOG, kmk_drive, write
from .stranger import ONE_PIECE


@pytest.fixture
def drive(tmp_path):
    return kmk_drive(tmp_path / "CIRCUITPY")


@pytest.fixture
def make(real_kmk, tmp_path):
    def make_drive(more="", files=(), version="9.2.8", kmk=real_kmk, entry="code.py"):
        drive = kmk_drive(tmp_path / "drive", kmk, ONE_PIECE.replace("# More here.\n", more), entry)
        return write(drive, {"boot_out.txt": BOOT_LOG.format(version), **dict(files)})

    return make_drive
