// The queries' best cosines before and after removal, each with a threshold to drag.
// The line is the thumb of a range input that covers the chart, so keys and touch move it too.

const add = (parent, tag, properties = {}, style = {}) => {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.style, style);
  return parent.appendChild(element);
};
const signed = (value, digits) => value.toFixed(digits).replace("-", "−");
const percent = (values, test) => `${Math.round((100 * values.filter(test).length) / values.length)}%`;

function drawSide(parent, scale, side) {
  const left = (cosine) => `${(100 * (cosine - scale.low)) / (scale.high - scale.low)}%`;
  const figure = add(parent, "div", { className: side.code });
  add(figure, "h4", { textContent: side.title });
  const reading = add(figure, "output");
  const plot = add(figure, "div", { className: "plot" });
  for (const [kind, name] of [["inside", "in scope"], ["outside", "out of scope"]]) {
    if (!side[kind].length) continue;
    const bars = add(plot, "div", { className: `bars ${kind}` });
    for (const height of scale[side.code][kind]) add(bars, "i", {}, { height: `${100 * height}%` });
    add(bars, "small", { textContent: name });
  }
  if (side.old !== null) {
    const old = add(plot, "div", { className: "old" }, { left: left(side.old) });
    add(old, "small", { textContent: "old" });
  }
  const line = add(plot, "div", { className: "line" });
  const range = { type: "range", min: scale.low, max: scale.high, step: 0.001, value: side.threshold };
  const input = add(plot, "input", { ...range, ariaLabel: `Threshold: ${side.title}` });
  input.dataset.unsaved = "";
  const axis = add(figure, "div", { className: "axis" });
  for (const tick of scale.ticks) add(axis, "small", { textContent: signed(tick, 1) }, { left: left(tick) });

  const show = (threshold) => {
    line.style.left = left(threshold);
    const kept = percent(side.inside, (cosine) => cosine >= threshold);
    const rejected = percent(side.outside, (cosine) => cosine < threshold);
    reading.textContent = side.outside.length
      ? `At ${signed(threshold, 3)}: keeps ${kept} in scope, rejects ${rejected} out of scope.`
      : `At ${signed(threshold, 3)}: keeps ${kept} of the queries.`;
  };
  input.oninput = () => show(input.valueAsNumber);
  show(side.threshold);
}

export default function ({ data, parentElement }) {
  const previous = parentElement.querySelector(".sif-threshold");
  if (previous?.drawn === data) return; // Keep the lines where the visitor has dragged them.
  previous?.remove();
  const { scale, sides } = JSON.parse(data);
  const chart = add(parentElement, "div", { className: "sif-threshold", drawn: data });
  Object.assign(chart, { role: "figure", ariaLabel: "Each query's best cosine" });
  chart.dataset.chart = "threshold";
  const rows = (side, kind) => side[kind].map((cosine) => [side.title, kind === "inside", cosine]);
  chart.sifRows = () => [
    ["side", "in scope", "best cosine"],
    ...sides.flatMap((side) => [...rows(side, "inside"), ...rows(side, "outside")]),
  ];
  for (const side of sides) drawSide(chart, scale, side);
}
