// What the site adds to the page of `setup`: the port, and the drive that the layout is saved on.

import { offerToConnect } from "./connect_button.js";
import { CAN_WRITE_DRIVES, changeDrive, chooseDrive, explain, mayWrite, readDrive, Trouble } from "./drive_folder.js";
import { keptDrive } from "./kept_drive.js";
import { on, start, tell } from "./program.js";

const byId = (id) => document.getElementById(id);
const complain = (error) => (byId("complaints").textContent = explain(error));
const endTheSave = (error) => tell({ save_ended: error ? explain(error) : null });

let drive = null;
let savingOn = null; // The drive as it was when the save began.

async function use(handle) {
  if (!handle) return;
  const snapshot = await readDrive(handle);
  byId("complaints").textContent = "";
  if (drive) tell({ drive: snapshot });
  else {
    byId("loading").hidden = byId("connect").disabled = false;
    start({ drive: snapshot }, "installer.setup_worker");
  }
  drive = handle;
}

async function beginTheSave() {
  if (!await mayWrite()) throw new Trouble("The drive was not remounted.");
  savingOn = await readDrive(drive);
  tell({ save_on: savingOn });
}

byId("loading").hidden = true;
if (!CAN_WRITE_DRIVES) {
  byId("advice").textContent = "This browser cannot write to a drive. Open this page in a current Chrome or Edge "
    + "on a computer, or run `kmk-mines setup` in a terminal.";
} else if (offerToConnect("setup")) {
  on("saving", () => beginTheSave().catch(endTheSave));
  on("changes", (changes) => changeDrive(drive, savingOn, changes, () => {}).then(endTheSave, endTheSave));
  byId("advice").textContent = "Choose the keyboard's drive, which is where the layout will go.";
  byId("connect").disabled = true;
  byId("choose").hidden = false;
  byId("choose").addEventListener("click", () => chooseDrive("readwrite").then(use).catch(complain));
  // The keyboard may have been replugged since the drive was read.
  byId("connect").addEventListener("click", () => readDrive(drive).then((now) => tell({ drive: now }), complain));
  keptDrive().then(use).catch(complain);
}
