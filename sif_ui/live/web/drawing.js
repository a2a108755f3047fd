// Shapes in SVG. A point is [x, y] in pixels. Colours are attributes, so that a saved copy keeps them.

export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}

// The theme's colours, as board.css gives them to an element.
export function palette(inside) {
  const style = getComputedStyle(inside);
  const names = ["paper", "ink", "soft", "panel", "line", "weights", "c0", "rest", "before"];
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
  shape("path", { d, fill: "none", stroke: colour, "stroke-width": width, "stroke-linecap": "round", ...more });

export function arrow(from, to, colour, width, more) {
  const head = Math.min(5 + 2.6 * width, 0.7 * distance(from, to));
  const neck = beyond(from, to, -head);
  const [dx, dy] = [0.42 * (to[1] - neck[1]), 0.42 * (neck[0] - to[0])];
  const tip = through([[neck[0] + dx, neck[1] + dy], to, [neck[0] - dx, neck[1] - dy]]);
  return shape("g", more, stroke(through([from, neck]), colour, width), shape("path", { d: tip, fill: colour }));
}

// Text centred on a point. The halo keeps it readable over lines.
export function written(text, [x, y], colour, size, halo, more) {
  const centred = { x, y, "text-anchor": "middle", "dominant-baseline": "central" };
  const outline = halo && { stroke: halo, "stroke-width": size / 3.5, "stroke-linejoin": "round", "paint-order": "stroke" };
  return shape("text", { ...centred, ...outline, fill: colour, "font-size": size, "font-weight": 600, ...more }, `${text}`);
}

export const degrees = (radians) => `${((180 * radians) / Math.PI).toFixed(1)}°`;
