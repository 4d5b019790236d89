// The simulator sends whichever parts of its state have changed; each has a handler here.

import { listen } from "./input.js";
import { add, buildKeyboard, oledCanvas, paint } from "./keyboard.js";

const byId = (id) => document.getElementById(id);
const socket = new WebSocket(`ws://${location.host}/socket`);
const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
let keys = [];

const handlers = {
  board(board) {
    keys = buildKeyboard(byId("keyboard"), board);
    listen(byId("keyboard"), board, send);
    byId("about").textContent = `${board.name}, simulated on ${board.kmk}`;
    byId("start-key").hidden = board.start === null;
    byId("sockets").hidden = board.keys.every((key) => key.socket);
  },
  screen(screen) {
    document.body.dataset.screen = byId("screen").textContent = screen;
    byId("skip").disabled = screen === "idle" || screen === "stopped";
  },
  advice(text) {
    byId("advice").textContent = text;
  },
  progress(share) {
    byId("progress").value = share;
    byId("keyboard").style.setProperty("--progress", share);
  },
  down(slots) {
    keys.forEach((key, slot) => key.classList.toggle("down", slots.includes(slot)));
  },
  texts(texts) {
    keys.forEach((key, slot) => {
      key.dataset.text = texts[slot] ?? "";
      key.ariaLabel = `${key.dataset.name} ${key.dataset.text}`;
    });
  },
  keycap(picture, slot) {
    paint(keys[slot].querySelector("canvas"), picture);
  },
  leds(colours) {
    keys.forEach((key, slot) => key.style.setProperty("--led", colours[slot] ? `rgb(${colours[slot]})` : ""));
  },
  oled(picture, index) {
    paint(oledCanvas(byId("keyboard"), index, picture), picture);
  },
  typed(text) {
    byId("typed").textContent = text;
    byId("typed").scrollTop = byId("typed").scrollHeight;
  },
  reports(reports) {
    byId("reports").replaceChildren();
    for (const report of reports) add(byId("reports"), "li", "", report);
  },
  console(lines) {
    byId("console").replaceChildren();
    for (const spans of lines) {
      spans.forEach(([style, text], index) => {
        add(byId("console"), "span", style, index < spans.length - 1 ? text : `${text.trimEnd()}\n`);
      });
    }
  },
};

socket.addEventListener("message", (event) => {
  for (const [name, value] of Object.entries(JSON.parse(event.data))) {
    const [kind, which] = name.split(" ");
    handlers[kind](value, which);
  }
});
socket.addEventListener("close", () => {
  handlers.screen("stopped");
  handlers.advice("The simulator has stopped. Start it again, then reload this page.");
});
byId("skip").addEventListener("click", (event) => {
  send({ skip: "idle" });
  event.target.blur(); // Or Space would press the button instead of Hyper.
});
