// What the board says about its numbers. Each remark is a list of text and elements.
import { grouped, signed } from "./dom.js";
import { phrase, say } from "./labels.js";
import { meanCosine, pairsByTopic } from "./topics.js";

// For each row, the column of the most similar other sentence; −1 where there is none.
export function bestMatches(cosines) {
  return cosines.map((row, i) =>
    row.reduce((best, c, j) => (j !== i && c !== null && (best < 0 || c > row[best]) ? j : best), -1),
  );
}

// The mean cosine within topics and between them; or of all pairs, if the sentences have no topics.
export function meanRemark(cosines, sentences) {
  const groups = Object.entries(pairsByTopic(sentences.map(({ label }) => label)));
  const means = groups.map(([kind, pairs]) => [kind, meanCosine(cosines, pairs)]);
  if (means.some(([, mean]) => mean === null)) return [];
  return say(means.length > 1 ? "means_by_topic" : "mean_of_all", Object.fromEntries(means.map(([kind, mean]) => [kind, signed(mean)])));
}

function span(cosines) {
  const values = cosines.flatMap((row, i) => row.slice(i + 1)).filter((value) => value !== null);
  if (!values.length) return phrase("undefined");
  const [low, high] = [Math.min(...values), Math.max(...values)].map(signed);
  return low === high ? low : phrase("range", { low, high });
}

// The range of the cosines in the first and the last heatmap, and which sentences that covers.
export function spanRemark({ panels, sentences, total }) {
  const n = sentences.length;
  if (n < 2) return say("one_sentence");
  const [before, after] = [panels[0].cosines, panels.at(-1).cosines];
  const same = before.every((row, i) => row.every((value, j) => Math.abs(value - after[i][j]) < 0.005));
  const key = `${same ? "unmoved" : "span"}${n < total ? "_of_some" : ""}`;
  return say(key, { n, total: grouped(total), before: span(before), after: span(after) });
}

function weightContrast(words) {
  const weighed = words.filter(([, weight]) => weight !== null).map(([label, weight]) => [label.replace(/ ×\d+$/, ""), weight]);
  const ranked = weighed.sort((x, y) => y[1] - x[1]);
  if (!ranked.length) return say(words.length ? "no_vectors" : "no_words");
  const [[heavy, high], [light, low]] = [ranked[0], ranked.at(-1)];
  if (high <= 1.1 * low) return say(high === low ? "equal_weights" : "near_weights");
  return say(low ? "weight_ratio" : "zero_weight", { heavy, light, ratio: grouped(+(high / low).toPrecision(2)) });
}

// `words` are [word, weight], with a weight of null where there is no vector.
export function weightRemark({ words, more }) {
  const scope = more ? [...say("first_words", { n: words.length, more: grouped(more) }), " "] : [];
  return [...scope, ...weightContrast(words)];
}

// `words` are [word, cosine, p(w)]. A very common word is one in a thousand of all text, or more.
export function nearestRemark({ words }) {
  return say("nearest", { n: words.filter(([, , p]) => p >= 1e-3).length, total: words.length });
}

// The pair of words that moves a cosine most, as [row, column, part].
// If the split is `centred`, its last row and column belong to the subtracted mean, and not to a word.
export function largestPart({ cells, centred }) {
  const ofWords = (list) => (centred ? list.slice(0, -1) : list);
  const parts = ofWords(cells).flatMap((row, i) => ofWords(row).map((part, j) => [i, j, part]));
  return parts.reduce((best, each) => (Math.abs(each[2]) > Math.abs(best[2]) ? each : best));
}

export function splitRemark(split) {
  const [i, j, part] = largestPart(split);
  return say(split.centred ? "largest_word_part" : "largest_part", { part: signed(part), row: split.rows[i], column: split.columns[j] });
}
