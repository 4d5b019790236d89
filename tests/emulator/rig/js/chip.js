// One RP2040 with everything that the rig adds to rp2040js.

import { RP2040 } from 'rp2040js';

import { Flash } from './flash.js';
import { attachI2c, resetI2c } from './i2c.js';
import { Log } from './log.js';
import { FLASH_ADDRESS, joinMemories } from './memory.js';
import { HIGH, LOW, Pins } from './pins.js';
import { clockPio } from './pio.js';
import { Processor } from './processor.js';
import { timeSpi } from './spi.js';
import { hurryStartup } from './startup.js';
import { Transmitter } from './uart.js';
import { Host } from './usb.js';

const VBUS_SENSE_PIN = 24;

// rp2040js warns about every register that it lacks, thousands of times in a normal boot.
const SILENT = { debug() {}, info() {}, warn() {}, error() {} };

function peripheral(mcu, name) {
  return Object.values(mcu.peripherals).find((candidate) => candidate.name === name);
}

export class Chip {
  constructor({ rom, firmware, fastCore }, spec) {
    const mcu = new RP2040();
    this.mcu = mcu;
    this.clock = mcu.clock;
    this.log = new Log(mcu.clock);
    mcu.logger = SILENT;

    const memory = joinMemories(mcu);
    mcu.loadBootrom(rom);
    mcu.core.PC = FLASH_ADDRESS; // the ROM would look for a flash chip, so start at its second stage
    this.processor = new Processor(mcu, memory, fastCore);
    const stall = (nanos) => this.processor.stall(nanos);
    hurryStartup(mcu, peripheral(mcu, 'TIMER_BASE'), stall);
    this.flash = new Flash(mcu, this.log, stall, {
      firmware,
      drive: Buffer.from(spec.drive, 'hex'),
      nvm: Buffer.from(spec.nvm, 'hex'),
    });

    this.pins = new Pins(mcu, spec.diodes);
    for (const pin of spec.watchPins) {
      this.pins.watch(pin, (level) => this.log.add('pin', pin, level));
    }
    this.pins.drive(VBUS_SENSE_PIN, spec.usb ? HIGH : LOW);

    clockPio(mcu);
    timeSpi(mcu, this.log);
    attachI2c(mcu, this.pins, this.log, spec.i2cAddresses, spec.i2cPins);
    resetI2c(mcu, peripheral(mcu, 'RESETS_BASE'));
    this.transmitters = mcu.uart.map((uart) => new Transmitter(mcu.clock, uart));
    this.host = spec.usb ? new Host(mcu, this.log) : null;

    // rp2040js cannot restart a chip, and the firmware would spin silently while it waits.
    peripheral(mcu, 'WATCHDOG_BASE').onWatchdogTrigger = () => {
      throw new Error('the firmware reset the chip');
    };
  }
}
