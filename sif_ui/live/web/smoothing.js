// The paper's model in a small language: each word's probability, split by its cause.
//
// content = {words: [{word, p, common, topic, isDrawn}], knobs}
// `common` and `topic` are the word's inner products with c₀ and with the sentence's topic.
import { element } from "./dom.js";
import { part, shape, stroke, tick } from "./drawing.js";
import { Knobs } from "./knobs.js";
import { phrase, say } from "./labels.js";
import { Sheet } from "./sheet.js";

const CAUSE_COLOURS = { chance: "before", topic: "rest", c0: "c0" };
const HIGHEST_PROBABILITY = 0.4;

function probabilities(words, { alpha, beta }) {
  const scores = words.map(({ common, topic }) => Math.exp(beta * common + (1 - beta) * topic));
  const z = scores.reduce((sum, score) => sum + score);
  return words.map(({ word, p, common, isDrawn }, at) => {
    const discourse = ((1 - alpha) * scores[at]) / z;
    const [topic, c0] = common ? [0, discourse] : [discourse, 0];
    return { word, chance: alpha * p, topic, c0, isDrawn };
  });
}

function stackedBars(words, frame) {
  const { width, height, em, colours } = frame;
  const [left, step] = [2.6 * em, (width - 2.6 * em) / words.length];
  const isTight = step < 2.5 * em;
  const bottom = height - (isTight ? 2.6 : 1.5) * em;
  const scale = (bottom - 0.6 * em) / HIGHEST_PROBABILITY;
  const grid = [0, 0.1, 0.2, 0.3, 0.4].map((level) => [
    stroke(`M${left} ${bottom - scale * level}H${width}`, colours.line, 1),
    tick(`${Math.round(100 * level)}%`, [left - 0.4 * em, bottom - scale * level], frame, "end"),
  ]);
  const bars = Object.entries(CAUSE_COLOURS).map(([cause, colour]) => {
    const bar = (word, at) => {
      const top = word.chance + (cause === "chance" ? 0 : word[cause]);
      const place = { x: left + (at + 0.15) * step, y: bottom - scale * top };
      const size = { width: 0.7 * step, height: scale * word[cause] };
      return shape("rect", { ...place, ...size, fill: colours[colour] });
    };
    return part(cause, words.map(bar));
  });
  const names = words.map(({ word }, at) => {
    const point = [left + (at + 0.5) * step, bottom + (isTight ? 0.3 : 0.8) * em];
    const name = tick(word, point, frame, isTight ? "end" : "middle");
    if (isTight) name.setAttribute("transform", `rotate(-90 ${point.join(" ")})`);
    return name;
  });
  return [grid, bars, names];
}

export class Smoothing {
  constructor(parent, ask) {
    this.root = parent.appendChild(element(".smoothing"));
    this.knobs = new Knobs(this.root, () => this.draw(), ask);
    const key = (cause) => element(`span.by-${cause}`, element("i.dot"), say(`by_${cause}`));
    this.root.append(element(".legend", say("probability"), Object.keys(CAUSE_COLOURS).map(key)));
    this.sheet = new Sheet(this.root, phrase("smoothing_name"));
    this.remark = this.root.appendChild(element("p"));
  }

  show({ words, knobs }) {
    this.words = words;
    this.knobs.show(knobs);
    this.draw();
  }

  draw() {
    this.found = probabilities(this.words, this.knobs.values);
    const drawn = this.found.filter(({ isDrawn }) => isDrawn);
    this.sheet.draw((frame) => stackedBars(drawn, frame));
    const share = this.found.reduce((sum, { chance, c0 }) => sum + (c0 && chance + c0), 0);
    this.remark.replaceChildren(...say("common_words", { percent: Math.round(100 * share) }));
  }

  numbers() {
    const rows = this.found.map(({ word, chance, topic, c0 }) => [word, chance, topic, c0]);
    return [["word", "by chance", "from the topic", "from c₀"], ...rows];
  }
}
