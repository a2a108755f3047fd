// From a bundle and the visitor's choices to a scene for the board. Nothing here draws.
//
// A sentence is {number, label, parts, words}; method.js describes its words. The state is
// {a, remove, weighting, c0_from, first, sentence, row, column}, as in the app's address.
import { grouped } from "./dom.js";
import { average, cosines, embed, fitTo, length, plane, sifWeight, splitCosine, terms, wordLabel } from "./method.js";
import { Table, floats } from "./table.js";
import { norm } from "./vectors.js";

const NO_REMOVAL = { directions: [], amounts: [] };
const vector = (base64) => Float64Array.from(floats(base64));

export class Model {
  constructor(bundle) {
    this.bundle = bundle;
    this.table = new Table(bundle.table);
    this.fixedWeights = bundle.weighting.weights && floats(bundle.weighting.weights);
    this.own = bundle.sentences.map(({ words, ...rest }) => ({
      ...rest,
      words: words.map(([word, count]) =>
        typeof word === "number" ? { word: this.table.words[word], row: word, count } : { word, count },
      ),
    }));
    this.use(this.own);
  }

  use(sentences) {
    this.sentences = sentences;
    this.usable = sentences.filter(({ words }) => length(words));
    this.plain = new Map(sentences.map((each) => [each, average(this.table, each.words, () => 1)]));
    this.maps = {};
  }

  // Up to a heatmap's worth from `first` on, with those of one label brought together.
  window(first) {
    const { sentences, bundle } = this;
    const start = Math.max(0, Math.min(first - (sentences[0]?.number ?? 1), sentences.length - bundle.most.shown));
    const shown = sentences.slice(start, start + bundle.most.shown);
    const labels = shown.map(({ label }) => label);
    return shown.sort((x, y) => labels.indexOf(x.label) - labels.indexOf(y.label));
  }

  // "sentences" are fitted here. The core fitted any other source, for each stop of a.
  source({ c0_from }) {
    if (c0_from !== "auto") return c0_from;
    return this.usable.length < this.bundle.fewSentences ? "language" : "sentences";
  }

  fit(state, averages) {
    const source = this.source(state);
    if (source === "sentences") return fitTo(this.usable.map((each) => averages.get(each)), this.bundle.removal);
    const fits = this.bundle.fits[source];
    const fit = state.weighting === "sif" ? fits.sif[this.bundle.stops.indexOf(state.a)] : fits.fixed;
    return { ...fit, c0: vector(fit.c0), directions: fit.directions.map(vector), centre: fit.centre && vector(fit.centre) };
  }

  scene(state) {
    const { table, bundle } = this;
    const shown = this.window(state.first);
    if (!shown.length) return { notes: ["There are no sentences yet. Type some, one a line."] };
    const weight = state.weighting === "sif" ? (row) => sifWeight(table.p[row], state.a) : (row) => this.fixedWeights[row];
    const averages = new Map(this.sentences.map((each) => [each, average(table, each.words, weight)]));
    const fit = this.fit(state, averages);
    const title = bundle.titles[state.weighting][+state.remove];
    const methods = [
      { key: "before", title: "Plain average", weight: () => 1, averages: this.plain, fit: NO_REMOVAL },
      { key: "after", title, weight, averages, fit: state.remove ? fit : NO_REMOVAL },
    ];
    const embeddings = methods.map((method) => shown.map((each) => embed(method.averages.get(each), method.fit)));
    const panels = methods.map(({ key, title }, i) => ({ key, title, cosines: cosines(embeddings[i]) }));
    const numbered = (number) => this.sentences.find((each) => each.number === number);
    const picked = shown.includes(numbered(state.sentence)) ? numbered(state.sentence) : shown[0];
    const pair = [numbered(state.row), numbered(state.column)];
    const start = shown[0].number;
    this.maps[start] = plane(embeddings[1], this.maps[start]);
    return {
      sentences: shown.map(named),
      total: this.sentences === this.own ? bundle.total : this.sentences.length,
      panels,
      picked: picked.number,
      weights: this.weights(picked, weight),
      nearest: this.nearest(fit, state),
      map: this.maps[start],
      cell: [state.row, state.column],
      reason: pair.every(Boolean) ? this.reason(pair, methods) : null,
      notes: [...this.forced(state, panels[1].cosines), ...blanks(shown, embeddings[1], averages)],
    };
  }

  weights({ number, words }, weight) {
    const drawn = words.slice(0, this.bundle.most.bars);
    return {
      title: `Weights in sentence ${number}`,
      words: drawn.map((each) => [wordLabel(each), each.row === undefined ? null : weight(each.row)]),
      more: words.length - drawn.length,
    };
  }

  nearest({ c0 }, { remove }) {
    const title = this.bundle.titles.c0[+remove];
    if (!c0 || !norm(c0)) return { title, why: "There is no c₀ here." };
    const { table } = this;
    return { title, words: table.nearest(c0, this.bundle.most.nearest).map(([row, cosine]) => [table.words[row], cosine, table.p[row]]) };
  }

  reason(pair, methods) {
    const splits = methods.map(({ title: name, weight, averages, fit }) => {
      const blank = pair.find((each) => !embed(averages.get(each), fit));
      if (blank) return { name: `${name}: the cosine is undefined`, why: `Sentence ${blank.number} has no embedding, as ${whyBlank(blank, averages)}.` };
      const [xs, ys] = pair.map(({ words }) => terms(this.table, words, weight, fit, this.bundle.most.terms));
      const [names, vectors] = ["name", "vector"].map((field) => (list) => list.map((term) => term[field]));
      return { name, rows: names(xs), columns: names(ys), cells: splitCosine(vectors(xs), vectors(ys)) };
    });
    return { title: `Sentences ${pair[0].number} and ${pair[1].number}, word by word`, sentences: pair.map(named), splits };
  }

  // Removal can leave too few sentences on one line, whatever they say.
  forced(state, matrix) {
    const values = matrix.flatMap((row, i) => row.slice(i + 1)).filter((value) => value !== null);
    const onALine = values.length && values.every((value) => Math.abs(value) > 1 - 1e-6);
    if (!state.remove || this.source(state) !== "sentences" || !onALine) return [];
    return [`c₀ was fitted on only ${grouped(this.usable.length)} sentences, and removal leaves them on one line: a cosine is forced to −1 or +1. Take c₀ from the language.`];
  }
}

const named = ({ number, label, parts }) => ({ number, label, parts });

function whyBlank(sentence, averages) {
  if (!sentence.words.length) return "it has no words";
  if (!length(sentence.words)) return "none of its words has a vector";
  return norm(averages.get(sentence)) ? "nothing is left of it after removal" : "all of its words have weight 0";
}

function blanks(shown, embeddings, averages) {
  const reasons = shown.filter((_, i) => !embeddings[i]).map((each) => `sentence ${each.number}, as ${whyBlank(each, averages)}`);
  const more = reasons.length > 4 ? `; and ${reasons.length - 4} more` : "";
  return reasons.length ? [`Blank cells are undefined, not zero: ${reasons.slice(0, 4).join("; ")}${more}.`] : [];
}
