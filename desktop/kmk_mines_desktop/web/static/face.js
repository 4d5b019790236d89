// Draws a face on a key: its pictures, then a large sign or its words.

import { add } from "./keyboard.js";

const SVG = "http://www.w3.org/2000/svg";
const THEMED = { closed: "closed", flag: "flag", counter: "flag", mine: "mine" };

// The drawings join the page once, so that none is fetched in mid-game.
for (const file of ["themes.svg", "pictures.svg"]) {
  fetch(file).then((response) => response.text()).then((text) => {
    const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    for (const symbol of sheet.children) symbol.id = `art-${symbol.id}`;
    document.body.appendChild(sheet).style.display = "none";
  });
}

// A layer is a name, and after an @ how far it moves aside. "ocean/flag" is that theme's flag.
function addLayer(parent, layer, theme) {
  const [name, shift = 0] = layer.split("@");
  const themed = name.includes("/") ? name.replace("/", "-") : THEMED[name] && `${theme}-${THEMED[name]}`;
  const picture = parent.appendChild(document.createElementNS(SVG, "svg"));
  const use = picture.appendChild(document.createElementNS(SVG, "use"));
  use.setAttribute("href", `#art-${themed ?? name}`);
  picture.dataset.side = Math.sign(shift);
}

// A face that is drawn anew plays its animation, so one that has not changed is left alone.
export function showFace(key, face, theme) {
  const wanted = JSON.stringify([face, theme]);
  const earlier = key.querySelector(".face");
  if (earlier?.shown === wanted) return;
  const wasClosed = earlier?.classList.contains("closed");
  earlier?.remove();
  if (!face) return;
  const element = Object.assign(add(key, "div", "face"), { shown: wanted, ariaHidden: true });
  const layers = face.art.split(" ").filter(Boolean);
  const isClosed = layers.includes("closed") || layers.includes("frame");
  element.dataset.letter = face.letter;
  element.classList.toggle("closed", isClosed);
  element.classList.toggle("opening", Boolean(wasClosed) && !isClosed);
  element.classList.toggle("lit", face.lit);
  element.classList.toggle("blank", !(layers.length || face.sign || face.words));
  if (layers.length) {
    const art = add(element, "div", "art");
    for (const layer of layers) addLayer(art, layer, theme);
  }
  if (face.sign) Object.assign(add(element, "span", "sign", face.sign).dataset, { sign: face.sign, size: face.sign.length });
  if (face.words) {
    const longest = Math.max(...face.words.split(/[ -]/).map((word) => word.length));
    add(element, "span", "words", face.words).style.setProperty("--letters", Math.max(longest, face.words.length / 3));
  }
}
