// What the site adds to the page of a real keyboard: the port, by Web Serial.

import { byId } from "./page.js";
import { on, start, tell } from "./program.js";
import { KeyboardPort } from "./serial_port.js";
import { Stored } from "./stored.js";

const NO_WEB_SERIAL = isSecureContext
  ? "This browser has no Web Serial. Open this page in Chrome or Edge on a computer"
  : "Web Serial works only on an https address or on localhost. Open this page there";

async function choose(port) {
  try {
    port.use(await navigator.serial.requestPort());
  } catch (error) {
    byId("complaints").textContent = error.name === "NotFoundError"
      ? "No port was chosen. If the keyboard was not in the list, its boot.py may switch the serial console off."
      : `The browser gives this page no port: ${error.message}`;
  }
}

if (navigator.serial) {
  const port = new KeyboardPort((event) => tell({ port: event }));
  on("port", (action) => (action === "open" ? port.open() : port.close()));
  on("write", (bytes) => port.write(bytes));
  byId("connect").hidden = false;
  byId("connect").addEventListener("click", () => {
    byId("complaints").textContent = "";
    choose(port);
  });
  start({ watch: true });
  tell({ results: new Stored("results").read() });
} else {
  byId("loading").hidden = true;
  byId("advice").textContent = `${NO_WEB_SERIAL}, or run \`kmk-mines watch\` in a terminal.`;
}
