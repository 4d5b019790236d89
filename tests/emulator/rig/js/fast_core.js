// A shortcut through the instructions that touch only registers and plain memory.
//
// rp2040js decodes each instruction with a chain of about 80 comparisons, then ticks the clock. This
// core decodes with a switch and runs until it meets something else: a peripheral, a change of
// interrupt state, a rare instruction. It leaves that instruction undone, for rp2040js.
//
// Invariant: results and cycle counts are exactly those of rp2040js, which is the plain version.
// test_rig.py runs both and compares the time of every event.

import {
  FLASH_ADDRESS,
  FLASH_BYTES,
  FLASH_OFFSET,
  RAM_ADDRESS,
  RAM_BYTES,
  RAM_OFFSET,
  ROM_BYTES,
} from './memory.js';

const SP = 13;
const LR = 14;
const PC = 15;

const DECLINED = 0; // instead of a cycle count: nothing was changed
const NOT_MEMORY = -1; // instead of an offset

// Sizes of an access, as the mask of the address bits that must be zero.
const BYTE = 0;
const HALF = 1;
const WORD = 3;

// The hardware divider is a peripheral, but needs no clock, and each look-up in a dict uses it.
const SIO_ADDRESS = 0xd0000000 | 0;
const DIVIDER_ADDRESS = SIO_ADDRESS + 0x60;
const DIVIDER_ADDRESS_MASK = ~0x1c;

const SIO_CYCLES = 1;
const ACCESS_CYCLES = 2;
const BRANCH_CYCLES = 2;
const CALL_CYCLES = 3;

function countBits(mask) {
  let count = 0;
  for (; mask !== 0; mask &= mask - 1) count++;
  return count;
}

function lowestBit(mask) {
  return 31 - Math.clz32(mask & -mask);
}

export class FastCore {
  constructor(core, memory, cache) {
    this.core = core;
    this.sio = core.rp2040.sio;
    this.cache = cache;
    this.r = new Int32Array(core.registers.buffer); // signed values stay small integers in V8
    this.bytes = new Uint8Array(memory);
    this.halves = new Uint16Array(memory);
    this.words = new Int32Array(memory);
    this.pc = 0;
    // The flags, in the form that is cheapest to set.
    this.n = 0; // N is set when this is negative
    this.z = 0; // Z is set when this is zero
    this.c = 0; // C is this: 0 or 1
    this.v = 0; // V is set when this is negative
  }

  /** Runs until `budget` cycles are spent or an instruction is declined. Returns the cycles. */
  run(budget) {
    const { core, cache, r, halves } = this;
    this.pc = r[PC] & ~1;
    this.n = core.N ? -1 : 0;
    this.z = core.Z ? 0 : 1;
    this.c = core.C ? 1 : 0;
    this.v = core.V ? -1 : 0;

    let spent = 0;
    while (spent < budget) {
      const { pc } = this;
      const offset = this.readable(pc);
      if (offset === NOT_MEMORY) break;
      this.pc = (pc + 2) | 0;
      const cycles = this.execute(halves[offset >> 1], (pc + 4) | 0);
      if (cycles === DECLINED) {
        this.pc = pc;
        break;
      }
      spent = (spent + cycles + cache.stallCycles) | 0;
      cache.stallCycles = 0;
    }

    r[PC] = this.pc;
    core.N = this.n < 0;
    core.Z = this.z === 0;
    core.C = this.c === 1;
    core.V = this.v < 0;
    return spent;
  }

  /** Decodes by the top five bits. `pc` is what the instruction sees: its own address plus 4. */
  execute(op, pc) {
    const { r } = this;
    const d = op & 7;
    const m = (op >> 3) & 7;
    const imm5 = (op >> 6) & 31;
    const t = (op >> 8) & 7;
    const imm8 = op & 255;
    // prettier-ignore
    switch (op >> 11) {
      case 0b00000: r[d] = this.shiftLeft(r[m], imm5); return 1;
      case 0b00001: r[d] = this.shiftRight(r[m], imm5 || 32); return 1;
      case 0b00010: r[d] = this.shiftRightSigned(r[m], imm5 || 32); return 1;
      case 0b00011: { // ADDS and SUBS, of a register or three bits
        const operand = op & 0x400 ? imm5 & 7 : r[imm5 & 7];
        r[d] = op & 0x200 ? this.add(r[m], ~operand, 1) : this.add(r[m], operand, 0);
        return 1;
      }
      case 0b00100: r[t] = this.test(imm8); return 1; // MOVS
      case 0b00101: this.add(r[t], ~imm8, 1); return 1; // CMP
      case 0b00110: r[t] = this.add(r[t], imm8, 0); return 1; // ADDS
      case 0b00111: r[t] = this.add(r[t], ~imm8, 1); return 1; // SUBS
      case 0b01000: return op & 0x400 ? this.highRegisters(op, pc) : this.arithmetic(op, d, r[m]);
      case 0b01001: return this.loadWord(t, ((pc & ~3) + (imm8 << 2)) | 0);
      case 0b01010:
      case 0b01011: return this.indexed(op, d, (r[m] + r[imm5 & 7]) | 0);
      case 0b01100: return this.storeWord(d, (r[m] + (imm5 << 2)) | 0);
      case 0b01101: return this.loadWord(d, (r[m] + (imm5 << 2)) | 0);
      case 0b01110: return this.storeNarrow(d, (r[m] + imm5) | 0, BYTE);
      case 0b01111: return this.loadNarrow(d, (r[m] + imm5) | 0, BYTE, 0);
      case 0b10000: return this.storeNarrow(d, (r[m] + (imm5 << 1)) | 0, HALF);
      case 0b10001: return this.loadNarrow(d, (r[m] + (imm5 << 1)) | 0, HALF, 0);
      case 0b10010: return this.storeWord(t, (r[SP] + (imm8 << 2)) | 0);
      case 0b10011: return this.loadWord(t, (r[SP] + (imm8 << 2)) | 0);
      case 0b10100: r[t] = (pc & ~3) + (imm8 << 2); return 1; // ADR
      case 0b10101: r[t] = r[SP] + (imm8 << 2); return 1; // ADD from SP
      case 0b10110:
      case 0b10111: return this.miscellaneous(op, d, r[m]);
      case 0b11000: return this.storeMultiple(t, imm8);
      case 0b11001: return this.loadMultiple(t, imm8);
      case 0b11010:
      case 0b11011: return this.branchIf((op >> 8) & 15, (pc + ((op << 24) >> 23)) | 0);
      case 0b11100: this.pc = (pc + ((op << 21) >> 20)) | 0; return BRANCH_CYCLES;
      case 0b11110: return this.call(op, pc);
      default: return DECLINED;
    }
  }

  // Arithmetic. Each of these sets the flags and returns the result.

  test(result) {
    this.n = this.z = result;
    return result;
  }

  /** Subtraction is `add(a, ~b, 1)`, as in the processor. */
  add(a, b, carry) {
    const sum = (a + b + carry) | 0;
    this.c = ((a & b) | ((a | b) & ~sum)) >>> 31;
    this.v = (a ^ sum) & (b ^ sum);
    this.n = this.z = sum;
    return sum;
  }

  shiftLeft(value, count) {
    if (count !== 0) this.c = count > 32 ? 0 : (value >> (32 - count)) & 1;
    return this.test(count < 32 ? value << count : 0);
  }

  shiftRight(value, count) {
    if (count !== 0) this.c = count > 32 ? 0 : (value >> (count - 1)) & 1;
    return this.test(count < 32 ? (value >>> count) | 0 : 0);
  }

  shiftRightSigned(value, count) {
    if (count !== 0) this.c = (value >> Math.min(count - 1, 31)) & 1;
    return this.test(value >> Math.min(count, 31));
  }

  // Groups of instructions. Each of these returns the cycles, or DECLINED.

  arithmetic(op, d, b) {
    const { r } = this;
    const a = r[d];
    // prettier-ignore
    switch ((op >> 6) & 15) {
      case 0b0000: r[d] = this.test(a & b); return 1;
      case 0b0001: r[d] = this.test(a ^ b); return 1;
      case 0b0010: r[d] = this.shiftLeft(a, b & 255); return 1;
      case 0b0011: r[d] = this.shiftRight(a, b & 255); return 1;
      case 0b0100: r[d] = this.shiftRightSigned(a, b & 255); return 1;
      case 0b0101: r[d] = this.add(a, b, this.c); return 1; // ADCS
      case 0b0110: r[d] = this.add(a, ~b, this.c); return 1; // SBCS
      case 0b1000: this.test(a & b); return 1; // TST
      case 0b1001: r[d] = this.add(0, ~b, 1); return 1; // NEGS
      case 0b1010: this.add(a, ~b, 1); return 1; // CMP
      case 0b1011: this.add(a, b, 0); return 1; // CMN
      case 0b1100: r[d] = this.test(a | b); return 1;
      case 0b1101: r[d] = this.test(Math.imul(a, b)); return 1;
      case 0b1110: r[d] = this.test(a & ~b); return 1;
      case 0b1111: r[d] = this.test(~b); return 1;
      default: return DECLINED;
    }
  }

  highRegisters(op, pc) {
    const { r } = this;
    const d = ((op >> 4) & 8) | (op & 7);
    const m = (op >> 3) & 15;
    if (m === PC) return DECLINED;
    switch ((op >> 8) & 3) {
      case 0b00: // ADD
        return this.move(d, ((d === PC ? pc : r[d]) + r[m]) | 0);
      case 0b01: // CMP
        if (d === PC) return DECLINED;
        this.add(r[d], ~r[m], 1);
        return 1;
      case 0b10: // MOV
        return this.move(d, r[m]);
      default: // BX and BLX. A negative target is a return from an interrupt.
        if (r[m] < 0 || (op & 7) !== 0) return DECLINED;
        if (op & 0x80) r[LR] = this.pc | 1;
        return this.move(PC, r[m]);
    }
  }

  move(d, value) {
    if (d === PC) {
      this.pc = value & ~1;
      return BRANCH_CYCLES;
    }
    this.r[d] = d === SP ? value & ~3 : value;
    return 1;
  }

  miscellaneous(op, d, value) {
    const { r } = this;
    // prettier-ignore
    switch ((op >> 8) & 15) {
      case 0b0000: r[SP] += op & 0x80 ? -((op & 127) << 2) : (op & 127) << 2; return 1;
      case 0b0010: { // SXTH, SXTB, UXTH and UXTB
        const spare = op & 0x40 ? 24 : 16;
        r[d] = op & 0x80 ? (value << spare) >>> spare : (value << spare) >> spare;
        return 1;
      }
      case 0b0100: return this.push(op & 255, 0);
      case 0b0101: return this.push(op & 255, 1);
      case 0b1100: return this.pop(op & 255, 0);
      case 0b1101: return this.pop(op & 255, 1);
      default: return DECLINED;
    }
  }

  branchIf(condition, target) {
    let holds;
    // prettier-ignore
    switch (condition >> 1) {
      case 0: holds = this.z === 0; break; // EQ
      case 1: holds = this.c === 1; break; // CS
      case 2: holds = this.n < 0; break; // MI
      case 3: holds = this.v < 0; break; // VS
      case 4: holds = this.c === 1 && this.z !== 0; break; // HI
      case 5: holds = (this.n ^ this.v) >= 0; break; // GE
      case 6: holds = (this.n ^ this.v) >= 0 && this.z !== 0; break; // GT
      default: return DECLINED;
    }
    if (condition & 1 ? holds : !holds) return 1; // an odd condition is the opposite one
    this.pc = target;
    return BRANCH_CYCLES;
  }

  /** BL, the only 32-bit instruction that is common. */
  call(first, pc) {
    const offset = this.readable(this.pc);
    if (offset === NOT_MEMORY) return DECLINED;
    const second = this.halves[offset >> 1];
    if (second >> 11 !== 0b11111 || (second & 0x2000) === 0) return DECLINED; // within 4 MB only
    this.r[LR] = pc | 1;
    this.pc = (pc + (((first << 21) >> 9) | ((second & 0x7ff) << 1))) | 0;
    return CALL_CYCLES;
  }

  // Memory.

  /** The offset of `length` bytes of RAM. */
  inRam(address, length) {
    const offset = (address - RAM_ADDRESS) | 0;
    return offset >= 0 && offset <= RAM_BYTES - length ? RAM_OFFSET + offset : NOT_MEMORY;
  }

  /** The offset of an address in any memory. A read from flash goes through the cache. */
  readable(address) {
    const inFlash = (address - FLASH_ADDRESS) | 0;
    if (inFlash >= 0 && inFlash < FLASH_BYTES) {
      this.cache.touch(inFlash);
      return FLASH_OFFSET + inFlash;
    }
    return address >= 0 && address < ROM_BYTES ? address : this.inRam(address, 1);
  }

  indexed(op, t, address) {
    // prettier-ignore
    switch ((op >> 9) & 7) {
      case 0: return this.storeWord(t, address);
      case 1: return this.storeNarrow(t, address, HALF);
      case 2: return this.storeNarrow(t, address, BYTE);
      case 3: return this.loadNarrow(t, address, BYTE, 24);
      case 4: return this.loadWord(t, address);
      case 5: return this.loadNarrow(t, address, HALF, 0);
      case 6: return this.loadNarrow(t, address, BYTE, 0);
      default: return this.loadNarrow(t, address, HALF, 16);
    }
  }

  loadWord(t, address) {
    const offset = address & WORD ? NOT_MEMORY : this.readable(address);
    if (offset === NOT_MEMORY) return this.loadDivider(t, address);
    this.r[t] = this.words[offset >> 2];
    return ACCESS_CYCLES;
  }

  /** The top `signBits` bits of the result are copies of the sign. */
  loadNarrow(t, address, size, signBits) {
    const offset = address & size ? NOT_MEMORY : this.readable(address);
    if (offset === NOT_MEMORY) return DECLINED;
    const value = size === BYTE ? this.bytes[offset] : this.halves[offset >> 1];
    this.r[t] = (value << signBits) >> signBits;
    return ACCESS_CYCLES;
  }

  storeWord(t, address) {
    const offset = address & WORD ? NOT_MEMORY : this.inRam(address, 4);
    if (offset === NOT_MEMORY) return this.storeDivider(t, address);
    this.words[offset >> 2] = this.r[t];
    return ACCESS_CYCLES;
  }

  storeNarrow(t, address, size) {
    const offset = address & size ? NOT_MEMORY : this.inRam(address, 1);
    if (offset === NOT_MEMORY) return DECLINED;
    if (size === BYTE) this.bytes[offset] = this.r[t];
    else this.halves[offset >> 1] = this.r[t];
    return ACCESS_CYCLES;
  }

  loadDivider(t, address) {
    if ((address & DIVIDER_ADDRESS_MASK) !== DIVIDER_ADDRESS) return DECLINED;
    this.r[t] = this.sio.readUint32(address - SIO_ADDRESS);
    return SIO_CYCLES;
  }

  storeDivider(t, address) {
    if ((address & DIVIDER_ADDRESS_MASK) !== DIVIDER_ADDRESS) return DECLINED;
    this.sio.writeUint32(address - SIO_ADDRESS, this.r[t] >>> 0);
    return SIO_CYCLES;
  }

  loadMultiple(base, list) {
    const count = countBits(list);
    const address = this.r[base];
    const offset = address & WORD ? NOT_MEMORY : this.inRam(address, 4 * count);
    if (offset === NOT_MEMORY) return DECLINED;
    this.r[base] = address + 4 * count; // a base that is in the list is then overwritten
    this.loadRegisters(list, offset >> 2);
    return 1 + count;
  }

  storeMultiple(base, list) {
    const count = countBits(list);
    const address = this.r[base];
    const offset = address & WORD ? NOT_MEMORY : this.inRam(address, 4 * count);
    if (offset === NOT_MEMORY || list & (1 << base)) return DECLINED;
    this.storeRegisters(list, offset >> 2);
    this.r[base] = address + 4 * count;
    return 1 + count;
  }

  /** `withLr` is 0 or 1. rp2040js charges no cycle for it. */
  push(list, withLr) {
    const count = countBits(list);
    const length = 4 * (count + withLr);
    const offset = this.inRam((this.r[SP] - length) | 0, length);
    if (offset === NOT_MEMORY) return DECLINED;
    this.storeRegisters(list | (withLr << LR), offset >> 2);
    this.r[SP] -= length;
    return 1 + count;
  }

  /** `withPc` is 0 or 1. */
  pop(list, withPc) {
    const count = countBits(list);
    const length = 4 * (count + withPc);
    const offset = this.inRam(this.r[SP], length);
    if (offset === NOT_MEMORY) return DECLINED;
    if (withPc) {
      const target = this.words[(offset >> 2) + count];
      if (target < 0) return DECLINED; // a return from an interrupt
      this.pc = target & ~1;
    }
    this.loadRegisters(list, offset >> 2);
    this.r[SP] += length;
    return 1 + count + withPc * BRANCH_CYCLES;
  }

  loadRegisters(list, word) {
    for (; list !== 0; list &= list - 1) this.r[lowestBit(list)] = this.words[word++];
  }

  storeRegisters(list, word) {
    for (; list !== 0; list &= list - 1) this.words[word++] = this.r[lowestBit(list)];
  }
}
