// Shapes in SVG. A point is [x, y] in pixels. Colours are attributes, so that a saved copy keeps them.

export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}

let lineScale = 1; // Lines grow with the page's text, as on a projector.

// The theme's colours, as board.css gives them to an element. Call this before drawing.
export function palette(inside) {
  lineScale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const style = getComputedStyle(inside);
  const names = ["paper", "ink", "soft", "panel", "line", "weights", "c0", "rest", "before", "mark"];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
}

const hundredths = (value) => Math.round(100 * value) / 100;

export const through = (points) => `M${points.map(([x, y]) => `${hundredths(x)} ${hundredths(y)}`).join("L")}`;

export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

// The point that lies so many pixels past `to`, on the line from `from`.
export function beyond(from, to, pixels) {
  const share = pixels / (distance(from, to) || 1);
  return [to[0] + share * (to[0] - from[0]), to[1] + share * (to[1] - from[1])];
}

export const stroke = (d, colour, width, more) =>
  shape("path", { d, fill: "none", stroke: colour, "stroke-width": lineScale * width, "stroke-linecap": "round", ...more });

export function arrow(from, to, colour, width, more) {
  const head = Math.min(lineScale * (5 + 2.6 * width), 0.7 * distance(from, to));
  const neck = beyond(from, to, -head);
  const [dx, dy] = [0.42 * (to[1] - neck[1]), 0.42 * (neck[0] - to[0])];
  const tip = through([[neck[0] + dx, neck[1] + dy], to, [neck[0] - dx, neck[1] - dy]]);
  return shape("g", more, stroke(through([from, neck]), colour, width), shape("path", { d: tip, fill: colour }));
}

// A colour that suits a line is too faint for text on white.
const darker = (colour) =>
  colour.replace(/[0-9a-f]{2}/gi, (channel) => Math.round(0.76 * parseInt(channel, 16)).toString(16).padStart(2, "0"));

// Text centred on a point. The halo keeps it readable over lines.
export function written(text, [x, y], colour, size, halo, more) {
  const centred = { x, y, "text-anchor": "middle", "dominant-baseline": "central" };
  const outline = halo && { stroke: halo, "stroke-width": size / 3.5, "stroke-linejoin": "round", "paint-order": "stroke" };
  const fill = halo === "#fff" ? darker(colour) : colour;
  return shape("text", { ...centred, ...outline, fill, "font-size": size, "font-weight": 600, ...more }, `${text}`);
}

export const degrees = (radians) => `${((180 * radians) / Math.PI).toFixed(1)}°`;

// Shapes that the lesson's text can point at by these names; see static/pointing.js.
export const part = (names, ...shapes) => shape("g", { "data-part": names }, ...shapes);

export const disc = ([cx, cy], r, fill, more) => shape("circle", { cx, cy, r, fill, ...more });

// Plain text for an axis. `anchor` is "start", "middle" or "end".
export const tick = (text, point, { colours, em }, anchor = "middle") =>
  written(text, point, colours.soft, 0.8 * em, null, { "font-weight": 400, "text-anchor": anchor });

const WIDE = /[\u2e80-\ud7a3]/g; // Chinese, Japanese and Korean characters, twice as wide as a letter

export const textWidth = (text, size) => 0.6 * size * (text.length + (text.match(WIDE)?.length ?? 0));

// A function that writes names within `width`. A name that would overlap an earlier one is left out.
export function nameWriter(width, halo) {
  const taken = [];
  return (text, point, colour, size) => {
    const half = textWidth(text, size) / 2;
    const [x, y] = [Math.max(half, Math.min(width - half, point[0])), point[1]];
    if (taken.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < size)) return null;
    taken.push({ x, y, half });
    return written(text, [x, y], colour, size, halo);
  };
}
