import argparse
import sys
from pathlib import Path

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.site.build import build_site

parser = argparse.ArgumentParser("make site", description="Writes the static site.")
parser.add_argument("folder", type=Path)
parser.add_argument("--source", default="", metavar="URL", help="The source, to link to.")
parser.add_argument("--manual", default="", metavar="URL", help="The manual, to link to.")
try:
    print(build_site(**vars(parser.parse_args())))
except UserError as error:
    sys.exit(f"kmk-mines: error: {error}")
