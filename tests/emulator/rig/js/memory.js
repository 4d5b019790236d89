// ROM, RAM and flash in one buffer. rp2040js keeps them apart; together, the fast core reaches any
// of them with one offset.

export const FLASH_ADDRESS = 0x10000000;
export const FLASH_BYTES = 16 * 1024 * 1024;
export const RAM_ADDRESS = 0x20000000;
export const RAM_BYTES = 264 * 1024;
export const ROM_BYTES = 16 * 1024;

// The ROM comes first, so its addresses are its offsets.
export const RAM_OFFSET = ROM_BYTES;
export const FLASH_OFFSET = RAM_OFFSET + RAM_BYTES;

export const ERASED = 0xff;

/** Gives `mcu` new memories that share one buffer, and returns the buffer. */
export function joinMemories(mcu) {
  const buffer = new ArrayBuffer(FLASH_OFFSET + FLASH_BYTES);
  mcu.bootrom = new Uint32Array(buffer, 0, ROM_BYTES / 4);
  mcu.sram = new Uint8Array(buffer, RAM_OFFSET, RAM_BYTES);
  mcu.sramView = new DataView(buffer, RAM_OFFSET, RAM_BYTES);
  mcu.flash = new Uint8Array(buffer, FLASH_OFFSET, FLASH_BYTES).fill(ERASED);
  mcu.flash16 = new Uint16Array(buffer, FLASH_OFFSET, FLASH_BYTES / 2);
  mcu.flashView = new DataView(buffer, FLASH_OFFSET, FLASH_BYTES);
  return buffer;
}
