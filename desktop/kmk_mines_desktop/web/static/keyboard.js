// Draws the keyboard. A display shows only the pixels that its controller received.

const LIT = [225, 240, 255, 255];
const PLACE = ["x", "y", "width", "height", "angle"];

export function add(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

function setVariables(element, values, prefix = "") {
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) element.style.setProperty(`--${prefix}${name}`, value);
  }
}

// The style sheet chooses between the wide place and the narrow one.
function place(element, part) {
  const pick = (from) => Object.fromEntries(PLACE.map((name) => [name, from[name]]));
  setVariables(element, pick(part), "wide-");
  setVariables(element, pick(part.narrow ?? part), "narrow-");
}

function sizeOf(board) {
  return board.size ?? [
    Math.max(board.columns ?? 1, ...board.keys.map((key) => key.x + (key.width ?? 1) / 2)),
    Math.max(0, ...board.keys.map((key) => key.y)) + 0.5,
  ];
}

function addKey(root, key, slot) {
  const element = add(root, "div", "key");
  Object.assign(element.dataset, { slot, name: key.name });
  element.classList.toggle("cell", key.name.includes(","));
  element.classList.toggle("no-socket", key.socket === false);
  element.classList.toggle("plain", !key.display);
  place(element, key);
  if (key.display) add(add(element, "div", "glass"), "canvas");
  if ("legend" in key) {
    element.role = "img";
    element.ariaLabel = element.dataset.legend = key.legend;
    const legend = add(element, "span", "legend", key.legend);
    legend.classList.toggle("long", key.legend.length > 3);
    legend.style.setProperty("--letters", key.legend.length);
    legend.classList.toggle("digit", /^\d$/.test(key.legend));
  }
  if (key.role) add(element, "span", "role", key.role);
  return element;
}

export function buildKeyboard(root, board) {
  root.replaceChildren();
  const [columns, rows] = sizeOf(board);
  const [narrowColumns, narrowRows] = board.narrowSize ?? [columns, rows];
  setVariables(root, { columns, rows }, "wide-");
  setVariables(root, { columns: narrowColumns, rows: narrowRows }, "narrow-");
  for (const oled of board.oleds ?? []) {
    const element = add(root, "div", "oled glass");
    place(element, oled);
    add(element, "canvas");
  }
  return board.keys.map((key, slot) => addKey(root, key, slot));
}

export function paint(canvas, { glow, width, height, bits }) {
  const bytes = atob(bits);
  const image = new ImageData(width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7))) image.data.set(LIT, pixel * 4);
  }
  Object.assign(canvas, { width, height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  canvas.style.opacity = glow;
}
