// The save, in the browser's storage. Without any, it lasts as long as the page.

const KEY = "kmk-mines save";
const DAMAGED_KEY = `${KEY}, damaged`;

export class StoredSave {
  #latest = null;
  #isUnstored = false;
  #complain;

  constructor(complain) {
    this.#complain = complain;
  }

  read() {
    if (!this.#isUnstored) this.#try(() => (this.#latest = localStorage.getItem(KEY)));
    return this.#latest;
  }

  write(text) {
    this.#latest = text;
    this.#try(() => localStorage.setItem(KEY, text));
  }

  setAside(damaged) {
    if (damaged !== this.#latest) return; // Each board chosen while the page loaded reports it.
    this.#latest = null;
    this.#try(() => {
      localStorage.setItem(DAMAGED_KEY, damaged);
      localStorage.removeItem(KEY);
      this.#complain(`The save in this browser was damaged, so this is a new one. The old one is kept as "${DAMAGED_KEY}".`);
    });
  }

  #try(useStorage) {
    try {
      useStorage();
      this.#isUnstored = false;
    } catch (error) {
      this.#isUnstored = true;
      this.#complain(`This browser's storage is blocked or full (${error.name}), so the save lasts only as long as this page.`);
    }
  }
}
