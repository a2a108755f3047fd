// Every sentence that the board says about its numbers. Each is a list of text and <b> elements.
import { element, grouped, signed } from "./dom.js";

const bold = (text) => element("b", text);
const quoted = (word) => element("b", "“", element("bdi", word), "”");

// For each row, the column of the most similar other sentence; −1 where there is none.
export function bestMatches(cosines) {
  return cosines.map((row, i) =>
    row.reduce((best, c, j) => (j !== i && c !== null && (best < 0 || c > row[best]) ? j : best), -1),
  );
}

// Of the sentences that share their label with another, how many are nearest to such a one.
export function matchRemark(cosines, sentences) {
  const labels = sentences.map(({ label }) => label);
  const able = [...labels.keys()].filter((i) => labels[i] && labels.indexOf(labels[i]) !== labels.lastIndexOf(labels[i]));
  if (!able.length) return [];
  if (new Set(labels).size === 1) return [`These ${labels.length} share one topic`];
  const best = bestMatches(cosines);
  const right = able.filter((i) => labels[best[i]] === labels[i]).length;
  return ["Best match on topic: ", bold(`${right} of ${able.length}`), able.length < labels.length ? " that can" : ""];
}

function span(cosines) {
  const values = cosines.flatMap((row, i) => row.slice(i + 1)).filter((value) => value !== null);
  if (!values.length) return ["undefined"];
  const [low, high] = [Math.min(...values), Math.max(...values)].map(signed);
  return low === high ? [bold(low)] : [bold(low), " to ", bold(high)];
}

// The range of the cosines in the first and the last heatmap, and which sentences that covers.
export function spanRemark({ panels, sentences, total }) {
  const n = sentences.length;
  if (n < 2) return ["One sentence has nothing to be compared with: add another."];
  const among = n < total ? `For these ${n} of ${grouped(total)}, cosines` : "Cosines";
  const [before, after] = [panels[0].cosines, panels.at(-1).cosines];
  const same = before.every((row, i) => row.every((value, j) => Math.abs(value - after[i][j]) < 0.005));
  if (same) return [`${among} are `, ...span(before), " before and after: none has moved."];
  return [`${among} span `, ...span(before), " before, and ", ...span(after), " after."];
}

// `words` are [word, weight], with a weight of null where there is no vector.
export function weightRemark({ words, more }) {
  const weighed = words.filter(([, weight]) => weight !== null).map(([label, weight]) => [label.replace(/ ×\d+$/, ""), weight]);
  const ranked = weighed.sort((x, y) => y[1] - x[1]);
  const scope = more ? `Of its first ${words.length} distinct words (${grouped(more)} more follow), ` : "";
  if (!words.length) return ["It has no words."];
  if (!ranked.length) return [scope, scope ? "none has a vector." : "None of its words has a vector."];
  const [[heavy, high], [light, low]] = [ranked[0], ranked.at(-1)];
  if (high <= 1.1 * low) return [scope, scope ? "all" : "All", ` count ${high === low ? "" : "nearly "}alike.`];
  if (!low) return [scope, quoted(heavy), " counts most, and ", quoted(light), " not at all."];
  const ratio = grouped(+(high / low).toPrecision(2));
  return [scope, quoted(heavy), " weighs ", bold(`${ratio} times`), " as much as ", quoted(light), "."];
}

// `words` are [word, cosine, p(w)]. A very common word is one in a thousand of all text, or more.
export function nearestRemark({ words }) {
  const common = words.filter(([, , p]) => p >= 1e-3).length;
  return ["Its nearest words, by cosine: ", bold(`${common} of ${words.length}`), ` ${common === 1 ? "is" : "are"} very common.`];
}

// The word pair that moves a cosine most, as [row, column, part].
export function largestPart({ cells }) {
  const parts = cells.flatMap((row, i) => row.map((part, j) => [i, j, part]));
  return parts.reduce((best, each) => (Math.abs(each[2]) > Math.abs(best[2]) ? each : best));
}

export function splitRemark(split) {
  const [i, j, part] = largestPart(split);
  return ["The largest part, ", bold(signed(part)), ", comes from ", quoted(split.rows[i]), " with ", quoted(split.columns[j]), "."];
}
