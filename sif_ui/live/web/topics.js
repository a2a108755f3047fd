// The pairs of some sentences, by whether the two share a topic.

// Pairs are [i, j]. They are "same" and "different" if there are both kinds, and otherwise "all".
export function pairsByTopic(labels) {
  const all = labels.flatMap((_, j) => labels.slice(0, j).map((_, i) => [i, j]));
  const isSame = ([i, j]) => labels[i] && labels[i] === labels[j];
  const [same, different] = [all.filter(isSame), all.filter((pair) => !isSame(pair))];
  return same.length && different.length ? { same, different } : { all };
}

// The mean cosine of some pairs, without those that have none. Null if no pair has one.
export function meanCosine(cosines, pairs) {
  const values = pairs.map(([i, j]) => cosines[i][j]).filter((value) => value !== null);
  return values.length ? values.reduce((sum, value) => sum + value) / values.length : null;
}
