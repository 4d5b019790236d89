// The level on each pin. In rp2040js an input reads whatever it was last given: outputs do not read
// back, pull resistors do nothing, and no pin affects another.

import { GPIOPinState } from 'rp2040js';

export const LOW = 0;
export const HIGH = 1;

export class Pins {
  /** `diodes` is "ROW2COL", "COL2ROW", or null for whichever way the firmware scans. */
  constructor(mcu, diodes) {
    this.gpio = mcu.gpio;
    this.diodes = diodes;
    this.levels = mcu.gpio.map(() => LOW);
    this.outside = mcu.gpio.map(() => null);
    this.listeners = mcu.gpio.map(() => []);
    // For each pin, the pins that a closed switch joins it to, and whether it is the row.
    this.contacts = mcu.gpio.map(() => new Map());

    mcu.gpio.forEach((gpio, pin) =>
      gpio.addListener(() => {
        this.settle(pin);
        for (const other of this.contacts[pin].keys()) this.settle(other);
      }),
    );
  }

  /** Calls `listener(level)` at each edge. */
  watch(pin, listener) {
    this.listeners[pin].push(listener);
  }

  /** Holds a pin from outside, or lets go with null. The chip's own output is stronger. */
  drive(pin, level) {
    this.outside[pin] = level;
    this.settle(pin);
  }

  setSwitch(row, column, closed) {
    if (closed) {
      this.contacts[row].set(column, true);
      this.contacts[column].set(row, false);
    } else {
      this.contacts[row].delete(column);
      this.contacts[column].delete(row);
    }
    this.settle(row);
    this.settle(column);
  }

  /** The level that the chip drives a pin to, or null for an input. */
  output(pin) {
    const gpio = this.gpio[pin];
    if (!gpio.outputEnable) return null;
    return gpio.outputValue ? HIGH : LOW;
  }

  settle(pin) {
    const level = this.output(pin) ?? this.outside[pin] ?? this.inputLevel(pin);
    if (level === this.levels[pin]) return;
    this.levels[pin] = level;
    this.gpio[pin].setInputValue(level === HIGH);
    for (const listener of this.listeners[pin]) listener(level);
  }

  /** Only an output one switch away can beat the pull resistor, so keys never ghost. */
  inputLevel(pin) {
    const resting = this.gpio[pin].value === GPIOPinState.InputPullUp ? HIGH : LOW;
    for (const [other, isRow] of this.contacts[pin]) {
      const level = this.output(other);
      if (level !== null && level !== resting && this.conducts(isRow, level)) return level;
    }
    return resting;
  }

  /** A diode can pull its anode low and its cathode high. */
  conducts(isRow, level) {
    if (this.diodes === null) return true;
    const isAnode = isRow === (this.diodes === 'ROW2COL');
    return level === (isAnode ? LOW : HIGH);
  }
}
