// The visitor's own keyboard. Which of its keys presses which of ours depends on the screen.

import { ARROWS, moveCursor, showCursor } from "./cursor.js";
import { add } from "./keyboard.js";
import { keys } from "./page.js";

const SHORT_NAMES = {
  Escape: "Esc", Backspace: "Bksp", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]",
  Backslash: "\\", Semicolon: ";", Quote: "'", Backquote: "`", Comma: ",", Period: ".", Slash: "/",
  ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", ShiftLeft: "L Shift",
  ShiftRight: "R Shift", PageUp: "PgUp", PageDown: "PgDn", Delete: "Del", Insert: "Ins",
};
const PRESSING = ["Enter", "NumpadEnter", "Space"];
const SHIFT_DELAY_MS = 400; // It may be the start of a shortcut, which must not wake the keyboard.
const SPACE_DELAY_MS = 200; // Held for longer, it is the marked key. A tap is a space.

export class OwnKeys {
  #board = null;
  #mode = "typing";
  #codes = []; // By slot.
  #presses;

  constructor(presses) {
    this.#presses = presses;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => presses.end(event.code, event));
  }

  setBoard(board) {
    this.#board = board;
    for (const key of keys) add(key, "span", "yours").ariaHidden = true;
    this.setMode(this.#mode);
  }

  // "idle", "typing" or "playing".
  setMode(mode) {
    this.#mode = mode;
    if (!this.#board) return;
    const [start] = this.#board.start;
    this.#codes = this.#board.keys.map((key) => (mode === "playing" ? key.gameCode : key.typingCode));
    if (mode === "idle" && start !== undefined) {
      this.#codes = this.#codes.map((code) => (code === "Space" ? null : code));
      this.#codes[start] = "Space";
    }
    keys.forEach((key, slot) => {
      const code = this.#codes[slot] ?? "";
      key.dataset.code = code;
      // In a game a bare digit would be taken for a count of mines.
      const name = code.replace(/^Key/, "").replace(/^Digit/, mode === "playing" ? "key " : "");
      key.querySelector(".yours").textContent = SHORT_NAMES[code] ?? name;
    });
  }

  #keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.code === "Tab") {
      this.#presses.dropAll(); // A shortcut, whose keys may never be seen to come up.
    } else if (this.#presses.has(event.code)) {
      event.preventDefault(); // It repeats.
    } else if (this.#board && !isForThePage(event) && this.#take(event)) {
      event.preventDefault();
    }
  }

  // Returns whether the key is ours.
  #take(event) {
    if (this.#mode === "playing" && event.code in ARROWS) {
      moveCursor(event.code);
      return true;
    }
    const isPressing = this.#mode === "playing" && PRESSING.includes(event.code);
    const slot = this.#codes.indexOf(event.code);
    if (!event.repeat && isPressing) this.#pressAtTheCursor(event);
    if (!event.repeat && slot >= 0) this.#pressNamesake(slot, event);
    return isPressing || slot >= 0;
  }

  #pressAtTheCursor(event) {
    const slot = keys.indexOf(document.activeElement);
    if (slot < 0) showCursor();
    else if (event.shiftKey) this.#presses.hold(slot);
    else this.#presses.begin(event.code, slot, event);
  }

  #pressNamesake(slot, event) {
    const isShift = event.key === "Shift";
    const start = this.#mode === "idle" && event.code === "Space" && this.#board.start.includes(slot);
    const space = start ? this.#board.keys.findIndex((key) => key.typingCode === "Space") : -1;
    const delayMs = isShift ? SHIFT_DELAY_MS : space >= 0 ? SPACE_DELAY_MS : 0;
    this.#presses.begin(event.code, slot, event, { delayMs, start, ifShort: space });
    // The keyboard will wake, and a fast typist's Space comes before that news does.
    if (this.#mode === "idle" && !isShift) this.setMode("typing");
  }
}

function isForThePage({ target, code }) {
  return target.closest?.("select") || (PRESSING.includes(code) && target.closest?.("button, a, summary"));
}
