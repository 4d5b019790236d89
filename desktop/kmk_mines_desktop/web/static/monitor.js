// What the pages of a game show around it: the headline, the clock, proofs and the results.

import { add } from "./keyboard.js";
import { byId, keys } from "./page.js";

const COPIED_MS = 2000;

async function copy(button, text, labels) {
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = labels.copied;
    setTimeout(() => (button.textContent = labels.copy), COPIED_MS);
  } catch { // The browser has refused, so the player gets the text to copy by hand.
    const shown = byId("results").querySelector("pre") ?? add(byId("results"), "pre", "", text);
    getSelection().selectAllChildren(shown);
  }
}

export const monitor = {
  headline(text) {
    byId("headline").textContent = text;
  },
  clock(time) {
    byId("clock").textContent = time;
  },
  mood(mood) {
    document.body.dataset.mood = mood;
  },
  language(code) {
    for (const id of ["game", "results"]) byId(id).lang = code;
  },
  marks(marks) {
    for (const key of keys) key.dataset.mark = marks[key.dataset.name] ?? "";
  },
  roles(roles) {
    for (const key of keys) key.dataset.role = roles[key.dataset.name] ?? "";
  },
  unfinished(isUnfinished) {
    document.body.classList.toggle("unfinished", isUnfinished);
  },
  results({ trouble, today, streak, best, text, labels }) {
    const root = byId("results");
    root.replaceChildren();
    if (today) {
      add(root, "span", "", today).id = "todays-result";
      add(root, "b", "", streak).id = "streak";
    }
    if (text) {
      const button = add(root, "button", "quiet", labels.copy);
      button.addEventListener("click", () => copy(button, text, labels));
    }
    if (best?.length) {
      const list = Object.assign(add(root, "ul"), { id: "best", ariaLabel: labels.best_times });
      for (const time of best) add(list, "li", "", time);
    }
    if (trouble) add(root, "p", "", trouble);
  },
};
