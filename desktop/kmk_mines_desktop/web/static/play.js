// The simulator's page.

import { resetCursor } from "./cursor.js";
import { add, paint } from "./keyboard.js";
import { monitor } from "./monitor.js";
import { OwnKeys } from "./own_keys.js";
import { byId, connect, keys, shared } from "./page.js";
import { listenToPointers } from "./pointer.js";
import { Presses } from "./presses.js";

const NOT_A_GAME = ["loading", "idle", "awake", "stopped"];

const isPlaying = () => !NOT_A_GAME.includes(document.body.dataset.screen);

const handlers = {
  ...monitor,
  board(board) {
    presses.dropAll();
    shared.board(board);
    for (const slot of board.start) keys[slot].classList.add("start");
    board.keys.forEach(({ printed }, slot) => {
      keys[slot].dataset.printed = printed;
      keys[slot].style.setProperty("--letters", printed.length);
    });
    resetCursor();
    ownKeys.setBoard(board);
    byId("about").textContent = `${board.name}, simulated on ${board.kmk}`;
    byId("sockets").hidden = board.keys.every((key) => key.socket);
    document.body.classList.toggle("no-keycaps", !board.keys.some((key) => key.display));
  },
  screen(screen) {
    shared.screen(screen);
    byId("items").replaceChildren();
    byId("items").style.minHeight = "";
    ownKeys.setMode(isPlaying() ? "playing" : screen === "idle" ? "idle" : "typing");
    document.body.classList.toggle("in-a-game", isPlaying());
    byId("skip").disabled = screen === "idle" || screen === "stopped";
    byId("play").disabled = isPlaying() || screen === "stopped";
    byId("today").disabled = screen === "stopped";
  },
  choices(choices) {
    document.body.classList.toggle("panel", choices.length > 0);
    // The items' place never shrinks in a menu, so a second click cannot find an answer there.
    byId("items").style.minHeight = `${byId("items").offsetHeight}px`;
    for (const id of ["tabs", "items", "answers"]) byId(id).replaceChildren();
    for (const [slot, words, isTab, isChosen, isAnAnswer] of choices) {
      const button = add(byId(isTab ? "tabs" : isAnAnswer ? "answers" : "items"), "button", "quiet", words);
      button.tabIndex = -1; // The keys themselves have these names.
      button.dataset.slot = slot;
      button.classList.toggle("chosen", isChosen);
    }
  },
  marked(isMarked) {
    document.body.classList.toggle("unmarked", !isMarked);
  },
  progress(share) {
    byId("progress").value = share;
    byId("keyboard").style.setProperty("--progress", share);
  },
  leds(colours) {
    keys.forEach((key, slot) => key.style.setProperty("--led", colours[slot] ? `rgb(${colours[slot]})` : ""));
  },
  oled(picture, index) {
    paint(document.querySelectorAll(".oled canvas")[index], picture);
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
const presses = new Presses(send);
const ownKeys = new OwnKeys(presses);
for (const id of ["keyboard", "choices"]) listenToPointers(byId(id), presses, isPlaying);

const buttons = { skip: { skip: "idle" }, play: { button: "play" }, today: { button: "today" } };
for (const [id, message] of Object.entries(buttons)) {
  byId(id).addEventListener("click", () => {
    send(message);
    byId("keyboard").focus({ preventScroll: true }); // Or Space would press the button, not Hyper.
  });
}
