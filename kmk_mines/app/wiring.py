"""Builds this half's role from what the survey found, a file a pass. Unloaded afterwards.

The largest files come first, since compiling one takes nearly three times its size.
"""

from __future__ import annotations

from kmk_mines.app import parts
from kmk_mines.app.loading import late
from kmk_mines.core import SetupError
from kmk_mines.core.frame import Frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.adapter.survey import Hardware
    from kmk_mines.app.runner import Runner
    from kmk_mines.app.session import Session
    from kmk_mines.core.grid import Grid
    from kmk_mines.core.modes import Modes
    from kmk_mines.outputs.stage import Stage
    from kmk_mines.protocols import Loading, Role, Transport
    from kmk_mines.screens import Screen
    from kmk_mines.store.store import Store


class Wiring:
    def __init__(
        self, runner: Runner, gate: Gate, link: Transport | None, hardware: Hardware, store: Store
    ) -> None:
        self._runner = runner
        self._gate = gate
        self._place = place = runner.place
        self._link = link if place.two_way else None
        self._hardware = hardware
        self._store = store
        self._notes = runner.notes
        self._frame = runner.frame = Frame(len(place.key_numbers))

    def build_leader(self, modes: Modes) -> Loading[Role]:
        place, grid = self._place, self._hardware.grid
        sender = None
        if self._hardware.keycaps:
            from kmk_mines.outputs import keycaps  # noqa: F401

            yield None
        yield from self._seal_the_gate()
        session = yield from self._build_session()
        from kmk_mines.app.leader import Leader

        yield None
        if self._link:
            from kmk_mines.mirror.sender import Sender

            yield None
            outbox = self._link.open_outbox()
            sender = Sender(self._link, outbox, self._frame, place.far_slots, self._notes)
        stage = yield from self._build_stage()
        thumbs = (grid.hide, grid.new) if "thumbs" in self._hardware.ways else ()
        thumb_keys = tuple([place.key_numbers[slot] for slot in thumbs])
        lookout = late(parts.lookout, self._gate, modes, session, place.has_room, thumb_keys)
        while not place.has_room and lookout.step():
            yield None
        return Leader(self._runner, self._gate, stage, sender, session, lookout)

    def build_follower(self, modes: Modes) -> Loading[Role]:
        stage = yield from self._build_stage()
        receiver = None
        yield from self._seal_the_gate()
        if self._link:
            outbox, slots = self._link.open_outbox(), self._place.own_slots
            yield None
            from kmk_mines.mirror.receiver import Receiver

            receiver = Receiver(self._link, outbox, self._frame, slots, bool(stage.on_keys))
            yield None
        from kmk_mines.app.follower import Follower

        return Follower(self._gate, modes, stage, receiver)

    def _seal_the_gate(self) -> Loading[None]:
        from kmk_mines.adapter.seal import Seal

        if not self._gate.seal:
            Seal(self._gate)
        yield None

    def _build_session(self) -> Loading[Session]:
        from kmk_mines.core.gestures import Gestures

        yield None
        from kmk_mines.app.catalogue import GAMES, Entry
        from kmk_mines.app.session import Session

        yield None
        store, games = self._store, {game.name: game for game in GAMES}
        if store.settings["find_leds"] == "yes":
            games = dict.fromkeys(games, Entry("", GAMES[0].first_page, range(0), self._led_finder))
        gestures, key_numbers = Gestures(store.settings["flag_ms"]), self._place.key_numbers
        return Session(self._hardware.grid, key_numbers, self._frame, gestures, store, games)

    def _build_stage(self) -> Loading[Stage]:
        yield None
        from kmk_mines.app import lights

        yield lights
        settings, notes = self._store.settings, self._notes
        builder = lights.Lights(self._gate, self._place, self._hardware, self._frame, settings)
        return (yield from builder.build_stage(notes))

    def _led_finder(self, grid: Grid, *unused: object) -> Loading[Screen]:
        if not self._hardware.chain:
            needs = "MINES_FIND_LEDS needs KMK's RGB extension, or keyboard.rgb_pixel_pin"
            raise SetupError("setting", needs)
        from kmk_mines.adapter.led_loan import LedLoan
        from kmk_mines.adapter.led_source import open_leds

        yield None
        from kmk_mines.screens.led_finder import LedFinder

        loan = LedLoan(self._gate, *open_leds(self._gate.keyboard, self._hardware.chain))
        return LedFinder(grid, loan, self._place.own_slots)
