// What one chip did, in time order, until Python collects it. An event is [ms, kind, ...details],
// with bytes in hexadecimal.

import { MS_NANOS } from './time.js';

const SPI_PAUSE_NANOS = 20_000; // a longer silence ends a batch

export function hex(bytes) {
  return Buffer.from(bytes).toString('hex');
}

export class Log {
  constructor(clock) {
    this.clock = clock;
    this.events = [];
    this.hasConsoleText = false;
    this.spiBytes = [];
    this.spiEnd = 0;
  }

  add(kind, ...details) {
    this.endSpiBatch();
    this.events.push([this.clock.nanos / MS_NANOS, kind, ...details]);
    if (kind === 'console') this.hasConsoleText = true;
  }

  /** Adds a byte that took `wireNanos` and ends now. Bytes in a row make one event. */
  addSpiByte(byte, wireNanos) {
    if (this.clock.nanos - wireNanos - this.spiEnd > SPI_PAUSE_NANOS) this.endSpiBatch();
    this.spiBytes.push(byte);
    this.spiEnd = this.clock.nanos;
  }

  endSpiBatch() {
    if (this.spiBytes.length === 0) return;
    this.events.push([this.spiEnd / MS_NANOS, 'spi', hex(this.spiBytes)]);
    this.spiBytes = [];
  }

  take() {
    this.endSpiBatch();
    this.hasConsoleText = false;
    return this.events.splice(0);
  }
}
