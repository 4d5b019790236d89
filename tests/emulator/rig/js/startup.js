// Shortens, in wall-clock time only, the waits before CircuitPython starts USB and code.py. They
// last over 2 s and spin on the timer, which is the dearest thing to emulate. So until then, reading
// the timer stalls the processor, and a wait ends after far fewer turns of its loop.
//
// The price: boot.py also runs before USB, so times measured in it mean nothing.

const TIMER_READ_NANOS = 50_000;
const USB_CONTROLLER_ENABLED = 1;

export function hurryStartup(mcu, timer, stall) {
  const read = timer.readUint32.bind(timer);
  timer.readUint32 = (offset) => {
    if (!(mcu.usbCtrl.mainCtrl & USB_CONTROLLER_ENABLED)) stall(TIMER_READ_NANOS);
    return read(offset);
  };
}
