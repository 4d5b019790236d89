// Loads Python and the program, then does what the server does: passes messages, and keeps time.
// The worker's name is that of the program's module in kmk_mines_desktop.site.

import { causeOf, download, startPython } from "./python.js";

const FRAME_MS = 16;
const DOWNLOAD_SHARE = 0.7; // Of the progress bar. Starting Python takes the rest.

const early = []; // Messages that come before the program runs.
let program = null;
let hasFailed = false;

const post = (message) => postMessage(JSON.stringify(message));

async function startProgram() {
  const files = await download((share) => post({ loading: DOWNLOAD_SHARE * share }));
  const python = await startPython(files, (name) => import(`./${name}`));
  post({ loading: (1 + DOWNLOAD_SHARE) / 2 });
  return python.pyimport(`kmk_mines_desktop.site.${self.name}`).Worker((text) => postMessage(text));
}

function fail(error) {
  hasFailed = true;
  console.warn(error);
  post({ failure: causeOf(error) });
}

function guarded(work) {
  try {
    if (!hasFailed) work();
  } catch (error) {
    fail(error);
  }
}

function keepTime() {
  if (!hasFailed) setTimeout(keepTime, FRAME_MS);
  guarded(() => program.frame());
}

addEventListener("message", ({ data }) => {
  if (program) guarded(() => program.receive(data));
  else early.push(data);
});

startProgram().then((started) => {
  program = started;
  post({ loading: 0.95 });
  for (const text of early) guarded(() => program.receive(text));
  if (program.frame) keepTime();
}, fail);
