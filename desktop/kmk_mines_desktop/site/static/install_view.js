// Draws what the program has found. Words from a drive only ever become text nodes.

export const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// The program's messages put code between backticks.
function words(text) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? element("code", "", part) : part));
}

function fill(id, ...children) {
  byId(id).replaceChildren(...children);
  byId(id).hidden = !children.some(Boolean);
}

export function say(step, text) {
  document.body.dataset.step = step;
  byId("said").replaceChildren(...words(text));
}

// A share of null is work of unknown length, and none hides the bar.
export function showProgress(share) {
  const bar = byId("work");
  bar.classList.toggle("idle", share === undefined);
  if (share === null) bar.removeAttribute("value");
  else bar.value = share ?? 0;
}

function drawKey({ x, y, legend, cell, control, starts }) {
  const roles = [control, starts && "start"].filter(Boolean);
  const key = element("li", "", element("b", legend.length > 3 ? "wordy" : "", legend));
  key.append(element("small", "", roles.join(", ")));
  key.classList.add("cap", ...(cell ? ["in-the-grid"] : []), ...(control ? ["is-a-control"] : []));
  key.classList.toggle("starts-a-game", starts);
  key.dataset.text = legend;
  if (cell ?? control) key.dataset.name = cell ?? control;
  key.style.setProperty("--across", x);
  key.style.setProperty("--down", y);
  return key;
}

function drawKeyboard(keys) {
  byId("your-keyboard").hidden = !keys.length;
  byId("caps").replaceChildren(...keys.map(drawKey));
  byId("caps").style.setProperty("--width", 1 + Math.max(0, ...keys.map((key) => key.x)));
  byId("caps").style.setProperty("--height", 1 + Math.max(0, ...keys.map((key) => key.y)));
  const size = [0, 1].map((axis) => 1 + Math.max(...keys.map((key) => key.cell?.split(",")[axis] ?? 0)));
  byId("grid-size").textContent = size.join(" × ");
}

function drawJob({ title, lines }) {
  const beginsAPart = (line) => line.startsWith("  @@"); // Of a difference.
  const kindOf = (line) => ({ "  +": "added", "  -": "removed" }[line.slice(0, 3)] ?? "");
  const shown = lines.map((line) => element("span", kindOf(line), beginsAPart(line) ? "   …\n" : `${line}\n`));
  const job = element("details", "", element("summary", "", title), element("pre", "", ...shown));
  job.open = lines.some(beginsAPart);
  return job;
}

const drawProblem = ([what, fix]) => element("li", "", element("b", "", ...words(what)), " ", ...words(fix));
const drawNote = (note) => element("li", "", ...words(note));

// Whatever the view lacks is hidden, so `show({})` clears the page.
export function show(view) {
  const { keys = [], warning = "", verdict = "", facts = {}, problems = [], notes = [], jobs = [] } = view;
  drawKeyboard(keys);
  fill("warning", ...words(warning));
  fill("verdict", ...words(verdict));
  byId("verdict").classList.toggle("obstacle", Boolean(view.has_an_obstacle));
  fill("facts", ...Object.entries(facts).flatMap(([name, fact]) => [element("dt", "", name), element("dd", "", fact)]));
  fill("problems", ...problems.map(drawProblem));
  fill("notes", ...notes.map(drawNote));
  byId("jobs").replaceChildren(...jobs.map(drawJob));
  byId("changes").hidden = !jobs.length;
  byId("next").hidden = true;
}

// `isSplit` is null where the rehearsal could not tell.
export function showNextSteps(isSplit) {
  byId("changes").hidden = true;
  byId("next").hidden = false;
  byId("other-half").hidden = isSplit === false;
  byId("if-split").hidden = isSplit === true;
}
