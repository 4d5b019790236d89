"""The RP2040's nvm: blank bytes are programmed, and any other write erases the whole sector."""

BLANK = b"\xff" * 4096


class Flash(bytearray):
    def __init__(self, content=BLANK):
        super().__init__(content)
        self.writes = []  # Each: where it began, the bytes, and whether it took an erase.
        self.before_write = lambda: None

    @property
    def erases(self):
        return sum(erased for _, _, erased in self.writes)

    def __setitem__(self, where, data):
        assert len(self[where]) == len(data), "nvm cannot change its size"
        self.before_write()
        self.writes.append((where.start, bytes(data), set(self[where]) != {255}))
        super().__setitem__(where, data)
