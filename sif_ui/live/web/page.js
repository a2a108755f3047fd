// The offline page. It draws a figure in each element with `data-live`, and they all share one state.
import { Address } from "./address.js";
import { coneContent } from "./cone_model.js";
import { copyLink } from "./copy_link.js";
import { grouped, scientific } from "./dom.js";
import { KINDS } from "./kinds.js";
import { phrase, useLabels } from "./labels.js";
import { Model } from "./scene.js";
import { inflated } from "./table.js";
import { readSentences, tokenize } from "./tokens.js";
import { Workbench } from "./workbench.js";

const bundle = JSON.parse(document.getElementById("bundle").textContent);
const model = new Model(bundle);
const { table } = model;
const opening = { ...bundle.state, text: bundle.text };
const address = new Address(bundle, opening);
const darkness = matchMedia("(prefers-color-scheme: dark)");
let [state, unusable] = address.read();
let inUse = { text: opening.text, leftOut: 0 };

function preview(changes) {
  const picksAnother = "sentence" in changes || "text" in changes;
  state = { ...state, ...(picksAnother && { followed: undefined }), ...changes };
  unusable = [];
  drawAll();
}

function ask(changes) {
  preview(changes);
  address.write(state);
}

function restore() {
  address.writeNow(state);
  history.pushState(null, ""); // so that Back returns to what was typed
  ask({ text: opening.text, first: opening.first, row: opening.row, column: opening.column });
}

// Read the typed text again if it has changed, or if more words have arrived.
function useText() {
  const isOwn = state.text === opening.text;
  if (state.text === inUse.text && (isOwn || inUse.words === table.words.length)) return;
  const sentences = isOwn ? model.own : readSentences(state.text, table, bundle);
  inUse = { text: state.text, words: table.words.length, leftOut: Math.max(0, sentences.length - bundle.most.sentences) };
  model.use(inUse.leftOut ? sentences.slice(0, bundle.most.sentences) : sentences);
}

// A note that numbers may still change. The words of the page's own sentences are there from the start.
function whileLoading(isOwn) {
  const percent = Math.floor((100 * table.words.length) / table.size);
  return isOwn || percent === 100 ? [] : [phrase("words_loading", { percent })];
}

function boardContent() {
  const scene = model.scene(state);
  const asOpened = ["text", "remove", "weighting", "c0_from"].every((name) => state[name] === opening[name]);
  scene.notes.unshift(...whileLoading(asOpened), ...(asOpened ? bundle.cautions : []));
  if (inUse.leftOut) scene.notes.push(phrase("left_out", { most: bundle.most.sentences, n: grouped(inUse.leftOut) }));
  if (unusable.length) scene.notes.push(phrase("bad_link", { names: unusable.join(", ") }));
  return { scene, state, held: model.sentences.length };
}

const ownNotes = () => whileLoading(state.text === opening.text);

function coneWithPair({ parameter, pair }) {
  const chosen = (state[parameter] ?? pair).split(",").map((number) => Math.min(number, model.total));
  return { ...coneContent(model, state, chosen), firstA: opening.a, notes: ownNotes() };
}

// The sentence typed in a figure, or else the one picked on the board.
function sentenceContent() {
  const picked = model.sentences.find(({ number }) => number === state.sentence) ?? model.sentences[0];
  const text = state.followed ?? picked?.parts.map(([part]) => part).join("") ?? "";
  const words = tokenize(text, table, bundle.markup);
  const tokens = words.slice(0, bundle.most.tokens).map((token) => {
    const { word, row } = table.lookUp(token);
    return row === undefined ? { word } : { word, p: table.p[row], vector: table.addTo(new Float64Array(table.d), row, 1) };
  });
  const notes = whileLoading(tokens.every((token) => token.vector));
  return { text, tokens, total: words.length, a: state.a, stops: bundle.stops, bestA: bundle.bestA, notes };
}

const CONTENTS = {
  board: boardContent,
  cone: coneWithPair,
  pairs: () => ({ model, state: { ...state, a: opening.a }, notes: ownNotes() }), // It comes before a is explained.
  ...Object.fromEntries(["tokens", "frequencies", "weights", "average", "word2vec"].map((name) => [name, sentenceContent])),
};

// A link to the figures as they are now, and to the section of an article that is being read.
function link() {
  const sections = bundle.isArticle ? [...document.querySelectorAll("section[id]")] : [];
  return address.link(state, sections.findLast((each) => each.getBoundingClientRect().top < innerHeight / 2)?.id);
}

// A place for a figure. It is built again when the language changes, and drawn only while near the screen.
class Slot {
  constructor(host) {
    const { live: name, options = "{}", parameter = "cone", pair = "0,0" } = host.dataset;
    Object.assign(this, { host, name, options: JSON.parse(options), parameter, pair });
    host.classList.add("sif");
    host.sifRows = () => (this.figure.board ?? this.figure).numbers();
    host.sifUnfold = () => this.figure.board?.unfold();
    const seen = (entries) => (this.near = entries.at(-1).isIntersecting) && this.stale && this.draw();
    new IntersectionObserver(seen, { rootMargin: "200px" }).observe(host);
  }

  // What the reader chooses in the figure. Its own knobs are not shared.
  ask = ({ text, row, column, a }) => {
    if (text !== undefined) ask({ followed: text });
    if (row !== undefined) ask({ [this.parameter]: `${row},${column}` });
    if (a) ask({ a });
  };

  build() {
    const { host, name } = this;
    this.figure?.board?.close();
    host.replaceChildren();
    host.style.setProperty("--save", JSON.stringify(phrase("save")));
    Object.assign(host, { role: "figure", ariaLabel: phrase(`${name}_name`) });
    if (name === "board") return new Workbench(host, bundle, { ask, preview, restore, link });
    return Object.assign(new KINDS[name](host, this.ask, name), name === "cone" && { amount: this.figure?.amount ?? 0 });
  }

  draw(isPrinting = false) {
    const language = this.host.closest("[lang]").lang.startsWith("zh") ? "zh" : "en";
    const isDark = darkness.matches && !isPrinting;
    this.host.classList.toggle("dark", isDark);
    this.stale = !this.near && ((language === this.language && !isPrinting) || !this.host.checkVisibility());
    if (this.stale) return;
    useLabels(bundle.labels[language]);
    if (language !== this.language) this.figure = this.build();
    this.language = language;
    this.figure.show({ ...this.options, ...CONTENTS[this.name]?.(this) }, bundle.looks[isDark ? "dark" : "light"]);
    if (isPrinting) this.figure.board?.resize();
  }
}

const slots = [...document.querySelectorAll("[data-live]")].map((host) => new Slot(host));

function drawAll() {
  useText();
  for (const slot of slots) slot.draw();
  document.documentElement.dataset.words = table.words.length < table.size ? "loading" : "all";
  const fitted = bundle.fittedOn[model.source(state)] ?? `these ${model.usable.length} sentences (Algorithm 1)`;
  const weights = state.weighting === "sif" ? `a = ${scientific(state.a)}` : bundle.weighting.label;
  document.querySelector("[data-source]")?.replaceChildren(`${bundle.source} · ${weights} · c₀ from ${fitted}${state.remove ? "" : ", not removed"}`);
}

// The end of the file calls this for each further block of words, as it arrives.
let arriving = Promise.resolve();
window.sifAddWords = (block) => {
  arriving = arriving.then(async () => {
    table.add(block, await inflated(block.codes));
    drawAll();
  });
  document.currentScript.remove();
};

addEventListener("popstate", () => {
  if (address.movedToSection()) return address.writeNow(state);
  [state, unusable] = address.read();
  drawAll();
});
new MutationObserver(drawAll).observe(document.documentElement, { attributeFilter: ["lang"] });
darkness.onchange = () => matchMedia("print").matches || drawAll();
addEventListener("beforeprint", () => slots.forEach((slot) => slot.draw(true)));
addEventListener("afterprint", drawAll);
addEventListener("sif-slide", () => state.a === opening.a || ask({ a: opening.a })); // Each slide's claim is for that a.
document.querySelector("[data-copy]")?.addEventListener("click", ({ currentTarget }) => {
  copyLink([...currentTarget.children].find((each) => each.checkVisibility()), link(), phrase("copied"));
});
drawAll();
document.getElementById(new URLSearchParams(location.hash.slice(1)).get("at"))?.scrollIntoView();
