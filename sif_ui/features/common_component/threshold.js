// The queries' best cosines before and after removal, each with a threshold to drag.
// The line is the thumb of a range input that covers the chart, so keys and touch move it too.

const BINS = 50;
const add = (parent, tag, properties = {}, style = {}) => {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.style, style);
  return parent.appendChild(element);
};
const signed = (value, digits) => value.toFixed(digits).replace("-", "−");
const percent = (values, test) => `${Math.round((100 * values.filter(test).length) / values.length)}%`;

/** The share of the cosines in each bin of the scale from `low` to 1. */
function histogram(cosines, low) {
  const shares = Array(BINS).fill(0);
  for (const cosine of cosines) {
    shares[Math.min(BINS - 1, Math.floor((BINS * (cosine - low)) / (1 - low)))] += 1 / cosines.length;
  }
  return shares;
}

const OUTCOMES = { right: "answered rightly", wrong: "answered wrongly", refused: "refused" };

/** The share of all the queries with each outcome. `right` is less than 1 where the best results tie. */
function outcomesAt(threshold, { inside, outside, right }) {
  const all = [...inside, ...outside];
  const answered = all.filter((cosine) => cosine >= threshold).length / all.length;
  const rightly = right.reduce((sum, share, i) => sum + share * (inside[i] >= threshold), 0) / all.length;
  return { right: rightly, wrong: Math.max(0, answered - rightly), refused: 1 - answered };
}

function drawSide(parent, low, side) {
  const left = (cosine) => `${(100 * (cosine - low)) / (1 - low)}%`;
  const shares = { inside: histogram(side.inside, low), outside: histogram(side.outside, low) };
  const tallest = Math.max(...shares.inside, ...shares.outside);
  const figure = add(parent, "div", { className: side.code });
  add(figure, "h4", { textContent: side.title });
  const reading = add(figure, "output");
  const plot = add(figure, "div", { className: "plot" });
  for (const [kind, name] of [["inside", "in scope"], ["outside", "out of scope"]]) {
    if (!side[kind].length) continue;
    const bars = add(plot, "div", { className: `bars ${kind}` });
    for (const share of shares[kind]) add(bars, "i", {}, { height: `${(100 * share) / tallest}%` });
    add(bars, "small", { textContent: name });
  }
  if (side.old !== null) {
    const old = add(plot, "div", { className: "old" }, { left: left(side.old) });
    add(old, "small", { textContent: "old" });
  }
  const line = add(plot, "div", { className: "line" });
  const range = { type: "range", min: low, max: 1, step: 0.001, value: side.threshold };
  const input = add(plot, "input", { ...range, ariaLabel: `Threshold: ${side.title}` });
  input.dataset.unsaved = "";
  const axis = add(figure, "div", { className: "axis" });
  for (let fifths = Math.round(5 * low); fifths <= 5; fifths++) {
    add(axis, "small", { textContent: signed(fifths / 5, 1) }, { left: left(fifths / 5) });
  }
  const outcomes = add(figure, "div", { className: "outcomes" });

  const show = (threshold, shares = outcomesAt(threshold, side)) => {
    outcomes.replaceChildren();
    const [bar, key] = [add(outcomes, "div"), add(outcomes, "p")];
    for (const [kind, name] of Object.entries(OUTCOMES)) {
      add(bar, "i", { className: kind }, { flexGrow: shares[kind] });
      add(key, "span", { className: kind, textContent: `${Math.round(100 * shares[kind])}% ${name}` });
    }
    line.style.left = left(threshold);
    const kept = percent(side.inside, (cosine) => cosine >= threshold);
    const rejected = percent(side.outside, (cosine) => cosine < threshold);
    reading.textContent = side.outside.length
      ? `At ${signed(threshold, 3)}: keeps ${kept} in scope, rejects ${rejected} out of scope.`
      : `At ${signed(threshold, 3)}: keeps ${kept} of the queries.`;
  };
  input.oninput = () => show(input.valueAsNumber);
  show(side.threshold, side.outcomes ?? undefined);
}

export default function ({ data, parentElement }) {
  const previous = parentElement.querySelector(".sif-threshold");
  if (previous?.drawn === data) return; // Keep the lines where the visitor has dragged them.
  previous?.remove();
  const sides = JSON.parse(data);
  const lowest = sides.flatMap((side) => [...side.inside, ...side.outside]).reduce((a, b) => Math.min(a, b), 0);
  const chart = add(parentElement, "div", { className: "sif-threshold", drawn: data });
  Object.assign(chart, { role: "figure", ariaLabel: "Each query's best cosine" });
  chart.dataset.chart = "threshold";
  const rows = (side, kind) => side[kind].map((cosine) => [side.title, kind === "inside", cosine]);
  chart.sifRows = () => [
    ["side", "in scope", "best cosine"],
    ...sides.flatMap((side) => [...rows(side, "inside"), ...rows(side, "outside")]),
  ];
  for (const side of sides) drawSide(chart, Math.floor(5 * lowest) / 5, side);
}
