// The presses that are under way. Each has a source, such as a finger or one of the visitor's keys,
// and is timed here by its events: the messages may be late, but the times are not.

export class Presses {
  #bySource = new Map();
  #send;

  constructor(send) {
    this.#send = send;
    addEventListener("blur", () => this.dropAll());
    document.addEventListener("visibilitychange", () => this.dropAll());
  }

  has(source) {
    return this.#bySource.has(source);
  }

  // With a delay, the keyboard hears nothing of a press that is cancelled that soon.
  // A press that means to start a game takes the other marked key with it, if there are two.
  // `ifShort` is another slot, which it presses if it ends or another key comes within the delay.
  begin(source, slot, event, { delayMs = 0, start = false, ifShort = -1 } = {}) {
    if (this.#bySource.has(source) || this.#isHeld(slot)) return;
    const press = { slot, start, ifShort, began: event.timeStamp, isSent: false };
    this.#bySource.set(source, press);
    if (delayMs) press.timer = setTimeout(() => this.#sendDown(press), delayMs);
    else this.#sendAllDown();
  }

  end(source, event) {
    if (!this.#bySource.has(source)) return;
    this.#sendAllDown();
    const press = this.#take(source);
    this.#send({ slot: press.slot, down: false, ms: Math.round(event.timeStamp - press.began) });
  }

  // The press is taken back, with any flag that it has set.
  cancel(source) {
    this.#endAs("cancel", source);
  }

  // Their ends will not be seen. They open nothing, and a flag stays.
  dropAll() {
    for (const source of [...this.#bySource.keys()]) this.#endAs("drop", source);
  }

  tap(slot) {
    this.#send({ slot, down: true });
    this.#send({ slot, down: false, ms: 0 });
  }

  hold(slot) {
    this.#send({ slot, gesture: "hold" });
  }

  #isHeld(slot) {
    return [...this.#bySource.values()].some((press) => press.slot === slot);
  }

  #endAs(gesture, source) {
    const press = this.#take(source);
    if (press?.isSent) this.#send({ slot: press.slot, gesture });
  }

  // Those that were delayed go first, or Shift would come after its letter.
  #sendAllDown() {
    for (const press of this.#bySource.values()) {
      if (!press.isSent && press.ifShort >= 0) Object.assign(press, { slot: press.ifShort, start: false });
      this.#sendDown(press);
    }
  }

  #sendDown(press) {
    if (press.isSent) return;
    press.isSent = true;
    this.#send({ slot: press.slot, down: true, start: press.start });
  }

  #take(source) {
    const press = this.#bySource.get(source);
    this.#bySource.delete(source);
    clearTimeout(press?.timer);
    return press;
  }
}
