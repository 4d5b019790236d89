// The flash chip: its first contents, and writes. rp2040js has no flash chip behind its SSI, so the
// boot ROM's erase and program routines are replaced by breakpoints and carried out here.

import { ERASED, FLASH_ADDRESS, ROM_BYTES } from './memory.js';
import { MS_NANOS } from './time.js';

const SECTOR_BYTES = 4096;
const PAGE_BYTES = 256;
const SECTOR_ERASE_NANOS = 45 * MS_NANOS;
const PAGE_PROGRAM_NANOS = 0.4 * MS_NANOS;

// Where CircuitPython keeps things on a Raspberry Pi Pico.
const DRIVE_OFFSET = 0x100000;
const NVM_OFFSET = DRIVE_OFFSET - SECTOR_BYTES;

const UF2_BLOCK_BYTES = 512;
const UF2_ADDRESS_FIELD = 12;
const UF2_LENGTH_FIELD = 16;
const UF2_DATA_FIELD = 32;

const ROM_TABLE_POINTER = 0x14; // to pairs of halfwords: a two-letter name and an address
const BKPT = 0xbe00;
const ERASE_BREAKPOINT = 0x71;
const PROGRAM_BREAKPOINT = 0x72;
const BREAKPOINT_OF_ROUTINE = { RE: ERASE_BREAKPOINT, RP: PROGRAM_BREAKPOINT };

const QSPI_CHIP_SELECT = 1;

export class Flash {
  /** `stall(nanos)` holds the processor for as long as a write takes. */
  constructor(mcu, log, stall, { firmware, drive, nvm }) {
    this.mcu = mcu;
    this.log = log;
    this.stall = stall;

    this.loadUf2(firmware);
    mcu.flash.set(drive, DRIVE_OFFSET);
    mcu.flash.set(nvm, NVM_OFFSET);
    this.plantBreakpoints();
    mcu.onBreak = (code) => this.onBreak(code);

    // The BOOTSEL button is on the chip select. CircuitPython 10 waits at boot while it reads low.
    Object.defineProperty(mcu.qspi[QSPI_CHIP_SELECT], 'inputValue', { value: true });
  }

  get nvm() {
    return Buffer.from(this.mcu.flash.subarray(NVM_OFFSET, DRIVE_OFFSET));
  }

  loadUf2(image) {
    for (let start = 0; start < image.length; start += UF2_BLOCK_BYTES) {
      const block = image.subarray(start, start + UF2_BLOCK_BYTES);
      const data = block.subarray(UF2_DATA_FIELD).subarray(0, block.readUInt32LE(UF2_LENGTH_FIELD));
      this.mcu.flash.set(data, block.readUInt32LE(UF2_ADDRESS_FIELD) - FLASH_ADDRESS);
    }
  }

  plantBreakpoints() {
    const rom = Buffer.from(this.mcu.bootrom.buffer, 0, ROM_BYTES);
    for (let entry = rom.readUInt16LE(ROM_TABLE_POINTER); rom[entry] !== 0; entry += 4) {
      const breakpoint = BREAKPOINT_OF_ROUTINE[rom.toString('ascii', entry, entry + 2)];
      if (breakpoint) rom.writeUInt16LE(BKPT | breakpoint, rom.readUInt16LE(entry + 2) & ~1);
    }
  }

  onBreak(code) {
    const { core } = this.mcu;
    const [r0, r1, r2] = core.registers;
    if (code === ERASE_BREAKPOINT) this.erase(r0, r1);
    else if (code === PROGRAM_BREAKPOINT) this.program(r0, r1, r2);
    else throw new Error(`the firmware hit breakpoint ${code} at 0x${core.PC.toString(16)}`);
    core.PC = core.LR & ~1;
  }

  erase(offset, length) {
    this.mcu.flash.fill(ERASED, offset, offset + length);
    this.log.add('flash', 'erase', offset, length);
    this.stall((length / SECTOR_BYTES) * SECTOR_ERASE_NANOS);
  }

  program(offset, source, length) {
    // Programming can only clear bits.
    for (let i = 0; i < length; i++) this.mcu.flash[offset + i] &= this.mcu.readUint8(source + i);
    this.log.add('flash', 'program', offset, length);
    this.stall((length / PAGE_BYTES) * PAGE_PROGRAM_NANOS);
  }
}
