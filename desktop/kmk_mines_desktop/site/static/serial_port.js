// Holds the Web Serial port that the visitor has chosen. The program says when to open it, what to
// write and when to close it, and is told what happens.

const BAUD = 115200; // USB ignores it, but closing a port at 1200 would start the bootloader.

export class KeyboardPort {
  #port = null;
  #isPluggedIn = false;
  #open = null; // Its reader and its writer.
  #queue = Promise.resolve();
  #report;

  constructor(report) {
    this.#report = report;
    navigator.serial.addEventListener("disconnect", ({ target }) => this.#inTurn(() => this.#lose(target)));
    navigator.serial.addEventListener("connect", ({ target }) => this.#inTurn(() => this.#regain(target)));
  }

  use(port) {
    this.#inTurn(async () => {
      await this.#close();
      this.#port = port;
      this.#isPluggedIn = true;
      this.#report("chosen");
    });
  }

  open() {
    this.#inTurn(async () => {
      if (!this.#isPluggedIn || this.#open) return;
      try {
        await this.#port.open({ baudRate: BAUD });
        this.#open = { reader: this.#port.readable.getReader(), writer: this.#port.writable.getWriter() };
      } catch (error) {
        this.#report({ refused: error.message });
        return;
      }
      this.#report("opened");
      this.#read(this.#open);
    });
  }

  write(bytes) {
    this.#open?.writer.write(Uint8Array.from(bytes)).catch(() => {}); // The reader finds it out too.
  }

  close() {
    this.#inTurn(() => this.#close());
  }

  // Opening and closing take time, and must not overlap.
  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch(console.warn);
  }

  async #read(open) {
    for (;;) {
      const { value } = await open.reader.read().catch(() => ({}));
      if (!value || open !== this.#open) break;
      this.#report({ data: [...value] });
    }
    this.#inTurn(async () => {
      if (open !== this.#open) return;
      this.#report("lost");
      await this.#close();
    });
  }

  async #close() {
    if (!this.#open) return;
    const { reader, writer } = this.#open;
    this.#open = null;
    await Promise.allSettled([reader.cancel(), writer.abort()]);
    reader.releaseLock();
    writer.releaseLock();
    await this.#port.close().catch(() => {}); // One that was unplugged is closed already.
  }

  async #lose(port) {
    if (port !== this.#port) return;
    this.#isPluggedIn = false;
    this.#report("lost");
    await this.#close();
  }

  // After a replug, the same keyboard is another object.
  #regain(port) {
    if (this.#port && !this.#isPluggedIn && JSON.stringify(port.getInfo()) === JSON.stringify(this.#port.getInfo())) {
      this.#port = port;
      this.#isPluggedIn = true;
    }
  }
}
