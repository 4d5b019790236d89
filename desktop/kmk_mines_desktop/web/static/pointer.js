// The mouse and fingers. The browser keeps scrolling and zooming, and cancels the press when it does.

const MAIN_BUTTON = 0;
const RIGHT_BUTTON = 2;
const SLACK_PX = 4; // Around a key, before a press has left it.
const TYPING_DELAY_MS = 200; // A typed key cannot be taken back, so a finger first shows that it stays.

function isOn({ left, right, top, bottom }, { clientX, clientY }) {
  return clientX >= left - SLACK_PX && clientX <= right + SLACK_PX &&
    clientY >= top - SLACK_PX && clientY <= bottom + SLACK_PX;
}

// Each element of `root` that has `data-slot` presses that key.
export function listenToPointers(root, presses, isPlaying) {
  const pressed = new Map(); // The outline of the key under each pointer that is down.

  root.addEventListener("pointerdown", (event) => {
    const key = event.target.closest("[data-slot]");
    if (!key) return;
    const slot = Number(key.dataset.slot);
    if (event.button === RIGHT_BUTTON || (event.button === MAIN_BUTTON && event.ctrlKey)) {
      presses.hold(slot);
    } else if (event.button === MAIN_BUTTON) {
      const mayScroll = event.pointerType !== "mouse" && !isPlaying();
      pressed.set(event.pointerId, key.getBoundingClientRect());
      const start = key.classList.contains("start");
      presses.begin(event.pointerId, slot, event, { delayMs: mayScroll ? TYPING_DELAY_MS : 0, start });
    }
  });

  function cancelIfAway(event) {
    const outline = pressed.get(event.pointerId);
    if (outline && !isOn(outline, event)) presses.cancel(event.pointerId);
  }

  addEventListener("pointermove", cancelIfAway);
  addEventListener("pointerup", (event) => {
    cancelIfAway(event);
    if (pressed.delete(event.pointerId)) presses.end(event.pointerId, event);
  });
  addEventListener("pointercancel", (event) => {
    if (pressed.delete(event.pointerId)) presses.cancel(event.pointerId);
  });
  root.addEventListener("contextmenu", (event) => event.preventDefault());

  // The focus goes to the board and not to a key, or the next Space would press that key again.
  root.addEventListener("mousedown", (event) => {
    event.preventDefault();
    root.focus({ preventScroll: true });
  });

  // A screen reader clicks with no pointer.
  root.addEventListener("click", (event) => {
    const key = event.target.closest("[data-slot]");
    if (key && event.detail === 0 && !event.pointerType) presses.tap(Number(key.dataset.slot));
  });
}
