// Every pair of sentences as a dot at its cosine: with the plain average, and with SIF's two
// changes, each of which has a switch. Its content is {model, state}, as in scene.js.
import { element, grouped, refill, signed } from "./dom.js";
import { sentenceText } from "./heatmaps.js";
import { phrase, say } from "./labels.js";
import { meanCosine, pairsByTopic } from "./topics.js";

const across = (cosine) => `${50 + 50 * cosine}%`;
const scattered = (at) => `${16 + 68 * ((0.5 + at * 0.618) % 1)}%`; // evenly, but in no order

function lane(kind, pairs, part) {
  const dots = pairs.map((_, at) => element("i", { style: `top:${scattered(at)}` }));
  const [mark, mean] = [element("u"), element(".mean")];
  const track = element(".dots", dots, mark);
  const name = element("span", say(`pairs_${kind}`));
  const root = element(`.lane.${kind}`, { "data-part": `${kind} ${part}` }, name, track, mean);
  return Object.assign(root, { pairs, dots, mark, mean });
}

// Move a lane's dots to their cosines, and return their mean.
function place({ pairs, dots, mark, mean }, cosines, names) {
  pairs.forEach(([i, j], at) => {
    const cosine = cosines[i][j];
    dots[at].hidden = cosine === null;
    dots[at].style.left = across(cosine);
    dots[at].title = `${names[i]}\n${names[j]}\n${signed(cosine ?? 0)}`;
  });
  const value = meanCosine(cosines, pairs);
  mark.hidden = value === null;
  mark.style.left = across(value);
  const written = element("strong", value === null ? "–" : signed(value));
  mean.replaceChildren(element("small", say("pairs_mean")), " ", written);
  return value;
}

export class Pairs {
  constructor(parent) {
    this.switches = ["weigh", "remove"].map((name) => {
      const input = element("input", { type: "checkbox", role: "switch", checked: "" });
      input.onchange = () => this.show(this.content);
      return Object.assign(element(`label.switch.${name}`, input, say(`pairs_${name}`)), { input });
    });
    const heading = (title, ...rest) => element("header", element("h2", say(title)), ...rest);
    this.methods = [element(".lanes"), element(".lanes")];
    const marks = ["opposite", "unrelated", "same_meaning"].map((key) => say(`pairs_${key}`));
    const scale = element(".dots", ...marks.map((words) => element("small", words)));
    this.gaps = [element("p.gap"), element("p.gap")];
    [this.examples, this.notes] = [element(".examples"), element(".notes")];
    this.root = element(
      ".pairs",
      this.examples,
      heading("plain_average", this.gaps[0]),
      this.methods[0],
      heading("pairs_sif", ...this.switches, this.gaps[1]),
      this.methods[1],
      element(".lane.scale", element("span"), scale),
    );
    this.root.hidden = true; // until the words have arrived
    parent.append(this.root, this.notes);
  }

  show(content) {
    const { model, state, notes = [] } = (this.content = content);
    if (!model) return;
    const [weigh, remove] = this.switches.map(({ input }) => input.checked);
    const scene = model.heatmaps({ ...state, weighting: weigh ? "sif" : "none", remove });
    const { sentences, panels } = scene;
    this.root.hidden = sentences.length < 2;
    const some = sentences.length < model.total && {
      n: sentences.length,
      total: grouped(model.total),
    };
    const remarks = [...notes, this.root.hidden && phrase("pairs_empty")];
    remarks.push(some && phrase("cone_of_some", some));
    this.notes.replaceChildren(...remarks.filter(Boolean).map((note) => element("p", note)));
    if (this.root.hidden) return;

    const groups = Object.entries(pairsByTopic(sentences.map(({ label }) => label)));
    this.names = sentences.map(({ parts }) => parts.map(([text]) => text).join(""));
    this.panels = panels;
    refill(this.examples, sentences, () =>
      groups.map(([kind, [[i, j]]]) => {
        const both = { first: sentenceText(sentences[i]), second: sentenceText(sentences[j]) };
        return element(`p.${kind}`, { "data-part": kind }, say(`pairs_${kind}_example`, both));
      }),
    );
    panels.forEach(({ key, cosines }, at) => {
      refill(this.methods[at], groups, () => groups.map(([kind, pairs]) => lane(kind, pairs, key)));
      const lanes = [...this.methods[at].children];
      const [same, different] = lanes.map((each) => place(each, cosines, this.names));
      // Of the means as they are written, so that the reader's own subtraction agrees.
      const gap = same?.toFixed(2) - different?.toFixed(2);
      this.gaps[at].replaceChildren(
        ...(Number.isNaN(gap) ? [] : say("pairs_gap", { gap: signed(gap) })),
      );
    });
  }

  numbers() {
    const pairs = pairsByTopic(this.names.map(() => "")).all;
    const row = ([i, j]) => [
      this.names[i],
      this.names[j],
      ...this.panels.map((p) => p.cosines[i][j]),
    ];
    return [["first", "second", ...this.panels.map(({ title }) => title)], ...pairs.map(row)];
  }
}
