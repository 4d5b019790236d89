"""The settings in force and the save's fields, which it writes only with the player's consent."""

from __future__ import annotations

from kmk_mines.shared.catalogue import CHOICES, FIRST_CHOICE
from kmk_mines.shared.save import Region

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Record
    from kmk_mines.survey.survey import Findings


class Store:
    def __init__(self, found: Findings) -> None:
        self.settings = found.settings
        self.fields = found.fields
        self.can_save = bool(found.nvm)
        self.found = found
        self._region = Region(found.nvm, found.settings["save_offset"])
        self._tried = found.saved  # After a write has failed, the next waits for a change.

    def record(self, fields: range) -> Record:
        return memoryview(self.fields)[fields.start : fields.stop]

    def save(self, tries_again: bool = False) -> bool:
        """Return whether there was anything to write."""
        found = self.found
        known = found.saved if tries_again else self._tried
        if not (found.may_write and self.can_save) or known == self.fields:
            return False
        self._tried = self.fields[:]
        try:
            self._region.write(self.fields)
            found.saved = self._tried
            found.may_write = self.settings["save"] == "yes"  # Or that write recorded a No.
        except Exception as error:
            print("Mines: cannot save:", repr(error))
        return True

    def erase(self, fields: tuple[int, ...]) -> None:
        """In the save too, even with saving off, or they would be back after a restart."""
        for field in fields:
            self.fields[field] = 0
        if self.found.may_write or not self.can_save:
            return
        try:
            saved = self._region.read()
            if saved:
                for field in fields:
                    if field < len(saved):
                        saved[field] = 0
                self._region.write(saved)
        except Exception as error:
            print("Mines: cannot save:", repr(error))

    def would_erase(self) -> bool:
        """Whether saving would replace somebody else's data."""
        try:
            return self.can_save and not self.found.may_write and self._region.is_foreign()
        except MemoryError:  # So it might.
            return True

    def chosen(self, kind: int) -> int:
        """`kind` is a place in CHOICES, and the result one among its values."""
        name, values = CHOICES[kind]
        return values.index(self.settings[name])

    def choose(self, kind: int, index: int) -> None:
        (name, values), field = CHOICES[kind], FIRST_CHOICE + kind
        if name == "game":
            self.found.seed = 0
        if self.settings[name] != values[index]:
            self.settings[name] = values[index]
            self.fields[field] = self.fields[field] & 0xFF00 | index + 1
        self.found.may_write = self.found.may_write or self.settings["save"] == "yes"
