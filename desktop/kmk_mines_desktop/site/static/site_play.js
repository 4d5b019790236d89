// What the site adds to the simulator's page: the choice of board, and the save.

import { byId } from "./page.js";
import { start, tell } from "./program.js";
import { Stored, complain } from "./stored.js";

const chooser = byId("board");
const address = new URL(location);
const [save, results] = [new Stored("save"), new Stored("results")];
const isInAGame = () => document.body.classList.contains("unfinished");
let board = readBoard();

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
  chooser.value = board;
  start({ results: results.read() });
  tell({ play: { board, seed: readSeed(), save: save.read() } });
}

addEventListener("beforeunload", (event) => isInAGame() && event.preventDefault());
document.addEventListener("visibilitychange", () => tell({ visible: !document.hidden }));

let wasPointedAt = false;
chooser.addEventListener("pointerdown", () => (wasPointedAt = true));
chooser.addEventListener("blur", () => (wasPointedAt = false));
chooser.addEventListener("change", () => {
  if (isInAGame() && !confirm("Another keyboard ends the game that you have begun. Change it all the same?")) {
    chooser.value = board;
    return;
  }
  board = chooser.value;
  address.searchParams.set("board", board);
  history.replaceState(null, "", address);
  plugIn();
  // So that Space is Hyper. Somebody who chooses with the arrows may not have finished.
  if (wasPointedAt) byId("keyboard").focus({ preventScroll: true });
});

plugIn();
