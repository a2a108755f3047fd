// The small charts under the heatmaps: words with a bar each, and the map.
import { element, refill, signed } from "./dom.js";

const value = (number) => (number > 0 && number < 0.005 ? number.toExponential(0).replace("-", "−") : signed(number));

// Words in reading order, each under a bar. `strip` is {title, words}, or {title, why} if it has none.
export function drawStrip(section, strip, remark, hint) {
  section.hidden = !strip;
  if (!strip) return;
  const words = strip.words ?? [];
  refill(section, words.length, () => [
    element("h2"),
    element("ol", words.map(() => element("li", element("u", element("i", element("b"))), element("bdi")))),
    element("p"),
  ]);
  const [title, list, said] = section.children;
  const top = Math.ceil(Math.max(1, ...words.map(([, number]) => number ?? 0)));
  title.replaceChildren(`${strip.title} `, hint && strip.words ? element("small", { "data-unsaved": "" }, hint) : "");
  words.forEach(([word, number], at) => {
    const item = list.children[at];
    item.className = number === null ? "skipped" : "";
    item.dataset.value = number ?? NaN;
    item.querySelector("i").style.height = `${(100 * Math.max(0, number ?? 0)) / top}%`;
    item.querySelector("b").textContent = number === null ? "no vector" : value(number);
    item.lastChild.textContent = word;
  });
  said.replaceChildren(...(strip.why ? [strip.why] : remark(strip)));
}

// Move overlapping dots apart, so that each number can be read, but not past `limits` along x and y.
function spaced(points, gap, limits) {
  const moved = points.map((point, i) => point && [point[0] + 0.01 * Math.cos(2.4 * i), point[1] + 0.01 * Math.sin(2.4 * i)]);
  const placed = moved.filter(Boolean);
  for (let round = 0; round < 30; round++) {
    for (const [i, p] of placed.entries()) {
      for (const q of placed.slice(0, i)) {
        const apart = [p[0] - q[0], p[1] - q[1]];
        const push = (gap / (Math.hypot(apart[0], apart[1]) || gap) - 1) / 2;
        for (const axis of push > 0 ? [0, 1] : []) {
          p[axis] = Math.max(-limits[axis], Math.min(limits[axis], p[axis] + push * apart[axis]));
          q[axis] = Math.max(-limits[axis], Math.min(limits[axis], q[axis] - push * apart[axis]));
        }
      }
    }
  }
  return moved;
}

// The sentences in two dimensions, on a scale that changes only if a dot would leave the frame.
// Lengths are in rem.
export function drawMap(section, { map, sentences }, colourOf, height) {
  section.hidden = !map;
  if (!map) return;
  refill(section, sentences, () => {
    const dots = sentences.map(({ number, label, parts }) => {
      const title = parts.map(([text]) => text).join("");
      return element("span", { title, style: `--label:${colourOf(label)}` }, number);
    });
    const frame = element(".frame", { role: "img", "aria-label": "The sentences on their first two principal components" }, dots);
    return [element("h2", "Map, after ", element("small", "PCA; dots kept apart")), frame];
  });
  const digits = Math.max(2, ...sentences.map(({ number }) => `${number}`.length));
  const limits = [5.6, height / 2 - 0.65];
  const room = (point) => point.map((x, axis) => limits[axis] / Math.abs(x));
  const scale = Math.min(limits[1] / 0.7, ...map.filter(Boolean).flatMap(room));
  spaced(map.map((point) => point?.map((x) => x * scale)), 0.4 + 0.37 * digits, limits).forEach((point, i) => {
    const dot = section.children[1].children[i];
    dot.hidden = !point;
    if (point) dot.style.translate = `calc(${point[0]}rem - 50%) calc(${-point[1]}rem - 50%)`;
  });
}
