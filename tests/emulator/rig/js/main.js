// The process that Python drives. Each line on standard input is a JSON request, {command, ...}, and
// gets one line back: {nanos, events: [a list for each chip], result?, error?}.

import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

import { Chip } from './chip.js';
import { TURN_NANOS, connect } from './link.js';
import { hex } from './log.js';

let chips = [];
let nanos = 0;

function takeTurns(deadline) {
  chips.forEach((chip, index) => {
    try {
      chip.processor.runTo(deadline);
    } catch (error) {
      throw new Error(`chip ${index}: ${error.message}`, { cause: error });
    }
  });
  nanos = deadline;
}

const commands = {
  start({ rom, firmware, fastCore, specs, link, riseNanos }) {
    const shared = { rom, firmware: readFileSync(firmware), fastCore };
    chips = specs.map((spec) => new Chip(shared, spec));
    if (link !== null) connect(link, chips, riseNanos);
  },
  /** Stops early when the chip numbered `listenTo` prints something. */
  run({ until, listenTo }) {
    while (nanos < until && !chips[listenTo]?.log.hasConsoleText) {
      takeTurns(Math.min(until, nanos + TURN_NANOS));
    }
  },
  switch: ({ chip, row, column, closed }) => chips[chip].pins.setSwitch(row, column, closed),
  drive: ({ chip, pin, level }) => chips[chip].pins.drive(pin, level),
  type: ({ chip, data }) => chips[chip].host.type(Buffer.from(data, 'hex')),
  terminal: ({ chip, open, answers }) => chips[chip].host.setTerminal(open, answers),
  nvm: ({ chip }) => hex(chips[chip].flash.nvm),
};

function answer(request) {
  try {
    return { result: commands[request.command](request) };
  } catch (error) {
    return { error: error.message };
  }
}

createInterface({ input: process.stdin }).on('line', (line) => {
  const reply = { ...answer(JSON.parse(line)), nanos, events: chips.map(({ log }) => log.take()) };
  process.stdout.write(`${JSON.stringify(reply)}\n`);
});
