// Emulated time is in nanoseconds. The system clock is fixed at 125 MHz.

export const CYCLE_NANOS = 8;
export const MS_NANOS = 1e6;
export const SECOND_NANOS = 1e9;

/** Calls `action` once, `nanos` from now. */
export function after(clock, nanos, action) {
  clock.createAlarm(action).schedule(nanos);
}
