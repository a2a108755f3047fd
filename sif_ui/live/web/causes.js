// Why the weight has its form: how often a word comes by chance, and how often from the topic.
//
// content = {words: [{word, p}], z, knobs}. While the topic is unknown, it favours none of Z words.
import { element, grouped, scientific } from "./dom.js";
import { Knobs } from "./knobs.js";
import { say } from "./labels.js";

const TEXT_LENGTH = 1e6; // words
const LONGEST_BAR = 200; // times; a longer bar runs off the figure

const count = (times) => grouped(Number(times.toPrecision(times < 1000 ? 3 : 4)));

function causeBar(cause, times) {
  const bar = element("i", { style: `width:${Math.min(100, (100 * times) / LONGEST_BAR)}%` });
  const isCut = times > 0.85 * LONGEST_BAR;
  const number = element("b", count(times), times > LONGEST_BAR && " →");
  return element(`.cause.by-${cause}${isCut ? ".cut" : ""}`, { "data-part": cause }, bar, number);
}

export class Causes {
  constructor(parent, ask) {
    this.root = parent.appendChild(element(".causes"));
    this.knobs = new Knobs(this.root, () => this.draw(), ask);
    const key = (cause) => element(`span.by-${cause}`, element("i.dot"), say(`by_${cause}`));
    const legend = element(".legend", say("causes_times"), key("topic"), key("chance"));
    this.rows = element(".rows");
    this.remark = element("p");
    const header = element(
      "header",
      element("span"),
      legend,
      element("small", say("causes_share")),
    );
    this.root.append(header, this.rows, this.remark);
  }

  show(content) {
    this.content = content;
    this.knobs.show(content.knobs);
    this.draw();
  }

  counts() {
    const [{ words, z }, { alpha }] = [this.content, this.knobs.values];
    return words.map(({ word, p }) => {
      const [topic, chance] = [(TEXT_LENGTH * (1 - alpha)) / z, TEXT_LENGTH * alpha * p];
      return { word, p, topic, chance, weight: topic / (topic + chance) };
    });
  }

  draw() {
    const [{ z }, { alpha }, counts] = [this.content, this.knobs.values, this.counts()];
    const row = ({ word, topic, chance, weight }) =>
      element(
        ".word",
        element("bdi", word),
        element(".bars", causeBar("topic", topic), causeBar("chance", chance)),
        element("strong", { "data-part": "weight" }, weight.toFixed(weight < 0.01 ? 4 : 2)),
      );
    this.rows.replaceChildren(...counts.map(row));
    const { word, topic, chance, weight } = counts[Math.floor(counts.length / 2)];
    const working = { word, topic: count(topic), chance: count(chance), weight: weight.toFixed(2) };
    const a = scientific((1 - alpha) / (alpha * z));
    this.remark.replaceChildren(...say("causes_working", { ...working, a, z: grouped(z) }));
  }

  numbers() {
    const names = ["word", "p(w)", "times from the topic", "times by chance", "weight"];
    return [names, ...this.counts().map(Object.values)];
  }
}
