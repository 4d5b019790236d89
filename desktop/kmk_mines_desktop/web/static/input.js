// Mouse, touch and the visitor's own keys, as presses and releases of slots.

const RIGHT_BUTTON = 2;
const FLAG_MARGIN_MS = 120;

export function listen(root, board, send) {
  const held = new Map(); // A slot for each finger, button or key that is down.
  const slotsByCode = new Map(board.keys.map((key, slot) => [key.code, slot]));
  slotsByCode.delete(null);

  function press(source, slot) {
    if (held.has(source)) return;
    held.set(source, slot);
    send({ slot, down: true });
  }

  function release(source) {
    const slot = held.get(source);
    if (held.delete(source) && ![...held.values()].includes(slot)) send({ slot, down: false });
  }

  root.addEventListener("pointerdown", (event) => {
    const key = event.target.closest(".key");
    if (!key) return;
    const slot = Number(key.dataset.slot);
    if (event.button === RIGHT_BUTTON) {
      press(`flag ${slot}`, slot);
      setTimeout(() => release(`flag ${slot}`), board.flagMs + FLAG_MARGIN_MS);
    } else {
      key.setPointerCapture(event.pointerId);
      press(event.pointerId, slot);
    }
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => release(event.pointerId));
  }
  root.addEventListener("contextmenu", (event) => event.preventDefault());

  addEventListener("keydown", (event) => {
    // Shortcuts stay the browser's, and Shift+Tab is the way to the page's own button.
    const forBrowser = event.ctrlKey || event.metaKey || event.altKey ||
      (event.code === "Tab" && event.shiftKey) || event.target.closest?.("button");
    if (forBrowser || !slotsByCode.has(event.code)) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, slotsByCode.get(event.code));
  });
  addEventListener("keyup", (event) => release(event.code));
  addEventListener("blur", () => [...held.keys()].forEach(release));
}
