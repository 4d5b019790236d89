// The cable between two chips, and the turns they take.
//
// Whatever one chip sends arrives exactly one turn later. So each can run a whole turn alone, and
// still every edge keeps its exact distance from the one before, at any baud rate.

import { HIGH } from './pins.js';
import { after } from './time.js';

export const TURN_NANOS = 50_000;

const BAUD_TOLERANCE = 0.03;

function deliver(sender, receiver, action) {
  after(receiver.clock, sender.clock.nanos + TURN_NANOS - receiver.clock.nanos, action);
}

/** One end of a wire. Either end may drive it, and with neither it rises slowly. */
class WireEnd {
  constructor(chip, pin, riseNanos) {
    Object.assign(this, { chip, pin, riseNanos, remote: null, level: HIGH, changes: 0 });
    chip.pins.drive(pin, HIGH);
  }

  settle() {
    const own = this.chip.pins.output(this.pin);
    if (own !== null && this.remote !== null && own !== this.remote) {
      throw new Error(`two pins fight on GP${this.pin}`);
    }
    const change = ++this.changes;
    const driven = own ?? this.remote;
    if (driven !== null) this.reach(driven);
    else if (this.level !== HIGH) {
      after(this.chip.clock, this.riseNanos, () => change === this.changes && this.reach(HIGH));
    }
  }

  reach(level) {
    this.level = level;
    this.chip.pins.drive(this.pin, level);
  }

  sendTo(other) {
    this.chip.mcu.gpio[this.pin].addListener(() => {
      const level = this.chip.pins.output(this.pin);
      this.settle();
      deliver(this.chip, other.chip, () => {
        other.remote = level;
        other.settle();
      });
    });
  }
}

function joinPins(pins, chips, riseNanos) {
  const [first, second] = chips.map((chip, end) => new WireEnd(chip, pins[end], riseNanos));
  first.sendTo(second);
  second.sendTo(first);
}

/** Whole bytes, whatever the pins, to the first UART that is open at the same rate. */
function joinUarts(sender, receiver) {
  for (const transmitter of sender.transmitters) {
    transmitter.onSent = (byte) => {
      const { baudRate } = transmitter.uart;
      const hears = (uart) =>
        uart.enabled && Math.abs(uart.baudRate / baudRate - 1) < BAUD_TOLERANCE;
      deliver(sender, receiver, () => receiver.mcu.uart.find(hears)?.feedByte(byte));
    };
  }
}

/** `kind` is "uart", or the wires: each a pin that is wired straight, or a pin for each chip. */
export function connect(kind, chips, riseNanos) {
  if (kind === 'uart') {
    joinUarts(...chips);
    joinUarts(...[...chips].reverse());
  } else {
    for (const wire of kind) joinPins(Array.isArray(wire) ? wire : [wire, wire], chips, riseNanos);
  }
}
