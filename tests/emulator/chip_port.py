"""An emulated chip's USB serial port, as `watch` uses it."""


class ChipPort:
    def __init__(self, rig, chip, switch):
        self.rig, self.chip, self.switch, self.run = rig, chip, switch, rig.run
        self._read = 0

    def open(self):
        self.chip.set_terminal(True, answers=False)
        self._read = len(self.chip.serial)
        return self

    def read(self, size):
        data, self._read = self.chip.serial[self._read :], len(self.chip.serial)
        return bytes(data)

    def write(self, data):
        self.chip.type(data.decode())

    def close(self):
        self.chip.set_terminal(False)

    def clock(self):
        return self.rig.now_ms / 1000
