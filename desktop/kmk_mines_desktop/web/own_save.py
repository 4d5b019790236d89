"""The save that `play` keeps in the user's data folder."""

import click

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.monitor.own_results import data_folder
from kmk_mines_desktop.run.nvm_file import NvmFile


class OwnSave(NvmFile):
    """Nobody asked for this file, so trouble with it stops no game, and leaves the file alone."""

    def __init__(self) -> None:
        path = data_folder() / "play.nvm"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            super().__init__(path, "Nothing is saved")
        except OSError as error:
            super().__init__(None)
            self._give_up(f"Nothing is saved: cannot make {path.parent}: {error.strerror}")
        except UserError as error:
            self._give_up(str(error))

    def save(self) -> None:
        try:
            super().save()
        except UserError as error:
            self._give_up(str(error))

    def _give_up(self, cause: str) -> None:
        self._path = None
        self.trouble = f"{cause}. Put that right, or name another file with --nvm."
        click.echo(f"kmk-mines: {self.trouble}", err=True)
