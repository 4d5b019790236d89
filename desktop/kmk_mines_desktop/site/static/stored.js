// The save and the results, in the browser's storage. Without any, they last as long as the page.

import { add } from "./keyboard.js";
import { byId } from "./page.js";
import { on, tell } from "./program.js";

const complaints = new Set();

export function complain(text) {
  if (!complaints.has(text)) add(byId("complaints"), "p", "", text);
  complaints.add(text);
}

// `name` is also that of the messages to and from the worker.
export class Stored {
  #latest = null;
  #isUnstored = false;
  #name;
  #key;

  constructor(name) {
    this.#name = name;
    this.#key = `kmk-mines ${name}`;
    on(name, (text) => this.#write(text));
    on(`damaged ${name}`, (text) => this.#setAside(text));
    // A tab that was frozen hears of no change, so it looks again when it returns.
    addEventListener("storage", () => this.#passOnAChange());
    document.addEventListener("visibilitychange", () => this.#passOnAChange());
  }

  read() {
    if (!this.#isUnstored) this.#try(() => (this.#latest = localStorage.getItem(this.#key)));
    return this.#latest;
  }

  #passOnAChange() {
    const known = this.#latest;
    if (this.read() !== known) tell({ [this.#name]: this.#latest });
  }

  #write(text) {
    this.#latest = text;
    this.#try(() => localStorage.setItem(this.#key, text));
  }

  #setAside(damaged) {
    if (damaged !== this.#latest) return; // Each board chosen while the page loaded reports it.
    this.#latest = null;
    this.#try(() => {
      let aside = `${this.#key}, damaged`;
      while (localStorage.getItem(aside) !== null) aside += " again";
      localStorage.setItem(aside, damaged);
      localStorage.removeItem(this.#key);
      complain(`What this browser kept as "${this.#key}" was damaged, so it begins anew. The old one is kept as "${aside}".`);
    });
  }

  #try(useStorage) {
    try {
      useStorage();
      this.#isUnstored = false;
    } catch (error) {
      this.#isUnstored = true;
      complain(`This browser's storage is blocked or full (${error.name}), so nothing is kept once this page closes.`);
    }
  }
}
