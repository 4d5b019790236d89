// What every page shares. The program sends the parts of its state that have changed, and each
// part has a handler.

import { buildKeyboard, paint } from "./keyboard.js";

export const byId = (id) => document.getElementById(id);
export let keys = [];

export const shared = {
  board(board) {
    keys = buildKeyboard(byId("keyboard"), board);
  },
  screen(screen) {
    document.body.dataset.screen = byId("screen").textContent = screen;
  },
  advice(text) {
    byId("advice").textContent = text;
  },
  help(text) {
    byId("help").textContent = text;
  },
  down(indexes) {
    keys.forEach((key, index) => key.classList.toggle("down", indexes.includes(index)));
  },
  texts(texts) {
    keys.forEach((key, index) => {
      key.dataset.text = texts[index] ?? "";
      key.ariaLabel = `${key.dataset.legend ?? key.dataset.name} ${key.dataset.text}`;
    });
  },
  keycap(picture, index) {
    paint(keys[index].querySelector("canvas"), picture);
  },
};

// Returns the function that sends a message. `own` adds to the shared handlers, or replaces one.
export function connect(own, whenStopped) {
  const handlers = { ...shared, ...own };
  const socket = new WebSocket(`ws://${location.host}/socket`);
  socket.addEventListener("message", (event) => {
    for (const [name, value] of Object.entries(JSON.parse(event.data))) {
      const [kind, which] = name.split(" ");
      handlers[kind](value, which);
    }
  });
  socket.addEventListener("close", () => {
    handlers.screen("stopped");
    handlers.advice(whenStopped);
  });
  const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
  if (document.body.classList.contains("real")) { // A real keyboard must type while its page is out of sight.
    const sayIfVisible = () => send({ visible: !document.hidden });
    socket.addEventListener("open", sayIfVisible);
    document.addEventListener("visibilitychange", sayIfVisible);
  }
  return send;
}
