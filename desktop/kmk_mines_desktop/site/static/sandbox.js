// The page's end of the sandbox, in which a keymap's code runs. See sandbox.html.

import { download, get } from "./python.js";

const PATIENCE_SECONDS = 60; // Twice the command's, since Python is slower in a browser.
const SCRIPTS = ["sandbox_worker.js", "python.js", "pyodide.js", "pyodide.asm.js"];

let started = null; // Its frame and its port, once it is ready.

async function asAddress(name) {
  const bytes = new Uint8Array(await (await get(name)).arrayBuffer());
  return [name, `data:text/javascript;base64,${bytes.toBase64()}`];
}

const nextMessage = (port) => new Promise((resolve) => (port.onmessage = ({ data }) => resolve(data)));

async function start() {
  await get("sandbox.html"); // A frame would not say that it is missing.
  const [files, ...scripts] = await Promise.all([download(), ...SCRIPTS.map(asAddress)]);
  const frame = Object.assign(document.createElement("iframe"), {
    hidden: true, sandbox: "allow-scripts", src: "sandbox.html",
  });
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
  const [work, errors] = [new MessageChannel(), new MessageChannel()];
  frame.contentWindow.postMessage({ files, scripts: Object.fromEntries(scripts) }, "*", [work.port2, errors.port2]);
  const broken = nextMessage(errors.port1).then((failure) => ({ failure }));
  const { failure } = await Promise.race([nextMessage(work.port1), broken]);
  if (failure) throw new Error(`the rehearsal cannot start (${failure})`);
  return { frame, port: work.port1 };
}

// It takes seconds, so the page calls this while the owner looks for the drive.
export function warmUp() {
  started ??= start();
  started.catch(() => {}); // `rehearse` tells of it.
}

// Gives the message that tells the program how it went.
export async function rehearse(trial) {
  warmUp();
  const { frame, port } = await started;
  let timer;
  const tooLong = new Promise((resolve) => {
    const failure = `it is still busy booting after ${PATIENCE_SECONDS} s`;
    timer = setTimeout(resolve, 1000 * PATIENCE_SECONDS, { failure });
  });
  port.postMessage(trial);
  const { result, failure } = await Promise.race([nextMessage(port), tooLong]) ?? {};
  clearTimeout(timer);
  if (typeof result === "string") return { rehearsed: result };
  frame.remove(); // Which ends its worker.
  started = null;
  return { given_up: String(failure) };
}
