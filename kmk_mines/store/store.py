"""The settings in force and the save's fields, which it writes only with the player's consent."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from kmk_mines.protocols import Late, Record, Settings
    from kmk_mines.store.save import Region


class Store:
    def __init__(
        self, settings: Settings, fields: array[int], region: Late[Region] | None, is_stale: bool
    ) -> None:
        """Without a region, nothing can be saved. `is_stale` if the save differs from `fields`."""
        self.settings = settings
        self.fields = fields
        self.region = region
        self.may_write = settings["save"] == "yes"
        self._written = fields[:0] if is_stale or not self.may_write else fields[:]

    def record(self, fields: range) -> Record:
        return memoryview(self.fields)[fields.start : fields.stop]

    def save(self) -> bool:
        """Return whether there was anything to write."""
        if not (self.may_write and self.region) or self._written == self.fields:
            return False
        self._written = self.fields[:]  # A write that fails waits for the next change.
        try:
            self.region.get().write(self.fields)
            self.may_write = self.settings["save"] == "yes"  # Or that write recorded a No.
        except Exception as error:
            print("Mines: cannot save:", repr(error))
        self.region.drop()
        return True
