"""The role that each half begins with. It loads no other until there is something to show."""

from __future__ import annotations

from kmk_mines.app.loading import late, unload
from kmk_mines.app.runner import has_terminal
from kmk_mines.core.modes import Modes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.adapter.gate import Gate
    from kmk_mines.adapter.survey import Hardware
    from kmk_mines.app.runner import Runner
    from kmk_mines.protocols import Loading, Role, Settings, Transport
    from kmk_mines.store.store import Store


class Waiting:
    def __init__(self, runner: Runner, gate: Gate, arguments: Settings) -> None:
        from kmk_mines.adapter import place

        self.place = place.find_place(gate.keyboard, arguments)
        from kmk_mines.store import parser

        # The link comes early, so that no key is lost while the rest loads.
        self.link: Transport | None = None
        if self.place.may_share_its_wire:
            default = getattr(gate.keyboard, "mines_one_wire", None)
            if (parser.read(parser.ONE_WIRE, arguments, []) or default) == "both_ways":
                sharing = late(self._share_the_wire, gate)
                sharing.get()
                sharing.drop()
        if self.place.receives and not self.link:
            self.link = place.open_link(self.place, gate)
        self._now = gate.clock()
        self.modes = Modes(parser.read(parser.IDLE_SECONDS, arguments, []), self._now)
        self._runner = runner
        self._gate = gate
        self._steps: Iterator[bool] | None = self._load_the_next_role(arguments)
        unload(place)
        unload(parser)

    def step(self, now: int) -> bool:
        self._now = now
        if self.link and not self._steps:
            self.link.inbox_used = 0  # Which leaves room for the call to a lesson.
        event = self._gate.take_event()
        worked = bool(event or self._steps and next(self._steps))
        self.modes.follow(event, worked or bool(self._gate.held), now)
        return worked

    def is_lively(self) -> bool:
        return False

    def retire(self, now: int) -> None:
        self._steps = None

    def close(self) -> None:
        """It has opened no output."""

    def _share_the_wire(self, gate: Gate) -> Loading[bool]:
        from kmk_mines.adapter.one_wire import takeover

        yield takeover
        self.link = yield from takeover.take_over(self.place, gate.guard)
        return True

    def _load_the_next_role(self, arguments: Settings) -> Iterator[bool]:
        """Yields whether it has worked, once a pass."""
        while not (self._is_called_for() or has_terminal() and not self._gate.held):
            yield False
        discovery = late(self._discover, arguments)
        while discovery.step():
            yield True
        store, hardware = self._runner.found = discovery.get()
        discovery.drop()
        is_dark = self.place.has_usb and not (
            self.place.loads_at_boot or hardware.oled or hardware.leds
        )
        while is_dark and not has_terminal() or not self._is_called_for():
            self._gate.start_requested = False
            yield False
        wiring = late(self._wire, hardware, store)
        while wiring.step():
            yield True
        self._runner.role = wiring.get()
        wiring.drop()
        if self.place.loads_at_boot:  # Idle time counts from the end of the boot.
            self.modes.since = self._now
        yield True

    def _is_called_for(self) -> bool:
        gate = self._gate
        if self.place.loads_at_boot:
            return True
        if not self.place.has_usb:
            return bool(self.link and self.link.inbox_used)
        if gate.start_requested or not gate.held:
            return gate.start_requested or self.modes.is_idle_soon(self._now)
        runner = self._runner
        if runner.found and runner.has_plain_terminal() and self.modes.is_a_long_hold(self._now):
            from kmk_mines.adapter.compat import holds_only_modifiers

            return holds_only_modifiers(gate.keyboard)  # To tell why Hyper is starting nothing.
        return False

    def _discover(self, arguments: Settings) -> Loading[tuple[Store, Hardware]]:
        from kmk_mines.app import discovery

        yield discovery
        keyboard, notes = self._gate.keyboard, self._runner.notes
        return (yield from discovery.discover(keyboard, self.place, arguments, notes))

    def _wire(self, hardware: Hardware, store: Store) -> Loading[Role]:
        from kmk_mines.app import wiring

        yield wiring
        builder = wiring.Wiring(self._runner, self._gate, self.link, hardware, store)
        build = builder.build_leader if self.place.has_usb else builder.build_follower
        return (yield from build(self.modes))
