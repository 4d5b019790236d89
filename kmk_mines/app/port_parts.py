"""How the parts that serve `kmk-mines watch` and `kmk-mines setup` are loaded."""

from __future__ import annotations

from kmk_mines.app.loading import late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from usb_cdc import Serial

    from kmk_mines.adapter.gate import Gate
    from kmk_mines.app.lesson import Lesson
    from kmk_mines.app.runner import Runner
    from kmk_mines.protocols import Loading, Reported
    from kmk_mines.watch.reporter import Reporter


def reporter(port: Serial, gate: Gate, runner: Runner) -> Loading[Reporter]:
    from kmk_mines.watch import reporter

    yield reporter
    description = late(_description, gate, runner)
    return reporter.Reporter(port, gate, runner, description, late(lesson, gate, runner))


def lesson(gate: Gate, runner: Runner) -> Loading[Lesson]:
    from kmk_mines.adapter.seal import Seal

    if not gate.seal:
        Seal(gate)
    yield None
    from kmk_mines.adapter import survey

    yield survey
    chain = survey.find_chain(gate.keyboard, runner.arguments.get("leds"))
    loan = far = None
    if chain is not None:
        from kmk_mines.adapter import led_source
        from kmk_mines.adapter.led_loan import LedLoan

        yield led_source
        try:
            loan = LedLoan(gate, *led_source.open_leds(gate.keyboard, chain))
        except (ImportError, ValueError):  # The pin is busy, and the rows can still be taught.
            pass
    if runner.link and runner.place.two_way and runner.place.has_usb:
        far = runner.link.open_outbox()
    from kmk_mines.app import lesson
    from kmk_mines.core.gestures import Gestures

    yield lesson
    return lesson.Lesson(runner, gate, Gestures(0), loan, far)


def _description(gate: Gate, half: Reported) -> Loading[Iterator[str]]:
    from kmk_mines.adapter.compat import keymap

    yield keymap
    from kmk_mines.adapter import legends

    yield legends
    from kmk_mines.watch import description

    yield description
    return description.describe(gate, half)
