// What the site adds to the simulator's page: the choice of board, and the save.

import { add } from "./keyboard.js";
import { byId } from "./page.js";
import { on, start, tell } from "./program.js";
import { StoredSave } from "./stored_save.js";

const chooser = byId("board");
const address = new URL(location);
const complaints = new Set();
const save = new StoredSave(complain);

function complain(text) {
  if (!complaints.has(text)) add(byId("complaints"), "p", "", text);
  complaints.add(text);
}

function readBoard() {
  const boards = [...chooser.options].map((option) => option.value);
  const wanted = address.searchParams.get("board") ?? boards[0];
  if (boards.includes(wanted)) return wanted;
  complain(`There is no board "${wanted}". The boards are ${boards.join(", ")}.`);
  return boards[0];
}

function readSeed() {
  const text = address.searchParams.get("seed");
  if (/^-?\d{1,15}$/.test(text)) return Number(text);
  if (text !== null) complain(`The seed must be a whole number, not "${text}".`);
  return null;
}

function plugIn() {
  start({ play: { board: chooser.value, seed: readSeed(), save: save.read() } });
}

on("save", (text) => save.write(text));
on("damaged", (text) => save.setAside(text));
document.addEventListener("visibilitychange", () => tell({ visible: !document.hidden }));

let wasPointedAt = false;
chooser.addEventListener("pointerdown", () => (wasPointedAt = true));
chooser.addEventListener("blur", () => (wasPointedAt = false));
chooser.addEventListener("change", () => {
  address.searchParams.set("board", chooser.value);
  history.replaceState(null, "", address);
  plugIn();
  // So that Space is Hyper. Somebody who chooses with the arrows may not have finished.
  if (wasPointedAt) byId("keyboard").focus({ preventScroll: true });
});

chooser.value = readBoard();
plugIn();
