// The Connect button of a page for a real keyboard, which gives the program a Web Serial port.

import { on, tell } from "./program.js";
import { KeyboardPort } from "./serial_port.js";

const byId = (id) => document.getElementById(id);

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

// Returns whether the browser can. If not, the page names the command that does the same.
export function offerToConnect(command) {
  if (!navigator.serial) {
    byId("loading").hidden = true;
    byId("advice").textContent = `${NO_WEB_SERIAL}, or run \`kmk-mines ${command}\` in a terminal.`;
    return false;
  }
  const port = new KeyboardPort((event) => tell({ port: event }));
  on("port", (action) => (action === "open" ? port.open() : port.close()));
  on("write", (bytes) => port.write(bytes));
  byId("connect").hidden = false;
  byId("connect").addEventListener("click", () => {
    byId("complaints").textContent = "";
    choose(port);
  });
  return true;
}
