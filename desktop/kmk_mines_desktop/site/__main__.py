import sys
from pathlib import Path

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.site.build import build_site

try:
    print(build_site(Path(sys.argv[1])))
except UserError as error:
    sys.exit(f"kmk-mines: error: {error}")
