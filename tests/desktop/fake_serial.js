// Web Serial with one port. The test's `exchange(isOpen, written)` runs the keyboard for a moment,
// and returns what it has sent.

const TURN_MS = 10;
const serial = new EventTarget();
const keyboard = { isInUse: false, isListed: true, port: null };

class FakePort {
  readable = null;
  writable = null;
  written = [];

  getInfo() {
    return { usbVendorId: 0x239a, usbProductId: 0x80f4 };
  }

  async open({ baudRate }) {
    if (this.readable) throw new DOMException("The port is already open.", "InvalidStateError");
    if (keyboard.isInUse || keyboard.port !== this || baudRate === 1200) {
      throw new DOMException("Failed to open serial port.", "NetworkError");
    }
    this.readable = new ReadableStream({
      start: (controller) => (this.incoming = controller),
      cancel: () => (this.incoming = null),
    });
    this.writable = new WritableStream({ write: (bytes) => this.written.push(...bytes) });
  }

  async close() {
    if (this.readable?.locked || this.writable?.locked) throw new TypeError("A stream is locked.");
    this.readable = this.writable = this.incoming = null;
  }
}

function announce(type, port) {
  serial.dispatchEvent(Object.defineProperty(new Event(type), "target", { value: port }));
}

serial.requestPort = async () => {
  if (!keyboard.isListed) throw new DOMException("No port selected by the user.", "NotFoundError");
  return keyboard.port;
};

keyboard.plugIn = () => announce("connect", (keyboard.port = new FakePort()));

keyboard.unplug = () => {
  const { port } = keyboard;
  keyboard.port = null;
  port.incoming?.error(new DOMException("The device has been lost.", "NetworkError"));
  port.incoming = null;
  announce("disconnect", port);
};

async function run() {
  const { port } = keyboard;
  const sent = await exchange(Boolean(port?.incoming), port?.written.splice(0) ?? []);
  if (sent.length) port.incoming?.enqueue(Uint8Array.from(sent));
  setTimeout(run, TURN_MS);
}

Object.defineProperty(navigator, "serial", { value: serial });
window.fakeKeyboard = keyboard;
keyboard.plugIn();
run();
