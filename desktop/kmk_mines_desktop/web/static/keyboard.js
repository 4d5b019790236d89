// Draws the keyboard. A display shows only the pixels that its controller received.

const LIT = [225, 240, 255, 255];
const SHORT_NAMES = {
  Escape: "Esc", Backspace: "Bksp", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]",
  Backslash: "\\", Semicolon: ";", Quote: "'", Backquote: "`", Comma: ",", Period: ".", Slash: "/",
  ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", ShiftLeft: "L Shift",
  ShiftRight: "R Shift", PageUp: "PgUp", PageDown: "PgDn", Delete: "Del", Insert: "Ins",
};

export function add(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

function place(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, value);
}

export function buildKeyboard(root, board) {
  root.replaceChildren();
  place(root, {
    columns: Math.max(board.columns ?? 1, ...board.keys.map((key) => key.x + (key.width ?? 1) / 2)),
    rows: Math.max(0, ...board.keys.map((key) => key.y)) + 0.75,
    "flag-time": `${board.flagMs}ms`,
  });
  return board.keys.map((key, slot) => {
    const element = add(root, "div", "key");
    element.role = "legend" in key ? "img" : "button";
    Object.assign(element.dataset, { slot, name: key.name, code: key.code ?? "" });
    element.classList.toggle("start", slot === board.start);
    element.classList.toggle("no-socket", key.socket === false);
    place(element, { x: key.x, y: key.y, angle: key.angle ?? 0, width: key.width ?? 1 });
    element.classList.toggle("plain", !key.display);
    if (key.display) add(add(element, "div", "glass"), "canvas");
    if (key.code) {
      add(element, "span", "yours", SHORT_NAMES[key.code] ?? key.code.replace(/^(Key|Digit)/, ""));
    }
    if ("legend" in key) {
      element.dataset.legend = key.legend;
      add(element, "span", "legend", key.legend).classList.toggle("long", key.legend.length > 3);
    }
    if (key.role) add(element, "span", "role", key.role);
    return element;
  });
}

export function oledCanvas(root, index, picture) {
  let oled = root.querySelector(`#oled-${index}`);
  if (!oled) {
    oled = Object.assign(add(root, "div", "oled glass"), { id: `oled-${index}` });
    add(oled, "canvas");
    const columns = Number(root.style.getPropertyValue("--columns"));
    place(root, { columns: Math.max(columns, picture.place.x + 1.4) });
  }
  place(oled, { ...picture.place, width: picture.height === 32 ? 2.6 : 1.75 });
  return oled.firstChild;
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
