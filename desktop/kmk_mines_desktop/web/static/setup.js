// The page on which a keyboard is taught its rows. The program says which buttons can be pressed.

import { byId, connect, keys, shared } from "./page.js";

const SLIP_MS = 400;
const buttons = [...document.querySelectorAll("#steps button")].filter((button) => button.disabled);

const send = connect({
  screen(screen) {
    shared.screen(screen);
    document.body.classList.toggle("playing", screen === "mines");
    document.body.classList.toggle("not-typing", screen === "mines" || screen === "setup");
    if (screen === "stopped") offer([]);
  },
  buttons: offer,
  drive(name) {
    byId("drive").textContent = name;
  },
  part(part) {
    for (const section of document.querySelectorAll("[data-part]")) {
      section.ariaCurrent = section.dataset.part === part ? "step" : null;
    }
  },
  marks(marks) {
    keys.forEach((key, index) => (key.dataset.mark = marks[index] ?? ""));
  },
  progress(share) {
    byId("progress").hidden = share < 0;
    byId("progress").value = share;
  },
}, "kmk-mines has stopped. Start it again, then reload this page.");

function offer(names) {
  for (const button of buttons) button.disabled = !names.includes(button.id);
}

// A button rests after a click, or a double click would answer the next question too.
for (const button of buttons) {
  button.addEventListener("click", () => {
    if (button.ariaDisabled) return;
    send({ button: button.id });
    if (button.id === "back") return; // Which is no answer, and is often needed several times.
    button.ariaDisabled = "true";
    setTimeout(() => (button.ariaDisabled = null), SLIP_MS);
  });
}
