// From a bundle and the visitor's choices to a scene for the board. Nothing here draws.
//
// A sentence is {number, label, parts, words}; method.js describes its words. The state is
// {a, remove, weighting, c0_from, first, sentence, row, column}, as in the app's address.
import { grouped } from "./dom.js";
import { phrase, translated } from "./labels.js";
import { average, cosines, embed, fitTo, known, length, sifWeight, splitCosine, terms, wordLabel } from "./method.js";
import { Table, floats } from "./table.js";
import { dot, norm } from "./vectors.js";

const NO_REMOVAL = { directions: [], amounts: [] };
const vector = (base64) => Float64Array.from(floats(base64));

export class Model {
  constructor(bundle) {
    this.bundle = bundle;
    this.table = new Table(bundle.table);
    this.own = bundle.sentences;
    this.use(this.own);
  }

  use(sentences) {
    this.sentences = sentences;
    this.total = sentences === this.own ? this.bundle.total : sentences.length;
    this.usable = sentences.filter(({ words }) => length(words));
    this.plain = new Map(sentences.map((each) => [each, average(this.table, each.words, () => 1)]));
    this.auto = (sentences === this.own && this.bundle.auto) || (this.isNarrow() ? "language" : "sentences");
  }

  // Whether the sentences are few, or on one topic, as in sif_core/pipeline/small_corpora.py.
  isNarrow() {
    const { table, usable } = this;
    const { a, language, alike, likeTheLanguage } = this.bundle.oneTopic;
    const bag = ({ words }) => known(words).map(({ row, count }) => `${row}×${count}`).sort().join();
    const different = [...new Map(usable.map((each) => [bag(each), each])).values()];
    if (different.length < this.bundle.fewSentences) return true;
    const all = usable.flatMap(({ words }) => words);
    if (known(all).length < 0.75 * all.length) return false; // text in another language is all alike too
    const xs = different.map(({ words }) => average(table, words, (row) => sifWeight(table.p[row], a)));
    const mean = vector(language);
    const left = xs.map((x) => embed(x, { directions: [mean], amounts: [1] })).filter(Boolean);
    const pairs = cosines(left).flatMap((row, i) => row.slice(i + 1));
    if (!(pairs.reduce((sum, cosine) => sum + cosine, 0) / pairs.length >= alike)) return false;
    return Math.abs(dot(fitTo(xs, { components: 1 }).c0, mean)) < likeTheLanguage;
  }

  // As many sentences as a heatmap holds, from `first` on, grouped by label.
  window(first) {
    const { sentences, bundle } = this;
    const start = Math.max(0, Math.min(first - (sentences[0]?.number ?? 1), sentences.length - bundle.most.shown));
    const shown = sentences.slice(start, start + bundle.most.shown);
    const labels = shown.map(({ label }) => label);
    return shown.sort((x, y) => labels.indexOf(x.label) - labels.indexOf(y.label));
  }

  // Where c₀ comes from. It is fitted here only for "sentences"; the bundle holds the others, for each stop of a.
  source({ c0_from }) {
    return c0_from === "auto" ? this.auto : c0_from;
  }

  fit(state, averages) {
    const source = this.source(state);
    if (source === "sentences") return fitTo(this.usable.map((each) => averages.get(each)), this.bundle.removal);
    const fits = this.bundle.fits[source];
    const fit = state.weighting === "sif" ? fits.sif[this.bundle.stops.indexOf(state.a)] : fits[state.weighting];
    return { ...fit, c0: vector(fit.c0), directions: fit.directions.map(vector), centre: fit.centre && vector(fit.centre) };
  }

  // Steps 1 and 2: the weights, each sentence's average, and the fit.
  run(state) {
    const { table } = this;
    const computed = { sif: (row) => sifWeight(table.p[row], state.a), none: () => 1 };
    const weight = computed[state.weighting] ?? ((row) => table.weights[row]);
    const averages = new Map(this.sentences.map((each) => [each, average(table, each.words, weight)]));
    return { weight, averages, fit: this.fit(state, averages) };
  }

  // The cosines of the sentences on screen, with the plain average and with the chosen method.
  heatmaps(state) {
    const { bundle } = this;
    const shown = this.window(state.first);
    if (!shown.length) return { sentences: [] };
    const { weight, averages, fit } = this.run(state);
    const title = translated(bundle.titles[state.weighting][+state.remove]);
    const methods = [
      { key: "before", title: phrase("plain_average"), weight: () => 1, averages: this.plain, fit: NO_REMOVAL },
      { key: "after", title, weight, averages, fit: state.remove ? fit : NO_REMOVAL, found: fit },
    ];
    const embeddings = methods.map((method) => shown.map((each) => embed(method.averages.get(each), method.fit)));
    const panels = methods.map(({ key, title }, i) => ({ key, title, cosines: cosines(embeddings[i]) }));
    return { sentences: shown, panels, methods, embeddings };
  }

  scene(state) {
    const { sentences: shown, panels, methods, embeddings } = this.heatmaps(state);
    if (!shown.length) return { notes: [phrase("no_sentences")] };
    const { weight, averages, found: fit } = methods[1];
    const numbered = (number) => this.sentences.find((each) => each.number === number);
    const picked = shown.includes(numbered(state.sentence)) ? numbered(state.sentence) : shown[0];
    const pair = [numbered(state.row), numbered(state.column)];
    return {
      sentences: shown.map(named),
      total: this.total,
      panels,
      picked: picked.number,
      weights: this.weights(picked, weight),
      nearest: this.nearest(fit, state),
      cell: [state.row, state.column],
      reason: pair.every(Boolean) ? this.reason(pair, methods) : null,
      notes: [...this.forced(state, panels[1].cosines), ...blanks(shown, embeddings[1], averages)],
    };
  }

  weights({ number, words }, weight) {
    const drawn = words.slice(0, this.bundle.most.bars);
    return {
      title: phrase("weights_title", { number }),
      words: drawn.map((each) => [wordLabel(each), each.row === undefined ? null : weight(each.row)]),
      more: words.length - drawn.length,
    };
  }

  nearest({ c0 }, { remove }) {
    const title = translated(this.bundle.titles.c0[+remove]);
    if (!c0 || !norm(c0)) return { title, why: phrase("no_c0") };
    const { table } = this;
    return { title, words: table.nearest(c0, this.bundle.most.nearest).map(([row, cosine]) => [table.words[row], cosine, table.p[row]]) };
  }

  reason(pair, methods) {
    const splits = methods.map(({ title: name, weight, averages, fit }) => {
      const blank = pair.find((each) => !embed(averages.get(each), fit));
      if (blank) return { name: phrase("split_undefined", { name }), why: whyBlank(blank, averages) };
      const [xs, ys] = pair.map(({ words }) => terms(this.table, words, weight, fit, this.bundle.most.terms));
      const cells = splitCosine(...[xs, ys].map((list) => list.map((term) => term.vector)));
      return { name, rows: xs.map(termName), columns: ys.map(termName), cells, centred: Boolean(fit.centre) };
    });
    return { title: phrase("reason_title", { first: pair[0].number, second: pair[1].number }), sentences: pair.map(named), splits };
  }

  // With very few sentences, removal leaves them all on one line, whatever they mean.
  forced(state, matrix) {
    const values = matrix.flatMap((row, i) => row.slice(i + 1)).filter((value) => value !== null);
    const onALine = values.length && values.every((value) => Math.abs(value) > 1 - 1e-6);
    if (!state.remove || this.source(state) !== "sentences" || !onALine) return [];
    return [phrase("forced", { n: grouped(this.usable.length) })];
  }
}

const named = ({ number, label, shade, parts }) => ({ number, label, shade, parts });

const termName = ({ name, pooled, isMean }) => name ?? phrase(isMean ? "mean" : "others", { n: grouped(pooled ?? 0) });

function whyBlank(sentence, averages) {
  if (!sentence.words.length) return phrase("blank_no_words", sentence);
  if (!length(sentence.words)) return phrase("blank_no_vectors", sentence);
  return phrase(norm(averages.get(sentence)) ? "blank_nothing_left" : "blank_no_weights", sentence);
}

function blanks(shown, embeddings, averages) {
  const reasons = shown.filter((_, i) => !embeddings[i]).map((each) => whyBlank(each, averages));
  const more = reasons.length > 4 ? [phrase("blank_more", { n: reasons.length - 4 })] : [];
  return reasons.length ? [[phrase("blank_cells"), ...reasons.slice(0, 4), ...more].join(" ")] : [];
}
