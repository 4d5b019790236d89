// Wire time for SPI. In rp2040js a byte takes none.

import { SECOND_NANOS } from './time.js';

const NOTHING_RECEIVED = 0;

export function timeSpi(mcu, log) {
  for (const spi of mcu.spi) {
    let byte = 0;
    let wireNanos = 0;
    const sent = mcu.clock.createAlarm(() => {
      log.addSpiByte(byte, wireNanos);
      spi.completeTransmit(NOTHING_RECEIVED);
    });
    spi.onTransmit = (value) => {
      byte = value;
      wireNanos = (spi.dataBits * SECOND_NANOS) / spi.clockFrequency;
      sent.schedule(wireNanos);
    };
  }
}
