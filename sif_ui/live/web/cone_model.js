// The cone of the sentences that the browser holds, as ../cone.py computes it for the app.
import { colouredLabels } from "./colours.js";
import { ROUNDING } from "./method.js";
import { pairsByTopic } from "./topics.js";
import { combine, dot, norm, singular, times } from "./vectors.js";

const MOST_REFINED = 60;

// Where each sentence stands around c₀. `cosines` are those between the unit vectors.
function bearingsOf(units, cosines) {
  const axes = singular(units, 2);
  const along = (unit, i) => (axes[i] ? dot(unit, axes[i].direction) : 0);
  let bearings = units.map((unit, i) => Math.atan2(along(unit, 1), along(unit, 0)) + 0.01 * Math.sin(i));
  for (let step = 0; step < 200 && units.length <= MOST_REFINED; step++) {
    const slope = (own, i) => bearings.reduce((sum, other, j) => sum + (Math.cos(own - other) - cosines[i][j]) * Math.sin(own - other), 0);
    bearings = bearings.map((own, i) => own + slope(own, i) / units.length);
  }
  return bearings;
}

// For each percent removed, the two parts of the mean cosine: within labels and across them, or else of all.
function meanCosines(heights, radii, cosines, labels) {
  return Object.entries(pairsByTopic(labels)).map(([kind, group]) => {
    const [along, rest] = [[], []];
    for (let percent = 0; percent <= 100; percent++) {
      const kept = heights.map((height) => (1 - percent / 100) * height);
      const lengths = kept.map((height, i) => Math.hypot(height, radii[i]) || Infinity);
      const mean = (product) => group.reduce((sum, [i, j]) => sum + product(i, j) / (lengths[i] * lengths[j]), 0) / group.length;
      along.push(mean((i, j) => kept[i] * kept[j]));
      rest.push(mean((i, j) => radii[i] * radii[j] * cosines[i][j]));
    }
    return { kind, along, rest };
  });
}

// `vectors` are the sentences' before removal, and `chosen` holds the numbers of a pair.
function coneOf(sentences, vectors, c0, chosen) {
  const heights = vectors.map((v) => dot(v, c0));
  const rests = vectors.map((v, i) => combine([v, c0], [1, -heights[i]]));
  const radii = rests.map((rest, i) => (norm(rest) > ROUNDING * norm(vectors[i]) ? norm(rest) : 0));
  const units = rests.map((rest, i) => times(rest, radii[i] && 1 / radii[i]));
  const cosines = units.map((x) => units.map((y) => Math.max(-1, Math.min(1, dot(x, y)))));
  const [numbers, labels] = ["number", "label"].map((field) => sentences.map((each) => each[field]));
  const [first, second] = chosen.map((number) => numbers.indexOf(number));
  return {
    numbers,
    labels,
    texts: sentences.map(({ parts }) => parts.map(([text]) => text).join("")),
    heights,
    radii,
    bearings: bearingsOf(units, cosines),
    means: meanCosines(heights, radii, cosines, labels),
    pair: first >= 0 && second >= 0 && first !== second ? { numbers: chosen, cosine: cosines[first][second] } : null,
  };
}

export function coneContent(model, state, pair) {
  const [{ averages, fit }, { removal, most }] = [model.run(state), model.bundle];
  const sentences = model.usable.filter((each) => norm(averages.get(each)));
  if (sentences.length < 2) return { numbers: [] };
  return {
    ...coneOf(sentences, sentences.map((each) => averages.get(each)), fit.c0, pair),
    total: model.total,
    topics: colouredLabels(sentences, most.topics),
    nearest: (model.nearest(fit, state).words ?? []).map(([word]) => word),
    otherRemoval: removal.code !== "project" || removal.components > 1,
    ofLanguage: model.source(state) === "language",
    a: state.weighting === "sif" ? state.a : null,
  };
}
