// I2C devices that acknowledge every write. rp2040js has the controller, but no wire time, no
// pull-up resistors and nobody on the bus.

import { I2CMode } from 'rp2040js';

import { hex } from './log.js';
import { HIGH, LOW } from './pins.js';
import { CYCLE_NANOS, after } from './time.js';

const DATA_BITS = 8;
const FRAME_BITS = DATA_BITS + 1; // with the acknowledgement
const INTERRUPT_TX_EMPTY = 1 << 4;
const IDLE_BYTE = 0xff;
const RESET_I2C0 = 1 << 3;

/** Collects one transaction at a time, and logs it if it was a write that a device took. */
class Devices {
  constructor(log, addresses) {
    this.log = log;
    this.addresses = addresses;
    this.write = null;
  }

  /** Returns whether a device answers. */
  begin(address, isWrite) {
    const present = this.addresses.includes(address);
    if (present && isWrite) this.write = { address, data: [] };
    return present;
  }

  /** Returns whether a device takes the byte. */
  receive(byte) {
    this.write?.data.push(byte);
    return this.write !== null;
  }

  end() {
    if (this.write?.data.length) this.log.add('i2c', this.write.address, hex(this.write.data));
    this.write = null;
  }
}

function serveController(clock, i2c, devices) {
  const afterBits = (bits, action) =>
    after(clock, bits * (i2c.sclLowPeriod + i2c.sclHighPeriod) * CYCLE_NANOS, action);

  i2c.onStart = () => {
    devices.end();
    afterBits(1, () => i2c.completeStart());
  };
  i2c.onConnect = (address, mode) =>
    afterBits(FRAME_BITS, () => {
      const present = devices.begin(address, mode === I2CMode.Write);
      i2c.completeConnect(present);
      // A refusal empties the FIFO. rp2040js does not say so, and the SDK waits to hear it.
      if (!present) i2c.setInterrupts(INTERRUPT_TX_EMPTY);
    });
  i2c.onWriteByte = (byte) => afterBits(FRAME_BITS, () => i2c.completeWrite(devices.receive(byte)));
  i2c.onReadByte = () => afterBits(FRAME_BITS, () => i2c.completeRead(IDLE_BYTE));
  i2c.onStop = () =>
    afterBits(1, () => {
      devices.end();
      i2c.completeStop();
    });
}

/** The controller cannot send an address alone, so CircuitPython probes by toggling the pins. */
function servePins(pins, sda, scl, devices) {
  let bits = null; // counted since the last frame; null outside a transaction
  let byte = 0;
  let addressed = false;

  pins.drive(sda, HIGH);
  pins.drive(scl, HIGH);
  pins.watch(sda, (level) => {
    if (pins.levels[scl] === LOW) return;
    devices.end();
    bits = level === LOW ? 0 : null; // a start or a stop
    addressed = false;
  });
  pins.watch(scl, (level) => {
    if (bits === null) return;
    if (level === HIGH) {
      byte = ((byte << 1) | pins.levels[sda]) & 0xff;
      bits++;
    } else if (bits === DATA_BITS) {
      const taken = addressed ? devices.receive(byte) : devices.begin(byte >> 1, !(byte & 1));
      addressed = true;
      if (taken) pins.drive(sda, LOW);
    } else if (bits === FRAME_BITS) {
      pins.drive(sda, HIGH);
      bits = 0;
    }
  });
}

/** rp2040js resets nothing. Without this, a controller that was released would stay in use. */
export function resetI2c(mcu, resets) {
  const write = resets.writeUint32.bind(resets);
  resets.writeUint32 = (offset, value) => {
    write(offset, value);
    mcu.i2c.forEach((i2c, index) => {
      if (resets.reset & (RESET_I2C0 << index)) i2c.enable = 0;
    });
  };
}

export function attachI2c(mcu, pins, log, addresses, [sda, scl]) {
  const devices = new Devices(log, addresses);
  for (const i2c of mcu.i2c) serveController(mcu.clock, i2c, devices);
  // The pull-up resistors are on the device. Without them busio.I2C raises, as on a board.
  if (addresses.length > 0) servePins(pins, sda, scl, devices);
}
