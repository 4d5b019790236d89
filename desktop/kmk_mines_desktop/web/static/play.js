// The simulator's page.

import { listen } from "./input.js";
import { add, oledCanvas, paint } from "./keyboard.js";
import { byId, connect, keys, shared } from "./page.js";

const handlers = {
  board(board) {
    shared.board(board);
    listen(byId("keyboard"), board, send);
    byId("about").textContent = `${board.name}, simulated on ${board.kmk}`;
    byId("start-key").hidden = board.start === null;
    byId("sockets").hidden = board.keys.every((key) => key.socket);
  },
  screen(screen) {
    shared.screen(screen);
    byId("skip").disabled = screen === "idle" || screen === "stopped";
  },
  progress(share) {
    byId("progress").value = share;
    byId("keyboard").style.setProperty("--progress", share);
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

const send = connect(handlers, "The simulator has stopped. Start it again, then reload this page.");
byId("skip").addEventListener("click", (event) => {
  send({ skip: "idle" });
  event.target.blur(); // Or Space would press the button instead of Hyper.
});
