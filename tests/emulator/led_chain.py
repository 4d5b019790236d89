"""WS2812 LEDs, read from the edges on their data pin."""

LONG_PULSE_MS = 0.00055
LATCH_MS = 0.05


class LedChain:
    def __init__(self):
        self.frames = []  # When each began, and its bits.
        self._rose_ms = -1

    def take_edge(self, data_pin, ms, pin, level):
        if pin == data_pin and level:
            if ms - self._rose_ms > LATCH_MS:
                self.frames.append((ms, []))
            self._rose_ms = ms
        elif pin == data_pin:
            self.frames[-1][1].append(ms - self._rose_ms > LONG_PULSE_MS)

    def colour(self, index):
        whole = [bits for _, bits in self.frames[-2:] if len(bits) >= 24 * (index + 1)]
        bits = whole[-1][24 * index :][:24] if whole else [0] * 24
        green, red, blue = int("".join("01"[bit] for bit in bits), 2).to_bytes(3)
        return red, green, blue
