// install.html: reads the drive, asks the program what to change, and changes it.

import { CAN_WRITE_DRIVES, changeDrive, chooseDrive, explain, mayWrite, readDrive } from "./drive_folder.js";
import { byId, say, show, showNextSteps, showProgress } from "./install_view.js";
import { keepDrive } from "./kept_drive.js";
import { on, start, tell } from "./program.js";
import { rehearse, warmUp } from "./sandbox.js";

const UNFINISHED = "kmk-mines unfinished"; // In the browser's storage while a drive is written.
const BUTTONS = ["choose", "install", "doctor", "uninstall", "remove", "teach"];
const NONE_CHOSEN = "No drive was chosen. If it was not there, its boot.py may hide it unless a key is "
  + "held while you plug the keyboard in: often Esc, or the first key of the top row.";
const TRY_AGAIN = "Then choose the drive again, and the page takes up where it stopped.";

class ProgramStopped extends Error {}

let drive = null;
let latest = {}; // The program's answer to the last task, with the task and the snapshot.
let loaded = null;
let answered = null;
const stopped = new Promise((_, reject) => on("failure", (cause) => reject(new ProgramStopped(cause))));
const answer = () => Promise.race([new Promise((resolve) => (answered = resolve)), stopped]);

function ask(message) {
  tell(message);
  return answer();
}

// Without storage, only the message about a closed tab is lost.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

async function plan(task) {
  latest = {};
  show({});
  say("reading", "Reading the drive…");
  const snapshot = await readDrive(drive);
  await loaded;
  showProgress(null);
  let reply = await ask({ task, snapshot });
  let outcome = {};
  while (reply.trial) {
    say("rehearsing", "Trying your keymap in a simulator. Nothing is written yet…");
    // A keymap that has hung once would only hang again.
    if (!outcome.given_up) outcome = await rehearse(reply.trial).catch((error) => {
      throw new ProgramStopped(error.message);
    });
    reply = await ask(outcome);
  }
  latest = { ...reply, task, snapshot };
  show(reply);
  if (reply.refusal) say("refused", reply.refusal);
  else AFTER_PLANNING[task](reply);
}

const AFTER_PLANNING = {
  install({ name, changes, has_mines, is_split }) {
    if (changes.length) {
      say("plan", `Press Install to ${has_mines ? "bring Mines up to date on" : "put Mines on"} ${name}. Nothing is written yet.`);
    } else {
      say("done", `Mines is up to date on ${name}.`);
      showNextSteps(is_split);
    }
  },
  uninstall({ name, changes }) {
    say("plan", changes.length ? `Press Remove Mines to take it off ${name}. Nothing is changed yet.` : "There is nothing to remove.");
  },
  doctor({ name, problems: { length } }) {
    say("findings", `${length || "No"} problem${length === 1 ? "" : "s"} found on ${name}.`);
  },
};

async function write() {
  const { task, name, snapshot, changes, if_full, is_split } = latest;
  if (!await mayWrite()) return;
  let hasBegun = false;
  try {
    await changeDrive(drive, snapshot, changes, ({ title }, done) => {
      hasBegun = true;
      withStorage((storage) => storage.setItem(UNFINISHED, name));
      say("writing", `${title}… Keep this page open, and the keyboard plugged in.`);
      showProgress(done / changes.length);
    });
  } catch (error) {
    if (error.name === "NotAllowedError" && !hasBegun) return say("plan", `${explain(error)} Nothing was written.`);
    Object.assign(latest, { changes: null, verdict: null, has_mines: latest.has_mines || hasBegun });
    show({});
    return say("failed", `${explain(error, if_full)} ${TRY_AGAIN}`);
  } finally {
    withStorage((storage) => storage.removeItem(UNFINISHED));
  }
  Object.assign(latest, { changes: [], has_mines: task === "install" });
  byId("changes").hidden = true;
  if (task === "install") showNextSteps(is_split);
  say("done", task === "install" ? `Mines is on ${name}.` : `Mines is off ${name}. Now eject the drive, and replug it if it did not restart.`);
}

async function choose() {
  const chosen = await chooseDrive("read");
  if (!chosen) return say(document.body.dataset.step, NONE_CHOSEN);
  drive = chosen;
  await plan("install");
}

// `setup` talks to the module on the keyboard, so that must be there first.
async function teach() {
  if (!latest.has_mines || latest.changes?.length) {
    return say(document.body.dataset.step, "Mines learns your rows from your key presses, so it must be on the keyboard "
      + "first. Press Install, eject the drive and replug the keyboard. Then press “That is not my keyboard” again.");
  }
  await drive.requestPermission({ mode: "readwrite" });
  await keepDrive(drive);
  location.assign("setup.html");
}

function offerButtons(isBusy) {
  const { task, changes, has_mines } = latest;
  const isRead = Boolean(task);
  const offered = {
    choose: true,
    install: isRead && (task !== "install" || changes?.length > 0),
    doctor: isRead,
    remove: task === "uninstall" && changes?.length > 0,
    uninstall: has_mines,
    teach: true,
  };
  for (const id of BUTTONS) byId(id).disabled = isBusy || !offered[id];
  byId("remove").hidden = task !== "uninstall";
  byId("teach").hidden = task === "uninstall" || !latest.verdict;
  byId("uninstall").hidden = !has_mines;
  byId("install").classList.toggle("quiet", task !== "install");
  byId("choose").classList.toggle("quiet", isRead && document.body.dataset.step !== "failed");
}

// One thing at a time, and any failure ends in words.
function onClick(id, work) {
  byId(id).addEventListener("click", async () => {
    offerButtons(true);
    try {
      await work();
    } catch (error) {
      if (error instanceof ProgramStopped) return tellOfTheStop(error);
      say("failed", explain(error));
    }
    showProgress();
    offerButtons(false);
  });
}

function tellOfTheStop({ message }) {
  showProgress();
  offerButtons(true);
  say("failed", `The page has stopped: ${message}. Reload it to try again.`);
}

function begin() {
  on("answer", (reply) => answered(reply));
  on("loading", showProgress);
  start({ hello: true }, "installer.worker");
  loaded = answer().then(() => {
    showProgress();
    warmUp();
  });
  loaded.catch(tellOfTheStop);

  onClick("choose", choose);
  // After the doctor or the plan to uninstall, it first shows its own plan again.
  onClick("install", () => (latest.task === "install" ? write() : plan("install")));
  onClick("doctor", () => plan("doctor"));
  onClick("uninstall", () => plan("uninstall"));
  onClick("remove", write);
  onClick("teach", teach);
  offerButtons(false);
  addEventListener("beforeunload", (event) => document.body.dataset.step === "writing" && event.preventDefault());

  const unfinished = withStorage((storage) => storage.getItem(UNFINISHED));
  say("choose", unfinished
    ? `This page was closed while it wrote to ${unfinished}. Your keymap is whole. Choose the drive again to finish.`
    : "Plug the keyboard in, and choose its drive, which is usually called CIRCUITPY.");
}

if (CAN_WRITE_DRIVES) {
  begin();
} else {
  say("by-hand", isSecureContext
    ? "This browser cannot write to a drive. Open this page in a current Chrome or Edge on a computer, or follow these steps."
    : "A page can write to a drive only from an https address or from localhost. Open it there, or follow these steps.");
  byId("by-hand").open = true;
}
