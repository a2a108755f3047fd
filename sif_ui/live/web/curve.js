// SIF's weight against a word's frequency, with some words on it.
//
// content = {a, words: [{word, p, weight}], others: [{name, colour, points}]}
// A word without a `weight` has SIF's. `others` are the curves of other weightings.
import { element, scientific } from "./dom.js";
import { disc, nameWriter, part, stroke, textWidth, through, tick, written } from "./drawing.js";
import { phrase } from "./labels.js";
import { sifWeight } from "./method.js";
import { Sheet } from "./sheet.js";

const [RAREST, COMMONEST] = [1e-8, 0.3]; // the least that the axis spans
const DASHES = ["7 6", "1 6"];

function curvePicture({ a, words, others }, frame) {
  const { width, height, em, colours } = frame;
  const ps = words.map(({ p }) => p);
  const [low, high] = [Math.min(RAREST, ...ps), Math.max(COMMONEST, ...ps)].map(Math.log10);
  const otherWeights = others.flatMap(({ points }) => points.map(([, weight]) => weight));
  const highest = Math.max(1, ...words.map(({ weight }) => weight), ...otherWeights);
  const [left, right, top, bottom] = [2.2 * em, width - 0.6 * em, 1.7 * em, height - 2.8 * em];
  const place = ([p, weight]) => [
    left + ((right - left) * (Math.log10(p) - low)) / (high - low),
    bottom - ((bottom - top) * weight) / highest,
  ];

  const levels = [0, 0.5, 1].map((share) => share * Math.floor(highest + 0.01));
  const grid = levels.map((level) => {
    const [, y] = place([1, level]);
    const line = stroke(`M${left} ${y}H${right}`, colours.line, 1);
    return [line, tick(level, [left - 0.4 * em, y], frame, "end")];
  });
  const powers = [-2, -4, -6, -8, -10, -12].filter((power) => power >= low);
  const ticks = powers.map((n) =>
    tick(`1e${n}`, [place([10 ** n, 0])[0], bottom + 0.8 * em], frame),
  );
  const sif = Array.from({ length: 121 }, (_, i) => 10 ** (low + ((high - low) * i) / 120));
  const half = place([Math.min(a, 10 ** high), sifWeight(Math.min(a, 10 ** high), a)]);
  const isOnAxis = a <= 10 ** high;

  // A name stands to the right of its dot if there is room, and otherwise on another side.
  const name = nameWriter(width, colours.paper);
  const border = [half[0] - textWidth("p(w) = a", 0.8 * em) / 2 - 0.2 * em, bottom - 0.7 * em];
  const borderName = isOnAxis && name("p(w) = a", border, colours.soft, 0.8 * em);
  const named = words
    .toSorted((x, y) => x.p - y.p)
    .map(({ word, p, weight }) => {
      const [[x, y], aside] = [place([p, weight]), textWidth(word, 0.9 * em) / 2 + 0.45 * em];
      return name(word, [x + aside, y - 0.55 * em], colours.ink, 0.9 * em);
    });
  const dots = words.map(({ word, p, weight }) => {
    const dot = disc(place([p, weight]), 0.3 * em, colours.weights, { stroke: colours.paper });
    dot.append(document.createElementNS(dot.namespaceURI, "title"));
    dot.firstChild.textContent = `${word}: ${scientific(weight)}`;
    return dot;
  });
  return [
    grid,
    ticks,
    tick(phrase("curve_x"), [(left + right) / 2, height - 0.7 * em], frame),
    written(phrase("curve_y"), [0, 0.6 * em], colours.soft, 0.8 * em, null, {
      "text-anchor": "start",
    }),
    others.map(({ colour, points }, at) =>
      part(
        "other",
        stroke(through(points.map(place)), colour, 2.5, { "stroke-dasharray": DASHES[at] }),
      ),
    ),
    part("curve", stroke(through(sif.map((p) => place([p, sifWeight(p, a)]))), colours.weights, 3)),
    isOnAxis &&
      part(
        "border",
        stroke(`M${half}V${bottom}`, colours.soft, 1.5, { "stroke-dasharray": "2 4" }),
        borderName,
      ),
    part("words", dots, named),
  ];
}

export class Curve {
  constructor(parent) {
    this.root = parent.appendChild(element(".curve"));
    this.legend = this.root.appendChild(element(".legend"));
    this.sheet = new Sheet(this.root, phrase("curve_name"));
  }

  show({ a, words, others = [] }) {
    const weighed = words.map((each) => ({ weight: sifWeight(each.p, a), ...each }));
    this.content = { a, words: weighed, others };
    const entry = ({ name, colour }) =>
      element("span", element("i.dot", { style: `background:${colour}` }), name);
    const curves = [{ name: `SIF, a = ${scientific(a)}`, colour: "var(--weights)" }, ...others];
    this.legend.replaceChildren(...(others.length ? curves.map(entry) : []));
    this.sheet.draw((frame) => curvePicture(this.content, frame));
  }

  // How far SIF's curve is from the first of the others, on average.
  gap() {
    const { a, others } = this.content;
    const gaps = others[0].points.map(([p, weight]) => Math.abs(weight - sifWeight(p, a)));
    return gaps.reduce((sum, gap) => sum + gap) / gaps.length;
  }

  numbers() {
    const { a, words, others } = this.content;
    const own = others[0].points.map(([p]) => [p, sifWeight(p, a)]);
    const curves = [{ name: `SIF, a = ${scientific(a)}`, points: own }, ...others];
    return [
      ["series", "word", "p(w)", "weight"],
      ...words.map(({ word, p, weight }) => ["these words", word, p, weight]),
      ...curves.flatMap(({ name, points }) => points.map((point) => [name, "", ...point])),
    ];
  }
}
