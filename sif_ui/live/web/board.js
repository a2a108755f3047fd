// The board: heatmaps, their key, a cell's reason and the small charts. It draws a scene, which
// comes from Python (../scene.py) or from scene.js, and computes none of the method itself.
//
// scene = {
//   sentences: [{number, label, parts}], total,  the sentences shown, and how many there are
//   panels: [{key, title, cosines}],             null is an undefined cosine
//   picked, weights, nearest,                    a sentence's number; {title, words} or {title, why}
//   cell: [row, column], reason,                 the chosen cell; {title, sentences, splits}
//   notes: [text], wordless,                     wordless: the embeddings are not made of word vectors
// }
// Each part may be missing. `ask` receives what the visitor chose, such as {sentence: 3}.
import { colouredLabels, gradient } from "./colours.js";
import { element, refill, signed } from "./dom.js";
import { drawHeatmap, drawKey, drawReason, sentenceText } from "./heatmaps.js";
import { phrase, say } from "./labels.js";
import { nearestRemark, spanRemark, weightRemark } from "./remarks.js";
import { drawStrip } from "./strips.js";

const SMALLEST_WRITTEN = 22; // pixels: the narrowest cell that holds "-.12"

export class Board {
  constructor(parent, ask) {
    this.ask = (changes) => {
      if (changes.row) this.reason.signature = null; // so that a cell clicked again comes into view
      if (changes.row === 0 && this.reason.matches(":focus-within")) this.root.querySelector(".chosen")?.focus();
      ask(changes);
    };
    this.intro = element("p.intro");
    this.key = element("section.key");
    this.panels = element(".panels");
    this.notice = element(".notice");
    this.notes = element(".notes");
    this.reason = element("section.reason");
    this.weights = element("section.strip.weights", { "data-chart": "weights" });
    this.nearest = element("section.strip.nearest", { "data-chart": "nearest" });
    this.tip = element(".tip", { role: "status", hidden: "" });
    const small = element(".small", this.weights, this.nearest);
    this.root = element(".board", this.intro, this.key, this.panels, this.notice, this.notes, this.reason, small, this.tip);
    this.root.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.scene.reason) this.ask({ row: 0, column: 0 });
    });
    parent.append(this.root);
    this.resized = () => requestAnimationFrame(() => this.resize());
    this.watch = new ResizeObserver(this.resized);
    this.watch.observe(this.root);
    addEventListener("resize", this.resized);
  }

  resize() {
    const size = [this.root.clientWidth, innerHeight, document.fonts.status].join();
    if (size === this.size || !this.scene) return;
    Object.assign(this, { size, arranged: null });
    this.draw(this.scene, this.look);
  }

  // Lay the board out with nothing scrolled out of sight, so it can be saved. Returns a function that undoes this.
  unfold() {
    const { layout } = this.root.dataset;
    if (layout === "scrolling") this.root.dataset.layout = "stacked";
    return () => (this.root.dataset.layout = layout);
  }

  // Every number that is drawn, as the rows of a spreadsheet.
  numbers() {
    const { sentences = [], panels = [], weights, nearest, reason } = this.scene;
    const names = sentences.map(({ number, parts }) => `${number}. ${parts.map(([text]) => text).join("")}`);
    const cells = (title, rows, columns, values) => values.flatMap((row, i) => row.map((value, j) => [title, rows[i], columns[j], value]));
    return [
      ["chart", "row", "column", "value"],
      ...panels.flatMap(({ title, cosines }) => cells(title, names, names, cosines)),
      ...(weights?.words ?? []).map(([word, weight]) => [weights.title, word, "weight", weight]),
      ...(nearest?.words ?? []).map(([word, cosine]) => ["Words nearest c₀", word, "cosine", cosine]),
      ...(reason?.splits ?? []).flatMap((split) => cells(`${reason.title}: ${split.name}`, split.rows, split.columns, split.cells ?? [])),
    ];
  }

  close() {
    this.watch.disconnect();
    removeEventListener("resize", this.resized);
  }

  // `look` holds the cosine scale and the labels' colours of the theme in use.
  draw(scene, look) {
    const { sentences = [], panels = [], notes = [] } = scene;
    Object.assign(this, { scene, look });
    const labels = colouredLabels(sentences, look.labels.length);
    const colourOf = (label) => look.labels[labels.indexOf(label)] ?? look.unlabelled;
    this.intro.textContent = phrase(scene.wordless ? "intro_wordless" : "intro");
    drawKey(this.key, { ...scene, sentences }, colourOf, this.ask);
    refill(this.panels, panels.length, () => panels.map(() => element("figure.heatmap")));
    const shape = [panels.length, this.key.signature, this.root.parentNode.className].join();
    if (this.arranged !== shape) {
      this.arranged = shape;
      this.arrange();
    }
    const how = { scale: look.scale, written: this.written, ask: this.ask, point: (at) => this.point(at) };
    panels.forEach((panel, i) => drawHeatmap(this.panels.children[i], panel, scene, how));
    this.notice.replaceChildren(...(panels.length ? this.legend(scene, look) : []));
    refill(this.notes, notes, () => notes.map((note) => element("p", note)));
    drawReason(this.reason, scene.reason, look.scale, this.ask);
    drawStrip(this.weights, scene.weights, weightRemark, { hint: sentences.length > 1 && say("click_a_sentence") });
    drawStrip(this.nearest, scene.nearest, nearestRemark);
    this.point(null);
  }

  legend(scene, look) {
    const n = scene.sentences.length;
    const ramp = element("i.ramp", { style: `background:${gradient(look.scale)}` });
    const marks = [
      n > 2 && element("span", element("i.mark.best"), say("best_match")),
      this.panels.querySelector(".topic") && element("span", element("i.mark"), say("same_topic")),
      this.key.querySelector("s") && element("span", element("s", say("word")), say("skipped")),
    ];
    return [
      element("p", spanRemark(scene), n > 1 && !scene.wordless && element("b", { "data-unsaved": "" }, " ", say("click_a_cell"))),
      element(".legend", element("span", "−1", ramp, "1"), marks),
    ];
  }

  // Name the cell under the pointer or the focus, and light its two sentences in the key.
  point(at) {
    this.tip.hidden = !at;
    this.key.rows.forEach((row, i) => row.classList.toggle("lit", i === at?.i || i === at?.j));
    if (!at) return;
    const line = (sentence) => element("p", `${sentence.number}. `, sentenceText(sentence));
    const cosine = element("b", say("cosine_is", { cosine: at.cosine === null ? phrase("undefined") : signed(at.cosine) }));
    this.tip.replaceChildren(line(this.scene.sentences[at.i]), line(this.scene.sentences[at.j]), cosine);
    const [cell, root] = [at.cell.getBoundingClientRect(), this.root.getBoundingClientRect()];
    const left = Math.min(cell.left - root.left - this.tip.offsetWidth / 2, root.width - this.tip.offsetWidth);
    this.tip.style.cssText = `left:${Math.max(0, left)}px;top:${cell.bottom - root.top + 8}px`;
  }

  // Make the heatmaps as large as the window allows. The key stands level with their rows only if
  // every sentence fits there whole; otherwise it wraps, and scrolls beside them or goes under.
  arrange() {
    const { root } = this;
    const { sentences = [], panels = [] } = this.scene;
    const style = getComputedStyle(root);
    const [width, em, n] = [root.clientWidth, parseFloat(style.fontSize), sentences.length];
    if (!n) return void (root.dataset.layout = "bare");

    const digits = `${Math.max(...sentences.map(({ number }) => number))}`.length;
    const gutter = (0.45 * Math.max(2, digits) + 1.1) * em;
    const tallest = Math.max(innerHeight - style.getPropertyValue("--reserved") * em, 18 * em, Math.ceil(em) * n);
    const written = Math.max(SMALLEST_WRITTEN, 1.3 * em);
    const lay = (layout, across, besides = 0) => {
      const side = Math.min(tallest, Math.max(4.5 * n, 12) * em, (width - besides) / across - gutter);
      const cell = Math.floor(side / n);
      root.dataset.layout = layout;
      root.classList.toggle("many", n > 13);
      root.style.cssText = `--n:${n};--cell:${cell}px;--gutter:${gutter}px;--across:${across};--digits:${digits}`;
      this.written = cell >= written;
      root.classList.toggle("upright", cell < (0.42 * digits + 0.15) * em);
      return cell;
    };
    const fits = () => this.key.rows.every((row) => row.lastChild.offsetHeight <= row.offsetHeight + 1);
    if (width < 34 * em) return void lay("narrow", 1);
    if (width < 54 * em || panels.length > 2) return void lay("stacked", width < 54 * em ? 2 : panels.length);
    const least = n <= 13 ? written : em;
    for (let keyWidth = 19; keyWidth < 50 && lay("beside", 2, keyWidth * em) >= least; keyWidth += 1.5) {
      for (const size of [1.05, 0.95, 0.875]) {
        root.style.setProperty("--type", `min(${size}em, ${n <= 13 ? 0.62 : 0.8} * var(--cell))`);
        if (fits()) return;
      }
    }
    lay("scrolling", 2, Math.max(20 * em, 0.33 * width));
  }
}
