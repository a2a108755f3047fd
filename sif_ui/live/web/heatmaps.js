// Sentences against sentences, the key that names them, and words against words.
import { paint } from "./colours.js";
import { button, element, refill, roving, short, signed } from "./dom.js";
import { phrase, say } from "./labels.js";
import { bestMatches, largestPart, meanRemark, splitRemark } from "./remarks.js";

// A sentence's `parts` are [text, whether it was skipped for want of a vector].
export function sentenceText({ parts }) {
  return element("bdi", parts.map(([text, skipped]) => (skipped ? element("s", { title: phrase("no_vector") }, text) : text)));
}

// The runs of sentences with one label, as {start, size, label}.
function labelRuns(sentences) {
  const runs = [];
  sentences.forEach(({ label }, start) => {
    if (runs.at(-1)?.label === label) runs.at(-1).size++;
    else runs.push({ start, size: 1, label });
  });
  return runs;
}

// Scroll a row into view within the key, without scrolling the page.
function reveal(key, row) {
  const [outer, inner] = [key, row].map((box) => box.getBoundingClientRect());
  if (inner.top < outer.top || inner.bottom > outer.bottom) key.scrollTop += inner.top - outer.top;
}

export function drawKey(key, { sentences, picked }, colourOf, ask) {
  const starts = new Set(labelRuns(sentences).map(({ start }) => start));
  const labelled = sentences.some(({ label }) => label);
  refill(key, sentences, () => {
    key.rows = sentences.map((sentence, i) => {
      const tag = labelled && starts.has(i) && element("em", sentence.label || say("no_label"));
      const row = button("", () => ask({ sentence: sentence.number }), element("b", sentence.number), element("span", tag, sentenceText(sentence)));
      row.style.setProperty("--label", labelled ? colourOf(sentence.label) : "transparent");
      return row;
    });
    const list = element(".sentences", { role: "toolbar", "aria-label": phrase("key_name") }, key.rows);
    roving(list, key.rows, 1);
    return [list];
  });
  key.rows.forEach((row, i) => {
    const pressed = `${sentences[i].number === picked}`;
    if (row.ariaPressed !== pressed && pressed === "true") requestAnimationFrame(() => reveal(key, row));
    row.ariaPressed = pressed;
  });
}

function grid(figure, sentences, ask, point) {
  const n = sentences.length;
  const cells = Array.from({ length: n * n }, () => element(".cell", { role: "gridcell" }, new Text()));
  const head = (role, i) => element(`.${role}`, { role }, element("span", sentences[i].number));
  const rows = sentences.map((_, i) => element(".row", { role: "row" }, head("rowheader", i), cells.slice(i * n, (i + 1) * n)));
  const heads = element(".row", { role: "row" }, element("", { role: "columnheader" }), sentences.map((_, j) => head("columnheader", j)));
  const boxes = labelRuns(sentences)
    .filter(({ label, size }) => label && size > 1 && size < n)
    .map(({ start, size }) => element("i.topic", { style: `--start:${start};--size:${size}` }));
  const made = element(".grid", { role: "grid" }, heads, rows, boxes);
  const place = (target) => [Math.floor(cells.indexOf(target) / n), cells.indexOf(target) % n];
  const choose = ({ target }) => {
    const [i, j] = place(target);
    if (j >= 0) ask({ row: sentences[i].number, column: sentences[j].number, variant: figure.key });
  };
  const show = ({ target }) => {
    const [i, j] = place(target);
    point(j < 0 ? null : { cell: target, i, j, cosine: figure.cosines[i][j] });
  };
  made.onclick = choose;
  made.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    choose(event);
  });
  made.addEventListener("pointerover", (event) => event.pointerType === "mouse" && show(event));
  made.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && show(event));
  for (const name of ["pointerleave", "focusout"]) made.addEventListener(name, () => point(null));
  roving(made, cells, n);
  figure.cells = cells;
  return made;
}

// Cosines on a fixed scale, with a ring on each row's best match. `written` if numbers fit the cells.
export function drawHeatmap(figure, { key, title, cosines }, { sentences, cell: chosen }, { scale, written, ask, point }) {
  const n = sentences.length;
  const rebuilt = refill(figure, sentences, () => [element("figcaption"), grid(figure, sentences, ask, point)]);
  const shows = JSON.stringify([title, cosines, chosen, scale, written]);
  if (!rebuilt && figure.shows === shows) return;
  Object.assign(figure, { key, cosines, shows }).dataset.chart = `heatmap-${key}`;
  figure.firstChild.replaceChildren(element("strong", title), element("span", meanRemark(cosines, sentences)));
  figure.lastChild.ariaLabel = phrase("heatmap_name", { title });
  const best = n > 2 ? bestMatches(cosines) : [];
  figure.cells.forEach((cell, at) => {
    const [i, j] = [Math.floor(at / n), at % n];
    const cosine = cosines[i][j];
    const isChosen = chosen?.[0] === sentences[i].number && chosen[1] === sentences[j].number;
    if (cosine === null) cell.style.cssText = "";
    else paint(cell, cosine, scale);
    const text = cosine === null ? "–" : written ? short(cosine) : "";
    if (cell.firstChild.data !== text) cell.firstChild.data = text;
    cell.classList.toggle("best", best[i] === j);
    cell.classList.toggle("chosen", isChosen);
  });
}

// What each pair of words adds to a cosine. Cells that round to nothing are left blank.
function splitTable(split, limit, scale) {
  const cell = (part, i, j) => {
    const title = `${split.rows[i]} · ${split.columns[j]}: ${part.toFixed(4)}`;
    const made = element("td", { title }, Math.abs(part) >= 0.005 && short(part));
    paint(made, part / limit, scale);
    return made;
  };
  const head = (scope) => (word) => element("th", { scope, title: word }, element("bdi", word));
  const rows = split.cells.map((parts, i) => element("tr", head("row")(split.rows[i]), parts.map((part, j) => cell(part, i, j))));
  const table = element("table", element("tr", element("td"), split.columns.map(head("col"))), rows);
  return element(".scrolls", { tabindex: 0, role: "group", "aria-label": split.name }, table);
}

// A cosine split by word pair, for each method, on one scale. A split without cells has a `why`.
export function drawReason(section, reason, scale, ask) {
  section.hidden = !reason;
  const opened = refill(section, reason?.title ?? null, () => {
    if (!reason) return [];
    const close = element("", { "data-unsaved": "" }, button(".quiet", () => ask({ row: 0, column: 0 }), say("close")));
    return [element("header", element("h2", reason.title), close), element(".pair"), element(".splits")];
  });
  if (!reason) return;
  const [, pair, splits] = section.children;
  refill(pair, reason.sentences, () =>
    reason.sentences.map((sentence, i) => element("p", element("small", say(i ? "across" : "down")), sentenceText(sentence))),
  );
  refill(splits, [reason.splits, scale], () => {
    const limit = Math.max(1e-9, ...reason.splits.filter(({ cells }) => cells).map((split) => Math.abs(largestPart(split)[2])));
    return reason.splits.map((split, at) => {
      if (!split.cells) return element("figure", element("figcaption", element("strong", split.name)), element("p", split.why));
      const cosine = split.cells.flat().reduce((sum, part) => sum + part);
      const caption = element("figcaption", element("strong", say("split_sum", { name: split.name, cosine: signed(cosine) })));
      const made = element("figure", { "data-chart": `split-${at}` }, caption, splitTable(split, limit, scale), element("p", splitRemark(split)));
      made.style.setProperty("--columns", split.columns.length);
      return Object.assign(made, { cosines: split.cells });
    });
  });
  if (opened || reason.scroll) requestAnimationFrame(() => section.scrollIntoView({ block: "nearest" }));
  reason.scroll = false;
}
