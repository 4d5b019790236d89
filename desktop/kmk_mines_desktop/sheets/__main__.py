import sys

from kmk_mines_desktop.paths import MODULE
from kmk_mines_desktop.sheets import build_sheets

try:
    built = build_sheets()
except ValueError as error:
    sys.exit(f"Nothing was written: {error}")
for name, content in built.items():
    (MODULE / "data" / name).write_bytes(content)
    print(f"kmk_mines/data/{name}: {len(content)} bytes")
