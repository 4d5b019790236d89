"""The campaign on one wire: fast typing on the far half, through stalls, noise and restarts.

Every key event whose own bytes the noise spared must reach KMK once and in order, which is all
that stock KMK could deliver. Any other must be one that the noise has spelt out of KMK's own bytes,
whose checksum is weak. Two pins that drive against each other raise `Fight`.
"""

from collections import Counter
from random import Random

from kmk_mines_desktop.sim import probe
from tests.desk import Desk
from tests.keyboards.own_keyboard import lit_keyboard

from .far_half import true_rows
from .mashing import lossy

ONE_WIRE = ("one wire", "one wire, pio")
_FAR_SLOTS = [slot for slot in range(36) if slot % 12 >= 6]
_OURS, _HEADER, _PACKET = 0xC0, 0xB2, 4
_EVENTS = 24  # In a round. Stock KMK resets the board when 15 wait.
_FAULTS = ("none", "stalls", "answers", "calls", "everything", "far restarts", "usb restarts")


def watch_usb_keys(desk):
    """Every key event that reaches KMK on the USB half, until it restarts."""
    keyboard, events = desk.sim.usb.keyboard, []
    take = keyboard._handle_matrix_report

    def note(event):
        events.append((event.key_number, event.pressed))
        take(event)

    keyboard._handle_matrix_report = note
    return events


class Noise:
    """On what the far half sends. It remembers which key events it has spoilt."""

    def __init__(self, chance, spoils_keys):
        self.spoilt = set()
        self._damage, self._spoils_keys = lossy(chance), spoils_keys
        self._key_bytes = 0
        self._as_stock_would_hear = bytearray()

    def __call__(self, data):
        return b"".join(map(self._pass, data))

    def _pass(self, byte):
        sent = bytes([byte])
        if byte >= _OURS:
            return self._damage(sent)
        heard = self._damage(sent) if self._spoils_keys else sent
        if heard != sent:
            self.spoilt.add(self._key_bytes // _PACKET)
        self._key_bytes += 1
        self._as_stock_would_hear += heard
        return heard

    def events_with_a_right_sum(self):
        heard = self._as_stock_would_hear
        packets = (heard[at : at + _PACKET] for at in range(len(heard) - _PACKET + 1))
        return [(n, bool(v)) for h, n, v, total in packets if (h, total) == (_HEADER, n + v)]


def is_among(events, others):
    """In this order."""
    rest = iter(others)
    return all(event in rest for event in events)


class Typist:
    def __init__(self, desk, chance):
        self.desk, self.sim, self.chance = desk, desk.sim, chance
        self.heard = watch_usb_keys(desk)
        self.counts = Counter()

    def go_round(self, fault):
        sim, chance = self.sim, self.chance
        noise = Noise(chance, fault == "everything")
        if fault in ("calls", "everything"):
            sim.usb.chip.wire_in.fault = noise
        if fault in ("answers", "everything"):
            sim.usb.chip.wire_out.fault = lossy(chance)
        if fault == "far restarts":
            sim.far.boot()
        elif fault == "usb restarts":
            sim.usb.boot()
            self.heard = watch_usb_keys(self.desk)
        made = self._type(fault == "stalls")
        while any(half.chip.ahead_us > 5000 for half in sim.halves.values()):
            sim.wait(10)
        sim.wait(_EVENTS * 6)
        for wire in sim.wires.values():
            wire.fault = None
        spared = [event for index, event in enumerate(made) if index not in noise.spoilt]
        assert is_among(spared, self.heard), fault
        possible = noise.events_with_a_right_sum() if noise.spoilt else made
        assert is_among(self.heard, possible), fault
        self.heard.clear()
        self.counts.update({"events": len(made), "spoilt by noise": len(noise.spoilt), fault: 1})

    def _type(self, with_stalls):
        sim, chance, down, made = self.sim, self.chance, [], []
        for left in range(_EVENTS, 0, -1):
            closes = len(down) < left and len(down) <= chance.randrange(3)
            if closes:
                down.append(slot := chance.choice([s for s in _FAR_SLOTS if s not in down]))
            else:
                slot = down.pop(chance.randrange(len(down)))
            sim.switch(slot, closes)
            made.append((sim.usb.keyboard.coord_mapping[slot], closes))
            if with_stalls and chance.random() < 0.2:
                chance.choice([sim.usb, sim.far]).chip.ahead_us += chance.randrange(200_000)
            sim.wait(chance.choice([0, 1, 2, 5, 11, 23, 47]))
        return made


def type_through_faults(kmk, folder, seed, rounds):
    chance = Random(seed)
    drive = lit_keyboard(folder, ONE_WIRE[seed % 2])
    desk = Desk(kmk, drive=drive, seed=seed, one_wire="both_ways")
    typist = Typist(desk, chance)
    for fault in chance.sample(_FAULTS * rounds, len(_FAULTS) * rounds):
        if not probe.is_playing(desk.sim.usb) and chance.random() < 0.7:
            probe.request_start(desk.sim.usb)
        desk.sim.wait(chance.randrange(500))
        typist.counts["rounds in a game"] += probe.is_playing(desk.sim.usb)
        typist.go_round(fault)
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]
    assert "Traceback" not in desk.console + desk.sim.far_console.decode()

    desk.sim.far.boot()  # It may have given the line up.
    probe.request_start(desk.sim.usb)
    assert desk.do("wait 2500").rows == true_rows(desk)
    assert any(desk.sim.led(41))
    return typist.counts
