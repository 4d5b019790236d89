// PIO in emulated time. rp2040js runs its state machines flat out on a host timer, and ignores
// clock dividers, delays and joined FIFOs. Here each machine steps on an alarm, and costs nothing
// while it is stalled.

import { FIFO } from 'rp2040js';

import { CYCLE_NANOS } from './time.js';

const CTRL = 0x000;
const FDEBUG_TXSTALL = 1 << 24;
const FDEBUG_RXSTALL = 1 << 0;
const SHIFTCTRL_JOIN_SHIFT = 30;
const JOIN_TX = 1;
const JOIN_RX = 2;
const FIFO_WORDS = 4;
const LARGEST_DIVIDER = 65536; // written as 0

/** Makes `object[name]` call `extra` when it has done its own work. */
function follow(object, name, extra) {
  const original = object[name].bind(object);
  object[name] = (...args) => {
    original(...args);
    extra(...args);
  };
}

class MachineClock {
  constructor(clock, pio, machine) {
    this.pio = pio;
    this.machine = machine;
    this.alarm = clock.createAlarm(() => this.step());
    this.armed = false;

    const checkWait = machine.checkWait.bind(machine);
    machine.checkWait = () => {
      if (!machine.waiting) return;
      checkWait();
      if (machine.waiting) return;
      // The stalled instruction has just completed, and its delay starts now.
      pio.checkChangedPins();
      this.stepIn(1 + Math.max(0, machine.waitDelay));
    };
  }

  stepIn(cycles) {
    const { machine } = this;
    if (this.armed || !machine.enabled || machine.waiting) return;
    this.armed = true;
    const divider = (machine.clockDivInt || LARGEST_DIVIDER) + machine.clockDivFrac / 256;
    this.alarm.schedule(cycles * divider * CYCLE_NANOS);
  }

  step() {
    const { machine } = this;
    this.armed = false;
    if (!machine.enabled) return;
    const before = machine.cycles;
    machine.step();
    this.pio.checkChangedPins();
    this.stepIn(Math.max(1, machine.cycles - before));
  }
}

function allowJoinedFifos(machine) {
  let join = 0;
  follow(machine, 'writeUint32', () => {
    if (machine.shiftCtrl >>> SHIFTCTRL_JOIN_SHIFT === join) return;
    // Any change empties both FIFOs, which is also how the SDK clears them.
    join = machine.shiftCtrl >>> SHIFTCTRL_JOIN_SHIFT;
    machine.txFIFO = new FIFO(join === JOIN_TX ? 2 * FIFO_WORDS : FIFO_WORDS);
    machine.rxFIFO = new FIFO(join === JOIN_RX ? 2 * FIFO_WORDS : FIFO_WORDS);
    machine.updateDMATx();
    machine.updateDMARx();
  });
}

export function clockPio(mcu) {
  for (const pio of mcu.pio) {
    pio.run = () => {};
    const clocks = pio.machines.map((machine) => new MachineClock(mcu.clock, pio, machine));
    follow(pio, 'writeUint32', (offset) => {
      pio.checkChangedPins(); // the processor can make a machine execute an instruction
      if (offset === CTRL) clocks.forEach((clock) => clock.stepIn(1));
    });
    for (const machine of pio.machines) {
      allowJoinedFifos(machine);
      // Otherwise a machine's next user finds it stalled, and takes a write to be over at once.
      follow(machine, 'restart', () => {
        pio.txStall &= ~(FDEBUG_TXSTALL << machine.index);
        pio.rxStall &= ~(FDEBUG_RXSTALL << machine.index);
      });
    }
  }
}
