// What every page shares. The program sends the parts of its state that have changed, and each
// part has a handler.

import { showFace } from "./face.js";
import { buildKeyboard, paint } from "./keyboard.js";
import { openLink } from "./link.js";

export const byId = (id) => document.getElementById(id);
export let keys = [];

const SCREEN_NAMES = { mined_out: "Mined Out", mines: "Mines" };
let faces = [];

function showFaces() {
  keys.forEach((key, index) => showFace(key, faces[index], document.body.dataset.theme ?? "classic"));
}

export const shared = {
  board(board) {
    keys = buildKeyboard(byId("keyboard"), board);
    faces = [];
  },
  screen(screen) {
    document.body.dataset.screen = screen;
    byId("screen").textContent = SCREEN_NAMES[screen] ?? screen;
  },
  faces(all) {
    faces = all;
    showFaces();
  },
  theme(theme) {
    document.body.dataset.theme = theme;
    showFaces();
  },
  advice(text) {
    byId("advice").textContent = text;
  },
  help(text) {
    byId("help").textContent = text;
  },
  notice(text) {
    byId("notice").textContent = text;
  },
  down(indexes) {
    keys.forEach((key, index) => key.classList.toggle("down", indexes.includes(index)));
  },
  texts(texts) {
    keys.forEach((key, index) => (key.dataset.text = texts[index] ?? ""));
  },
  spoken(names) {
    keys.forEach((key, index) => (key.ariaLabel = names[index]));
  },
  holds(times) {
    keys.forEach((key, index) => {
      key.classList.toggle("holds", index in times);
      key.style.setProperty("--hold-time", `${times[index] ?? 0}ms`);
    });
  },
  keycap(picture, index) {
    paint(keys[index].querySelector("canvas"), picture);
  },
};

// Returns the function that sends a message. `own` adds to the shared handlers, or replaces one.
export function connect(own, whenStopped) {
  const handlers = { ...shared, ...own };

  function sayIfVisible() { // A real keyboard must type while its page is out of sight.
    if (document.body.classList.contains("real")) send({ visible: !document.hidden });
  }

  const send = openLink({
    onOpen: sayIfVisible,
    onNews(news) {
      for (const [name, value] of Object.entries(news)) {
        const [kind, which] = name.split(" ");
        handlers[kind](value, which);
      }
    },
    onStop(cause = whenStopped) {
      handlers.screen("stopped");
      handlers.advice(cause);
    },
  });
  document.addEventListener("visibilitychange", sayIfVisible);
  return send;
}
