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

/** Straight wires, on which either end may send. A wire that nobody drives rests high. */
function joinPins(pins, sender, receiver) {
  for (const pin of pins) {
    receiver.pins.drive(pin, HIGH);
    sender.mcu.gpio[pin].addListener(() => {
      const level = sender.pins.output(pin) ?? HIGH;
      deliver(sender, receiver, () => receiver.pins.drive(pin, level));
    });
  }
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

/** `kind` is "uart", or the pins that are wired straight. */
export function connect(kind, first, second) {
  const join = kind === 'uart' ? joinUarts : joinPins.bind(null, kind);
  join(first, second);
  join(second, first);
}
