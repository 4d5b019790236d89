import sys

from kmk_mines_desktop.paths import MODULE
from kmk_mines_desktop.sheets import build_sheets
from kmk_mines_desktop.sheets.monitor import build_monitor_data

try:
    built = {MODULE / "data" / name: content for name, content in build_sheets().items()}
    built |= build_monitor_data()
except ValueError as error:
    sys.exit(f"Nothing was written: {error}")
for file, content in built.items():
    file.write_bytes(content)
    print(f"{file.relative_to(MODULE.parent).as_posix()}: {len(content)} bytes")
