// The board is one stop for Tab, and in a game the arrows move the focus among its keys.

import { keys } from "./page.js";

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 3; // So that a step keeps to its row or column.

let current = null;

export function resetCursor() {
  current = keys.find((key) => key.dataset.name === "0,0") ?? keys[0];
  for (const key of keys) {
    key.role = "button";
    key.tabIndex = key === current ? 0 : -1;
    key.addEventListener("focus", () => {
      current.tabIndex = -1;
      current = key;
      current.tabIndex = 0;
    });
  }
}

export function showCursor() {
  current.focus();
}

export function moveCursor(code) {
  const next = current === document.activeElement ? nextCell(ARROWS[code]) ?? nearest(ARROWS[code]) : current;
  next?.focus();
}

function nextCell([across, down]) {
  const [x, y] = current.dataset.name.split(",").map(Number);
  return keys.find((key) => key.dataset.name === `${x + across},${y + down}`);
}

// Off the grid, only keys that do something in a game count.
function nearest([across, down]) {
  if (current.classList.contains("cell") && down !== 1) return null;
  const from = middle(current);
  const candidates = keys
    .filter((key) => key.dataset.code && (!across || !key.classList.contains("cell")))
    .map((key) => {
      const [x, y] = middle(key).map((value, axis) => value - from[axis]);
      const ahead = x * across + y * down;
      return { key, ahead, cost: ahead + SIDEWAYS_COST * Math.abs(x * down + y * across) };
    })
    .filter(({ ahead }) => ahead > current.offsetHeight / 2);
  return candidates.sort((one, other) => one.cost - other.cost)[0]?.key;
}

function middle(key) {
  const { x, y, width, height } = key.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}
