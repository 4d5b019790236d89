// The presses that are under way. Each has a source, such as a finger or one of the visitor's keys,
// and is timed here by its events: the messages may be late, but the times are not.

export class Presses {
  #bySource = new Map();
  #send;

  constructor(send) {
    this.#send = send;
    addEventListener("blur", () => this.cancelAll());
    document.addEventListener("visibilitychange", () => this.cancelAll());
  }

  slotOf(source) {
    return this.#bySource.get(source)?.slot;
  }

  // With a delay, the keyboard hears nothing of a press that is cancelled that soon.
  begin(source, slot, event, delayMs = 0) {
    if (this.#bySource.has(source) || this.#isHeld(slot)) return;
    const press = { slot, began: event.timeStamp, isSent: false };
    this.#bySource.set(source, press);
    if (delayMs) press.timer = setTimeout(() => this.#sendDown(press), delayMs);
    else this.#sendDown(press);
  }

  sendDelayed() {
    for (const press of this.#bySource.values()) this.#sendDown(press);
  }

  end(source, event) {
    const press = this.#take(source);
    if (!press) return;
    this.#sendDown(press);
    this.#send({ slot: press.slot, down: false, ms: Math.round(event.timeStamp - press.began) });
  }

  cancel(source) {
    const press = this.#take(source);
    if (press?.isSent) this.#send({ slot: press.slot, gesture: "cancel" });
  }

  cancelAll() {
    for (const source of [...this.#bySource.keys()]) this.cancel(source);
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

  #sendDown(press) {
    if (press.isSent) return;
    press.isSent = true;
    this.#send({ slot: press.slot, down: true });
  }

  #take(source) {
    const press = this.#bySource.get(source);
    this.#bySource.delete(source);
    clearTimeout(press?.timer);
    return press;
  }
}
