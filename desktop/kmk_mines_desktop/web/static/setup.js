// The page on which a keyboard is taught its rows. The program says which buttons there are.

import { connect, shared } from "./page.js";

const buttons = [...document.querySelectorAll("button")];

const send = connect({
  screen(screen) {
    shared.screen(screen);
    document.body.classList.toggle("playing", screen === "mines");
    document.body.classList.toggle("not-typing", screen === "mines" || screen === "setup");
  },
  buttons(names) {
    for (const button of buttons) button.hidden = !names.includes(button.id);
  },
}, "kmk-mines has stopped, and the keyboard types. Start it again, then reload this page.");

for (const button of buttons) button.addEventListener("click", () => send({ button: button.id }));
