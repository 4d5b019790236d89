// The page of a real keyboard. It takes no keys: the player's hands are on the keyboard itself.

import { monitor } from "./monitor.js";
import { byId, connect, shared } from "./page.js";

const STOPPED = "kmk-mines has stopped. If the keyboard does not type, hold any one key for 4 s. " +
  "To go on here, start kmk-mines again and reload this page.";

const handlers = {
  ...monitor,
  screen(screen) {
    shared.screen(screen);
    const isTyping = screen === "awake" || screen === "idle";
    const isPlaying = !isTyping && screen !== "waiting" && screen !== "stopped";
    for (const name of ["playing", "not-typing"]) document.body.classList.toggle(name, isPlaying);
    document.title = isPlaying ? "Not typing: Minesweeper" : "Minesweeper";
    byId("play").disabled = !isTyping;
    byId("hide").disabled = !isPlaying;
    byId("today").disabled = !(isTyping || isPlaying);
  },
  messages(lines) {
    byId("messages").textContent = lines.join("\n");
    byId("messages").parentElement.hidden = lines.length === 0;
  },
};

const send = connect(handlers, STOPPED);

for (const button of ["play", "hide", "today"]) {
  byId(button).addEventListener("click", () => send({ button }));
}
