// Algorithm 1 of Arora, Liang and Ma (ICLR 2017), as in sif_core/method. Nothing here draws.
// tests/browser/test_live_method.py holds it to the core's numbers.
//
// A sentence is a list of its distinct words: {word, row, count}. An unknown word has no row.
// A fit is {c0, directions, amounts, centre}.
import { combine, dot, mean, minus, norm, singular, times } from "./vectors.js";

export const ROUNDING = 1e-5; // a vector this much shorter than it was before removal is zero

export const sifWeight = (p, a) => a / (a + p);

export const known = (sentence) => sentence.filter(({ row }) => row !== undefined);

export const length = (sentence) => known(sentence).reduce((sum, { count }) => sum + count, 0);

// Step 1: v_s = (1/|s|) Σ weight(w) v_w. Given only some of a sentence's words, their part of it.
export function average(table, words, weight, size = length(words)) {
  const sum = new Float64Array(table.d);
  for (const { row, count } of known(words)) table.addTo(sum, row, (count * weight(row)) / size);
  return sum;
}

// Step 2: the first singular vectors of the averages. "abtt" centres them first, and "piecewise"
// takes from each direction only its share of the energy.
export function fitTo(averages, { code, components }) {
  if (!averages.length) return { directions: [], amounts: [] };
  const middle = mean(averages);
  const centre = code === "abtt" ? middle : null;
  const found = singular(centre ? averages.map((x) => minus(x, centre)) : averages, components);
  const first = (centre ? singular(averages, 1) : found)[0]?.direction;
  const total = found.reduce((sum, { energy }) => sum + energy, 0);
  return {
    c0: first && times(first, dot(first, middle) < 0 ? -1 : 1),
    directions: found.map(({ direction }) => direction),
    amounts: found.map(({ energy }) => (code === "piecewise" ? energy / total : 1)),
    centre,
  };
}

// Step 3: x − u uᵀ x, for each direction u.
export function project(x, { directions, amounts }) {
  return combine([x, ...directions], [1, ...directions.map((u, i) => -amounts[i] * dot(u, x))]);
}

// The embedding of an average; null if it has no direction.
export function embed(x, fit) {
  const left = project(fit.centre ? minus(x, fit.centre) : x, fit);
  return norm(x) && norm(left) > ROUNDING * norm(x) ? left : null;
}

const unit = (x) => x && times(x, 1 / norm(x));

export function cosines(embeddings) {
  const units = embeddings.map(unit);
  return units.map((x) => units.map((y) => x && y && Math.max(-1, Math.min(1, dot(x, y)))));
}

// The vectors that add up to a sentence's embedding: one for each word, and one for a subtracted mean.
// If there are more than `most` words, those that count least are pooled into one.
export function terms(table, sentence, weight, fit, most) {
  const size = length(sentence);
  const term = (words) => project(average(table, words, weight, size), fit);
  let words = known(sentence).map((each) => ({ ...each, vector: term([each]) }));
  const extra = [];
  if (words.length > most) {
    const whole = term(sentence);
    const share = ({ vector }) => Math.abs(dot(vector, whole));
    const ranked = words.map((each) => [share(each), each]).sort((x, y) => y[0] - x[0]);
    const rest = new Set(ranked.slice(most - 1).map(([, each]) => each));
    extra.push({ pooled: rest.size, vector: term([...rest]) });
    words = words.filter((each) => !rest.has(each));
  }
  if (fit.centre) extra.push({ isMean: true, vector: times(project(fit.centre, fit), -1) });
  return [...words.map((each) => ({ name: wordLabel(each), vector: each.vector })), ...extra];
}

export const wordLabel = ({ word, count }) => (count > 1 ? `${word} ×${count}` : word);

// ⟨x_i, y_j⟩ / (‖Σx‖ ‖Σy‖) for two sentences' terms. The cells add up to their cosine.
export function splitCosine(xs, ys) {
  const size = (vectors) => norm(combine(vectors, vectors.map(() => 1)));
  const scale = size(xs) * size(ys);
  return xs.map((x) => ys.map((y) => dot(x, y) / scale));
}
