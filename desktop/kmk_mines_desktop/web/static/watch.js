// The page of a real keyboard. It takes no keys: the player's hands are on the keyboard itself.

import { byId, connect, shared } from "./page.js";

const handlers = {
  screen(screen) {
    shared.screen(screen);
    const isTyping = screen === "awake" || screen === "idle";
    const isPlaying = !isTyping && screen !== "waiting" && screen !== "stopped";
    for (const name of ["playing", "not-typing"]) document.body.classList.toggle(name, isPlaying);
    document.title = isPlaying ? "Not typing: Minesweeper" : "Minesweeper";
    byId("play").disabled = !isTyping;
    byId("hide").disabled = !isPlaying;
  },
  messages(lines) {
    byId("messages").textContent = lines.join("\n");
    byId("messages").parentElement.hidden = lines.length === 0;
  },
};

const send = connect(handlers, "kmk-mines has stopped, and the keyboard types. Start it again, then reload this page.");

for (const button of ["play", "hide"]) {
  byId(button).addEventListener("click", () => send({ button }));
}
