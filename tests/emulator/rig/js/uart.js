// Wire time for a hardware UART. In rp2040js a byte leaves at once and the transmit FIFO is always
// empty.

import { SECOND_NANOS } from './time.js';

const FRAME_BITS = 10; // start, eight data bits, stop
const FIFO_BYTES = 32;
const FLAG_BUSY = 1 << 3;
const FLAG_TX_FULL = 1 << 5;
const FLAG_TX_EMPTY = 1 << 7;

export class Transmitter {
  constructor(clock, uart) {
    this.uart = uart;
    this.queue = []; // the byte on the wire, then the FIFO
    this.alarm = clock.createAlarm(() => this.finishByte());
    /** Called with each byte when its stop bit ends. */
    this.onSent = () => {};

    uart.onByte = (byte) => {
      if (this.queue.length > FIFO_BYTES) return;
      if (this.queue.push(byte) === 1) this.startByte();
    };
    const stockFlags = () => Reflect.get(Object.getPrototypeOf(uart), 'flags', uart);
    Object.defineProperty(uart, 'flags', {
      get: () => (stockFlags() & ~FLAG_TX_EMPTY) | this.flags,
    });
  }

  get flags() {
    const { length } = this.queue;
    return (
      (length > 0 ? FLAG_BUSY : 0) |
      (length > FIFO_BYTES ? FLAG_TX_FULL : 0) |
      (length <= 1 ? FLAG_TX_EMPTY : 0)
    );
  }

  startByte() {
    this.alarm.schedule((FRAME_BITS * SECOND_NANOS) / this.uart.baudRate);
  }

  finishByte() {
    this.onSent(this.queue.shift());
    if (this.queue.length > 0) this.startByte();
  }
}
