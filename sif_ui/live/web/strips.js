// A row of words with a bar each.
import { element, refill, signed } from "./dom.js";
import { phrase } from "./labels.js";

const barValue = (number) => (number > 0 && number < 0.005 ? number.toExponential(0).replace("-", "−") : signed(number));

// Words in reading order, each under a bar. `strip` is {title, words}, or {title, why} if it has none.
// `height` and `text` turn a word's number into its bar's height, from 0 to 1, and its label.
export function drawStrip(section, strip, remark, { hint, height, text = barValue } = {}) {
  section.hidden = !strip;
  if (!strip) return;
  const words = strip.words ?? [];
  refill(section, words.length, () => [
    element("h2"),
    element("ol", words.map(() => element("li", element("u", element("i", element("b"))), element("bdi")))),
    element("p"),
  ]);
  const [title, list, said] = section.children;
  const top = Math.ceil(Math.max(1, ...words.map(([, number]) => number ?? 0)));
  const numbers = words.map(([, number]) => number).filter(Boolean);
  const [tallest, shortest] = [Math.max(...numbers), Math.min(...numbers)];
  title.replaceChildren(`${strip.title} `, hint && strip.words ? element("small", { "data-unsaved": "" }, hint) : "");
  words.forEach(([word, number], at) => {
    const item = list.children[at];
    item.className = number === null ? "skipped" : "";
    item.dataset.value = number ?? NaN;
    item.dataset.part = number && number === tallest ? "bars tallest" : number && number === shortest ? "bars shortest" : "bars";
    item.querySelector("i").style.height = `${number ? 100 * Math.max(0, height ? height(number) : number / top) : 0}%`;
    item.querySelector("b").textContent = number === null ? phrase("no_vector") : text(number);
    item.lastChild.textContent = word;
  });
  said.replaceChildren(...(strip.why ? [strip.why] : remark(strip)));
}
