// The cost of running from flash. rp2040js reads flash as fast as RAM, but CircuitPython is far
// larger than the RP2040's cache and spends much of its time waiting for it.
//
// The cache is 16 KB: two ways, 8-byte lines, and the least recently used line is replaced.

import { FLASH_ADDRESS, FLASH_BYTES } from './memory.js';

const MISS_CYCLES = 112; // an estimate for one line over quad SPI; not measured on a board
const LINE_SHIFT = 3;
const SETS = 1024;
const EMPTY = -1;

export class FlashCache {
  constructor(mcu) {
    this.newer = new Int32Array(SETS).fill(EMPTY);
    this.older = new Int32Array(SETS).fill(EMPTY);
    /** What the misses of the current instruction cost. Whoever runs it collects this. */
    this.stallCycles = 0;

    for (const name of ['readUint8', 'readUint16', 'readUint32']) {
      const read = mcu[name].bind(mcu);
      mcu[name] = (address) => {
        const offset = (address - FLASH_ADDRESS) >>> 0;
        if (offset < FLASH_BYTES) this.touch(offset);
        return read(address);
      };
    }
  }

  /** Notes a read at `offset` into the flash. */
  touch(offset) {
    const line = offset >> LINE_SHIFT;
    const set = line & (SETS - 1);
    const newer = this.newer[set];
    if (newer === line) return;
    if (this.older[set] !== line) this.stallCycles += MISS_CYCLES;
    this.older[set] = newer;
    this.newer[set] = line;
  }
}
