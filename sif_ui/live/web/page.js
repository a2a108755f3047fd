// The offline page. It draws a figure in each element with `data-live`, and they all share one state.
import { Address } from "./address.js";
import { colouredLabels } from "./colours.js";
import { Cone } from "./cone.js";
import { coneOf } from "./cone_model.js";
import { grouped, scientific } from "./dom.js";
import { phrase, useLabels } from "./labels.js";
import { Model } from "./scene.js";
import { SentenceFigure } from "./sentence.js";
import { inflated } from "./table.js";
import { readSentences, tokenize } from "./tokens.js";
import { norm } from "./vectors.js";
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

function coneContent({ pair }) {
  const { averages, fit } = model.run(state);
  const sentences = model.usable.filter((each) => norm(averages.get(each)));
  if (sentences.length < 2) return { numbers: [] };
  const cone = coneOf(sentences, sentences.map((each) => averages.get(each)), fit.c0, pair);
  return {
    ...cone,
    total: model.total,
    topics: colouredLabels(sentences, bundle.looks.light.labels.length),
    nearest: (model.nearest(fit, state).words ?? []).map(([word]) => word),
    otherRemoval: bundle.removal.code !== "project" || bundle.removal.components > 1,
    notes: [...whileLoading(state.text === opening.text), model.source(state) === "language" && phrase("c0_of_language")],
  };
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

// A place for a figure. It is built again when the language changes, and drawn only while near the screen.
class Slot {
  constructor(host) {
    Object.assign(this, { host, name: host.dataset.live, pair: (host.dataset.pair ?? "0,0").split(",").map(Number) });
    host.classList.add("sif");
    host.sifRows = () => (this.figure.board ?? this.figure).numbers();
    host.sifUnfold = () => this.figure.board?.unfold();
    const seen = (entries) => (this.near = entries.at(-1).isIntersecting) && this.stale && this.draw();
    new IntersectionObserver(seen, { rootMargin: "200px" }).observe(host);
  }

  build() {
    const { host, name } = this;
    this.figure?.board?.close();
    host.replaceChildren();
    host.style.setProperty("--save", JSON.stringify(phrase("save")));
    Object.assign(host, { role: "figure", ariaLabel: phrase(`${name}_name`) });
    if (name === "board") return [new Workbench(host, bundle, { ask, preview, restore, link: () => address.link(state) }), boardContent];
    const choose = ({ row, column }) => ((this.pair = [row, column]), this.draw());
    if (name === "cone") return [Object.assign(new Cone(host, choose), { amount: this.figure?.amount ?? 0 }), coneContent];
    return [new SentenceFigure(host, ({ text, ...rest }) => ask(text === undefined ? rest : { followed: text }), name), sentenceContent];
  }

  draw() {
    const language = this.host.closest("[lang]").lang.startsWith("zh") ? "zh" : "en";
    const theme = darkness.matches ? "dark" : "light";
    this.host.classList.toggle("dark", darkness.matches);
    this.stale = language === this.language && this.name !== "board" && !this.near;
    if (this.stale) return;
    useLabels(bundle.labels[language]);
    if (language !== this.language) [this.figure, this.content] = this.build();
    this.language = language;
    this.figure.show(this.content(this), bundle.looks[theme]);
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
darkness.onchange = drawAll;
drawAll();
