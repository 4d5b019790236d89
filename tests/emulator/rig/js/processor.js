// Runs the processor against the clock. The loop that comes with rp2040js is paced by the host's
// timers, and cannot stop at a given emulated time.

import { FastCore } from './fast_core.js';
import { FlashCache } from './flash_cache.js';
import { CYCLE_NANOS } from './time.js';

export class Processor {
  constructor(mcu, memory, useFastCore) {
    this.core = mcu.core;
    this.clock = mcu.clock;
    this.cache = new FlashCache(mcu);
    this.fastCore = useFastCore ? new FastCore(mcu.core, memory, this.cache) : null;
    /** When the last instruction ends. That can be long after a deadline, as in a flash erase. */
    this.busyUntil = 0;
  }

  /** Makes the current instruction last longer. */
  stall(nanos) {
    this.cache.stallCycles += Math.ceil(nanos / CYCLE_NANOS) | 0;
  }

  /** Leaves the clock exactly at `deadline`. How a run is cut into calls changes nothing. */
  runTo(deadline) {
    const { clock } = this;
    while (this.busyUntil < deadline) {
      clock.tick(this.busyUntil - clock.nanos);
      const nextEvent = Math.min(deadline, clock.nextAlarm?.nanos ?? deadline);
      const quietCycles = Math.max(1, Math.ceil((nextEvent - clock.nanos) / CYCLE_NANOS));
      this.busyUntil += this.advance(quietCycles | 0) * CYCLE_NANOS;
    }
    clock.tick(deadline - clock.nanos);
  }

  /** Does some work, given that no alarm is due for `quietCycles`. Returns the cycles taken. */
  advance(quietCycles) {
    const { core, cache, fastCore } = this;
    if (core.waiting) {
      // rp2040js sleeps for ever if an interrupt was already pending at WFI.
      if (!(core.pendingInterrupts & core.enabledInterrupts)) return quietCycles;
      core.waiting = false;
    }
    if (fastCore !== null && !core.interruptsUpdated) {
      const cycles = fastCore.run(quietCycles);
      if (cycles > 0) return cycles;
    }
    const cycles = core.executeInstruction() + cache.stallCycles;
    cache.stallCycles = 0;
    return cycles;
  }
}
