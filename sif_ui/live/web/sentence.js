// Algorithm 1 on one sentence: its tokens, their frequencies, their weights, and their average.
//
// sentence = {text, total, tokens: [{word, p, vector}], a, stops, bestA, others, notes}
// `tokens` are the first of the `total`, in order. One without a vector has only its word.
// With `bestA` it has a slider of its own; the app has one in its sidebar. `others` are as in curve.js.
import { paint } from "./colours.js";
import { Controls } from "./controls.js";
import { Curve } from "./curve.js";
import { element, grouped, scientific, signed } from "./dom.js";
import { arrow, beyond, degrees, distance, nameWriter, palette, part, shape, stroke, through } from "./drawing.js";
import { phrase, say } from "./labels.js";
import { sifWeight } from "./method.js";
import { weightRemark } from "./remarks.js";
import { drawStrip } from "./strips.js";
import { angleBetween, combine, dot, norm, quantile, times } from "./vectors.js";

const STRIP_LENGTH = 12; // numbers of a vector that are shown as colours

// The commonest word and the rarest. The word "a" is passed over, as it would be taken for the number a.
function extremes(known) {
  const others = known.filter(({ word }) => word !== "a");
  const byFrequency = (others.length ? others : known).toSorted((x, y) => y.p - x.p);
  return byFrequency[0].word === byFrequency.at(-1).word ? [byFrequency[0]] : [byFrequency[0], byFrequency.at(-1)];
}

function drawTokens(body, { tokens }, known, look) {
  const sizes = known.flatMap(({ vector }) => Array.from(vector.slice(0, STRIP_LENGTH), Math.abs));
  const darkest = quantile(sizes, 0.88) || 1;
  const cell = (value) => {
    const made = element("i", { title: value.toFixed(4) });
    paint(made, value / darkest, look.scale);
    return made;
  };
  const chip = (token) =>
    token.vector
      ? element("li", element("small", "w", element("sub", known.indexOf(token) + 1)), element("bdi", { "data-part": "words" }, token.word), element("u", { "data-part": "vectors" }, Array.from(token.vector.slice(0, STRIP_LENGTH), cell)))
      : element("li", element("small", say("no_vector")), element("s", token.word));
  const [d, skipped] = [known[0].vector.length, tokens.length - known.length];
  const remark = say("tokens_remark", { n: known.length, shown: Math.min(d, STRIP_LENGTH), d });
  body.replaceChildren(element("ol.chips", tokens.map(chip)), element("p", remark, " ", skipped > 0 && say("tokens_skipped", { n: skipped })));
}

function drawFrequencies(body, { tokens }, known) {
  const words = tokens.map(({ word, p = null }) => [word, p]);
  const often = ({ word, p }) => (p ? say("one_in", { word, n: grouped(+(1 / p).toPrecision(2)) }) : say("no_count", { word }));
  const logarithmic = { height: (p) => 1 + Math.log10(p) / 8, text: (p) => scientific(+p.toPrecision(2)) };
  drawStrip(body, { title: phrase("frequencies_title"), words }, () => extremes(known).flatMap((token) => [...often(token), " "]), logarithmic);
}

function drawWeights(body, { tokens, a }, known) {
  const words = tokens.map(({ word, p, vector }) => [word, vector ? sifWeight(p, a) : null]);
  const working = ({ word, p }) => element("span.working", say("working", { word, a: scientific(a), p: scientific(p), weight: sifWeight(p, a).toPrecision(2) }));
  drawStrip(body, { title: phrase("weights_formula"), words }, (strip) => [...extremes(known).map(working), ...weightRemark(strip)]);
}

// The plane of the plain sum and of the rarest word. It does not depend on a, so the arrows only shrink.
function planeOf(plain, rarest) {
  const across = times(plain, 1 / (norm(plain) || 1));
  const up = combine([rarest, across], [1, -dot(rarest, across)]);
  return [across, times(up, norm(up) > 1e-6 * norm(rarest) ? 1 / norm(up) : 0)];
}

// The corners of a path of steps, each scaled by its weight.
function headToTail(steps, weights) {
  const corners = [[0, 0]];
  steps.forEach((step, i) => corners.push(corners[i].map((x, axis) => x + weights[i] * step[axis])));
  return corners;
}

function drawAverage(body, { a, stops }, known) {
  const weightsAt = (stop) => known.map(({ p }) => sifWeight(p, stop));
  const [vectors, rarest] = [known.map(({ vector }) => vector), extremes(known).at(-1)];
  const [ones, weights] = [known.map(() => 1), weightsAt(a)];
  const [plain, weighted] = [combine(vectors, ones), combine(vectors, weights)];
  const axes = planeOf(plain, rarest.vector);
  const steps = vectors.map((vector) => axes.map((axis) => dot(vector, axis)));
  const [colours, em, width] = [palette(body), parseFloat(getComputedStyle(body).fontSize), body.clientWidth];

  // The frame holds the path at every stop of the slider, so it keeps still.
  const reached = [ones, ...stops.map(weightsAt)].flatMap((each) => headToTail(steps, each));
  const [left, right, down, up] = [0, 1].flatMap((axis) => [-1, 1].map((sign) => Math.max(...reached.map((corner) => sign * corner[axis]))));
  const scale = Math.min((width - 4.5 * em) / (left + right || 1), (getComputedStyle(body).getPropertyValue("--drawn") * em) / (down + up || 1e-9));
  const height = scale * (down + up) + 5 * em;
  const place = ([x, y]) => [(width + scale * (left - right) - em) / 2 + scale * x, 3 * em + scale * (up - y)];
  const [before, after] = [ones, weights].map((each) => headToTail(steps, each).map(place));
  const name = nameWriter(width, colours.paper);
  const chain = (corners, colour, thickness, kind) => known.map((_, i) => arrow(corners[i], corners[i + 1], colour, thickness, { class: kind }));
  // A name stands below its arrow or on its right. With `above`, a level arrow has it on top.
  const beside = (corners, colour, above) => (i) => {
    const [[x, y], [toX, toY], { word }] = [corners[i], corners[i + 1], known[i]];
    const side = above && toX - x > 2 * Math.abs(toY - y) ? -1 : 1;
    const share = (side * em) / (distance([x, y], [toX, toY]) || 1);
    return name(word, [(x + toX) / 2 + share * (y - toY) * (0.5 + 0.28 * word.length), (y + toY) / 2 + share * (toX - x) * 0.85], colour, 0.95 * em);
  };
  const rarestFirst = [...known.keys()].sort((i, j) => known[i].p - known[j].p);
  const kept = rarestFirst.filter((i) => weights[i] > 0.5 * Math.max(...weights) && distance(after[i + 1], before[i + 1]) > em);
  const [start, plainEnd, end] = [before[0], before.at(-1), after.at(-1)];
  const ray = stroke(through([start, beyond(start, end, width)]), colours.rest, 1, { "stroke-dasharray": "2 5" });
  const sums = [part("plain", arrow(start, plainEnd, colours.before, 1, { "stroke-dasharray": "5 5" })), part("sum", ray, arrow(start, end, colours.rest, 4))];
  const labels = [
    name(phrase("weighted_sum"), [end[0], end[1] - 1.3 * em], colours.rest, em),
    name(phrase("plain_sum"), [plainEnd[0], plainEnd[1] - 1.1 * em], colours.soft, 0.9 * em),
    ...rarestFirst.map(beside(before, colours.soft)),
    ...kept.map(beside(after, colours.weights, true)),
  ];
  const frame = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": phrase("average_name") };
  const cosine = (sum) => signed(Math.cos(angleBetween(sum, rarest.vector)));
  const remark = [say("average_turn", { angle: degrees(angleBetween(plain, weighted)) }), " ", say("average_rarest", { word: rarest.word, before: cosine(plain), after: cosine(weighted) })];
  body.replaceChildren(
    shape("svg", frame, part("plain", chain(before, colours.before, 1.5, "before")), sums, part("weighted", chain(after, colours.weights, 2.5, "after")), labels),
    element("p", ...remark),
    element("p.about", say("average_note", { d: plain.length })),
  );
}

function drawGap(body, { a }, known, look, curve) {
  body.replaceChildren(element("p", say("curves_apart", { a: scientific(a), gap: curve.gap().toFixed(2) })));
}

const STEPS = { tokens: drawTokens, frequencies: drawFrequencies, weights: drawWeights, average: drawAverage, word2vec: drawGap };

export class SentenceFigure {
  // `ask` receives {text} at each key, and {a} where a drag ends.
  constructor(parent, ask, name) {
    Object.assign(this, { ask, name });
    this.box = element("input", { type: "text", dir: "auto", maxlength: 1000, spellcheck: "false", placeholder: phrase("type_a_sentence") });
    this.box.oninput = () => ask({ text: this.box.value });
    this.top = element(".top", element("label.typed", { "data-unsaved": "" }, say("your_sentence"), this.box));
    [this.body, this.notes] = [element(["frequencies", "weights"].includes(name) ? `.strip.${name}` : `.${name}`), element(".notes")];
    this.charts = element(".charts");
    if (["weights", "word2vec"].includes(name)) this.curve = new Curve(this.charts);
    this.charts.append(this.body);
    this.root = parent.appendChild(element(".sentence", this.top, this.charts, this.notes));
    new ResizeObserver(() => this.latest && this.draw()).observe(this.top);
  }

  show(sentence, look) {
    Object.assign(this, { latest: sentence, look });
    if (!this.box.matches(":focus")) this.box.value = sentence.text;
    if (sentence.bestA && ["weights", "average", "word2vec"].includes(this.name) && this.controls?.stops.join() !== sentence.stops.join()) {
      this.controls?.root.remove();
      this.controls = new Controls(this.top, sentence, () => this.draw(), this.ask);
    }
    this.draw();
  }

  draw() {
    const sentence = { ...this.latest, ...this.controls?.dragged };
    const { tokens, total, a, others, notes = [] } = sentence;
    const known = tokens.filter(({ vector }) => vector);
    const why = !known.length && phrase(tokens.length ? "no_vectors" : "no_words");
    const cut = tokens.length < total && phrase("first_tokens", { n: tokens.length, total: grouped(total) });
    this.controls?.show({ a });
    this.notes.replaceChildren(...[...notes, why, cut].filter(Boolean).map((note) => element("p", note)));
    this.charts.hidden = !known.length;
    this.curve?.show({ a, others, words: [...new Map(known.map(({ word, p }) => [word, { word, p }])).values()].filter(({ p }) => p) });
    if (known.length && this.body.clientWidth) STEPS[this.name](this.body, sentence, known, this.look, this.curve);
  }

  numbers() {
    if (this.latest.others) return this.curve.numbers();
    const { tokens, a } = this.latest;
    return [["word", "p(w)", "a", "weight"], ...tokens.map(({ word, p }) => [word, p, a, sifWeight(p, a)])];
  }
}
