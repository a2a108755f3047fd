// The downloaded page: the board with an editor, and its state in the address after "#".
import { Board } from "./board.js";
import { Controls, menu } from "./controls.js";
import { copyLink } from "./copy_link.js";
import { grouped } from "./dom.js";
import { Model } from "./scene.js";
import { readSentences } from "./tokens.js";

const byId = (id) => document.getElementById(id);
const bundle = JSON.parse(byId("bundle").textContent);
const model = new Model(bundle);
const opening = { ...bundle.state, text: bundle.text };
const darkness = matchMedia("(prefers-color-scheme: dark)");
let state = opening;
let inUse = opening.text;
let leftOut = 0;
let unusable = [];

// Each reads one value of the address, and gives undefined if it cannot be used.
const oneOf = (codes) => (text) => codes.find((code) => code === text);
const whole = (text) => (/^\d{1,9}$/.test(text) ? +text : undefined);
const PARSERS = {
  a: (text) => {
    const distance = (stop) => Math.abs(Math.log(stop / text));
    return text > 0 ? bundle.stops.reduce((x, y) => (distance(y) < distance(x) ? y : x)) : undefined;
  },
  remove: (text) => [false, true][["0", "1"].indexOf(text)],
  weighting: oneOf([opening.weighting, ...(bundle.stops.length > 1 ? ["sif"] : [])]),
  c0_from: oneOf(bundle.c0Choices.map(([code]) => code)),
  first: whole,
  sentence: whole,
  row: whole,
  column: whole,
  text: (text) => text,
};

function address() {
  const changed = Object.keys(PARSERS).filter((name) => state[name] !== opening[name]);
  const query = new URLSearchParams(changed.map((name) => [name, name === "remove" ? +state[name] : state[name]]));
  return `${location.href.split("#")[0]}${changed.length ? `#${query}` : ""}`;
}

function readAddress() {
  const given = [...new URLSearchParams(location.hash.slice(1))].filter(([name]) => Object.hasOwn(PARSERS, name));
  const read = given.map(([name, text]) => [name, PARSERS[name](text)]);
  unusable = read.filter(([, value]) => value === undefined).map(([name]) => name);
  state = { ...opening, ...Object.fromEntries(read.filter(([, value]) => value !== undefined)) };
  draw();
}

// Browsers limit how often the address may change, so a burst of changes writes it twice.
let writing;
function writeAddress() {
  if (!writing) history.replaceState(null, "", address());
  clearTimeout(writing);
  writing = setTimeout(() => {
    history.replaceState(null, "", address());
    writing = null;
  }, 350);
}

function preview(changes) {
  state = { ...state, ...changes };
  unusable = [];
  draw();
}

function ask(changes) {
  preview(changes);
  writeAddress();
}

function useText() {
  if (byId("text").value !== state.text) byId("text").value = state.text;
  if (state.text === inUse) return;
  inUse = state.text;
  const sentences = inUse === opening.text ? model.own : readSentences(inUse, model.table, bundle);
  leftOut = Math.max(0, sentences.length - bundle.most.sentences);
  model.use(leftOut ? sentences.slice(0, bundle.most.sentences) : sentences);
}

function drawPager({ sentences = [], total }) {
  const numbers = sentences.map(({ number }) => number);
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  byId("pager").hidden = model.sentences.length <= bundle.most.shown;
  byId("range").textContent = `Sentences ${low} to ${high} of ${total}`;
  Object.assign(byId("previous"), { disabled: low <= 1, onclick: () => ask({ first: Math.max(1, low - bundle.most.shown) }) });
  Object.assign(byId("next"), { disabled: high >= total, onclick: () => ask({ first: high + 1 }) });
}

function draw() {
  useText();
  const theme = darkness.matches ? "dark" : "light";
  const scene = model.scene(state);
  const source = model.source(state);
  const asOpened = ["text", "remove", "weighting", "c0_from"].every((name) => state[name] === opening[name]);
  if (asOpened) scene.notes.unshift(...bundle.cautions);
  if (leftOut) scene.notes.push(`This page takes ${bundle.most.sentences} sentences, so it leaves out the last ${grouped(leftOut)}.`);
  if (unusable.length) scene.notes.push(`This link's ${unusable.join(", ")} could not be read, so the page's own is used.`);
  document.body.classList.toggle("dark", darkness.matches);
  controls.show(state);
  c0Menu.select.value = state.c0_from;
  byId("restore").hidden = state.text === opening.text;
  const fitted = bundle.fittedOn[source] ?? `these ${model.usable.length} sentences (Algorithm 1)`;
  byId("source").textContent = `${bundle.source} · c₀ from ${fitted}${state.remove ? "" : ", not removed"}`;
  drawPager(scene);
  board.draw(scene, bundle.looks[theme]);
}

const board = new Board(byId("board"), ask);
const controls = new Controls(byId("controls"), bundle, preview, ask);
const c0Menu = controls.root.appendChild(menu("c₀ from", bundle.c0Choices, (c0_from) => ask({ c0_from })));
byId("about").textContent = bundle.about.join(" ");
byId("text").oninput = ({ target }) => ask({ text: target.value, row: 0, column: 0 });
byId("copy").onclick = ({ target }) => copyLink(target, address());
byId("edit").onclick = ({ target }) => {
  byId("editor").hidden = !byId("editor").hidden;
  target.ariaExpanded = !byId("editor").hidden;
  target.textContent = byId("editor").hidden ? "Type your own sentences" : "Hide the editor";
  byId("text").focus();
};
byId("restore").onclick = () => {
  history.replaceState(null, "", address());
  history.pushState(null, ""); // so that Back returns to what was typed
  ask({ text: opening.text, first: opening.first, row: opening.row, column: opening.column });
  byId("text").focus();
};
onhashchange = readAddress;
darkness.onchange = draw;
readAddress();
