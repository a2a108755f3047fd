// The picture of removal: c₀ stands upright, and the cone of sentences opens as c₀ is removed.
// It draws a cone that comes from Python (../cone.py, which describes its parts) or from cone_model.js.
import { STAR_COLOUR, drawCone, facing, medianTilt, middleOf, placesOf } from "./cone_picture.js";
import { button, element, grouped, refill, scientific, signed } from "./dom.js";
import { degrees, distance, palette, shape } from "./drawing.js";
import { phrase, say } from "./labels.js";
import { angleBetween, norm } from "./vectors.js";

const FIRST_VIEW = { turn: 0.4, pitch: 0.38 }; // in radians
const PLAY_TIME = 3600; // milliseconds, from none removed to all
const MOST_OPTIONS = 1000;
const KEYS = { ArrowLeft: [-24, 0], ArrowRight: [24, 0], ArrowUp: [0, -16], ArrowDown: [0, 16] }; // as pixels dragged

// A cosine as the sum of its two parts, in figures and as a bar on a scale from −1 to 1.
function splitBar(title, along, rest) {
  const piece = (name, from, size) =>
    element(`i.${name}`, { style: `left:${50 + 50 * Math.min(from, from + size)}%;width:${50 * Math.abs(size)}%` });
  const term = (name, value) => element(`span.${name}`, { "data-part": `from-${name}` }, element("b", signed(value)), element("small", say(`from_${name}`)));
  const addsUp = signed(+along.toFixed(2) + +rest.toFixed(2)) === signed(along + rest); // once rounded
  return element(
    ".split",
    { "data-along": along, "data-rest": rest },
    element("p", title),
    element(".sum", element("strong", signed(along + rest)), addsUp ? "=" : "≈", term("c0", along), "+", term("rest", rest)),
    element(".bar", piece("c0", 0, along), piece("rest", along * rest > 0 ? along : 0, rest), element("u"), element("small", "−1"), element("small", "1")),
  );
}

export class Cone {
  // `ask` receives {row, column}: the numbers of the two sentences chosen, or zeros. A page that
  // opened with another a gives it as `firstA`, and `ask` then receives {a} to go back to it.
  constructor(parent, ask) {
    Object.assign(this, { ask, amount: 0, view: FIRST_VIEW, chosen: [0, 0] });
    this.play = button(".play", () => this.togglePlay());
    this.slider = element("input", { type: "range", min: 0, max: 100, "aria-label": phrase("removed") });
    this.slider.oninput = () => this.stopAt(this.slider.value / 100);
    this.value = element("output");
    this.svg = shape("svg", { tabindex: 0, role: "application", "aria-label": phrase("cone_keys") });
    this.tip = element(".tip", { hidden: "" });
    this.reset = button(".quiet", () => this.look(FIRST_VIEW), say("reset_view"));
    this.face = button(".quiet", () => this.look(null), say("face"));
    this.clear = button(".quiet", () => this.choose([0, 0]), say("clear"));
    this.menus = ["first_sentence", "second_sentence"].map((name) => element("select", { "aria-label": phrase(name) }));
    for (const menu of this.menus) {
      menu.onchange = () => this.choose(this.menus.map(({ value }) => +value));
      menu.onpointerenter = menu.onfocus = menu.onblur = () => this.showChoice();
    }
    [this.legend, this.readout, this.about] = [element(".legend"), element(".readout"), element(".about")];
    [this.used, this.nearest] = [element("span"), element("p", { "data-part": "nearest" })];
    this.restore = button(".quiet", () => ask({ a: this.cone.firstA }));
    const unsaved = (name, ...children) => element(name, { "data-unsaved": "" }, ...children);
    this.stage = element(".stage", this.svg, this.tip, unsaved(".views", element("small", say("drag_to_turn")), this.face, this.reset));
    this.root = element(
      ".cone",
      element(".controls", unsaved("", this.play), unsaved(".track", this.slider), this.value),
      element(".scene", this.stage, this.legend),
      element(".side", element("p.used", this.used, this.restore), this.readout, this.nearest, unsaved(".chooser", element("p", element("span", say("choose_two")), this.clear), this.menus), this.about),
    );
    this.empty = element(".notes", element("p", say("cone_empty")));
    parent.append(this.root, this.empty);
    this.listen();
    new ResizeObserver(() => this.measure()).observe(this.stage);
  }

  listen() {
    const { svg } = this;
    const pointOf = ({ clientX, clientY }) => [clientX - svg.getBoundingClientRect().x, clientY - svg.getBoundingClientRect().y];
    let press = null;
    svg.onpointerdown = (event) => {
      press = { last: pointOf(event), dragged: false };
      svg.setPointerCapture(event.pointerId);
    };
    svg.onpointermove = (event) => {
      const point = pointOf(event);
      if (!press) return this.pointAt(this.sentenceAt(point));
      if (!press.dragged && distance(press.last, point) < 5) return;
      this.turnBy(point[0] - press.last[0], point[1] - press.last[1]);
      press = { last: point, dragged: true };
    };
    svg.onpointerup = (event) => {
      const number = press && !press.dragged && this.cone.numbers[this.sentenceAt(pointOf(event))];
      const [first, second] = this.chosen;
      if (number) this.choose(first && !second ? [first, number] : [number, 0]);
      press = null;
    };
    svg.onpointercancel = () => (press = null);
    svg.onpointerleave = () => this.pointAt(-1);
    svg.onkeydown = (event) => {
      if (event.key === "Escape") this.choose([0, 0]);
      if (!KEYS[event.key] || event.altKey) return;
      event.preventDefault();
      this.turnBy(...KEYS[event.key]);
    };
  }

  // The position of the sentence whose dot is nearest a point, or −1 if none is near.
  sentenceAt(point) {
    const distances = this.points.map((each) => distance(each, point));
    const least = Math.min(...distances);
    return least < 22 ? distances.indexOf(least) : -1;
  }

  nameOf(at) {
    return `${this.cone.numbers[at]}. ${this.cone.texts[at] || phrase("no_text")}`;
  }

  pointAt(at) {
    this.tip.hidden = at < 0;
    this.svg.style.cursor = at < 0 ? "" : "pointer";
    if (at < 0) return;
    this.tip.textContent = this.nameOf(at);
    const [x, y] = this.points[at];
    const left = Math.max(0, Math.min(x - this.tip.offsetWidth / 2, this.frame.size[0] - this.tip.offsetWidth));
    this.tip.style.cssText = `left:${left}px;top:${y + 16}px`;
  }

  turnBy(across, down) {
    const { turn, pitch } = this.shownView;
    this.look({ turn: turn + across / 120, pitch: Math.max(0, Math.min(Math.PI / 2, pitch + down / 160)) });
  }

  // With no view given, it keeps facing the chosen pair.
  look(view) {
    this.view = view;
    this.draw();
  }

  choose([row, column]) {
    this.chosen = [row, row === column ? 0 : column];
    if (this.chosen.every(Boolean)) this.ask({ row, column });
    else if (this.pair) this.ask({ row: 0, column: 0 });
    this.showChoice();
    this.draw();
  }

  // Thousands of options slow down the whole page, so a long menu has them only while it is in use.
  showChoice() {
    const { numbers } = this.cone;
    this.menus.forEach((menu, i) => {
      const isWhole = numbers.length <= MOST_OPTIONS || menu.matches(":is(:hover, :focus)");
      const options = [...numbers.keys()].filter((at) => isWhole || numbers[at] === this.chosen[i]).map((at) => [numbers[at], this.nameOf(at)]);
      refill(menu, options, () => [[0, `${menu.ariaLabel}…`], ...options].map(([value, name]) => element("option", { value }, name)));
      menu.value = numbers.includes(this.chosen[i]) ? this.chosen[i] : 0;
    });
    this.clear.hidden = !this.chosen.some(Boolean);
  }

  stopAt(amount) {
    cancelAnimationFrame(this.playing);
    Object.assign(this, { amount, playing: null });
    this.draw();
  }

  togglePlay() {
    if (this.playing) return this.stopAt(Math.round(100 * this.amount) / 100);
    const from = this.amount < 1 ? this.amount : 0;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.stopAt(this.amount < 1 ? 1 : 0);
    const start = performance.now();
    const step = () => {
      const time = (performance.now() - start) / (PLAY_TIME * (1 - from));
      if (time >= 1) return this.stopAt(1);
      this.playing = requestAnimationFrame(step);
      this.amount = from + (1 - from) * Math.sin((time * Math.PI) / 2); // Angles open fastest at the end, so it slows down there.
      this.draw();
    };
    step();
  }

  show(cone, look) {
    this.root.hidden = cone.numbers.length < 2;
    this.empty.hidden = !this.root.hidden;
    if (this.root.hidden) return;
    const before = this.cone?.pair?.numbers.join();
    Object.assign(this, { cone, firstTilt: medianTilt(placesOf(cone, null, 0)) });
    this.pair = cone.pair && { ...cone.pair, at: cone.pair.numbers.map((number) => cone.numbers.indexOf(number)) };
    if (cone.pair?.numbers.join() !== before) this.followPair();
    const colourOf = (label) => look.labels[cone.topics.indexOf(label)] ?? look.unlabelled;
    this.shades = cone.labels.map((label) => (cone.topics.some(Boolean) ? colourOf(label) : look.plain));
    const entry = (name, colour) => element("span", element("i.dot", { style: `background:${colour}` }), element("bdi", name));
    const hasOthers = cone.topics.some(Boolean) && cone.labels.some((label) => !cone.topics.includes(label));
    const topics = cone.topics.filter((topic) => cone.labels.includes(topic)).map((topic) => entry(topic, colourOf(topic)));
    const query = cone.query ? element("span", element("b", { style: `color:${STAR_COLOUR}` }, "★"), element("bdi", phrase("query", cone.query))) : "";
    this.legend.replaceChildren(...topics, hasOthers ? entry(phrase("other_labels"), look.unlabelled) : "", query);
    this.showChoice();
    this.about.replaceChildren(...this.notes().map((note) => element("p", note)));
    this.nearest.hidden = Boolean(this.pair) || !cone.nearest.length;
    this.nearest.replaceChildren(...say("near_c0", { words: cone.nearest.join(", ") }));
    this.used.parentNode.hidden = !cone.a;
    this.used.replaceChildren(...say("weights_use", { a: scientific(cone.a ?? 1) }));
    this.restore.hidden = (cone.firstA ?? cone.a) === cone.a;
    this.restore.replaceChildren(...say("back_to_a", { a: scientific(cone.firstA ?? 1) }));
    this.measure();
  }

  // Turn to where a new pair opens to the left and right of c₀.
  followPair() {
    const { cone, pair } = this;
    if (pair || this.chosen.every(Boolean)) this.chosen = pair?.numbers ?? [0, 0];
    if (!pair) return void (this.view ??= FIRST_VIEW);
    this.view &&= { turn: middleOf(cone, pair)[0] + 0.12, pitch: 0.5 };
  }

  notes() {
    const { numbers, total, otherRemoval, ofLanguage, notes = [] } = this.cone;
    return [
      ...notes,
      ofLanguage && say("c0_of_language"),
      say(this.pair ? "pair_note" : "cone_note"),
      numbers.length < total && say("cone_of_some", { n: grouped(numbers.length), total: grouped(total) }),
      otherRemoval && say("only_c0"),
    ].filter(Boolean);
  }

  // Reading sizes and colours is slow, so it is not done for each frame.
  measure() {
    const size = [this.stage.clientWidth, this.stage.clientHeight];
    this.frame = { size, colours: palette(this.stage), em: parseFloat(getComputedStyle(this.stage).fontSize) };
    this.svg.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    this.draw();
  }

  draw() {
    const { cone, pair, amount, shades } = this;
    if (!cone || this.root.hidden || !this.frame.size[0]) return;
    const places = placesOf(cone, pair, amount);
    const ofPair = (list) => pair.at.map((i) => list[i]);
    this.shownView = this.view ?? facing(ofPair(placesOf(cone, pair, 0)), ofPair(places));
    const marked = cone.numbers.indexOf(pair ? 0 : Math.max(...this.chosen));
    const tilts = [this.firstTilt, medianTilt(places)];
    this.points = drawCone(this.svg, { cone, places, pair, view: this.shownView, shades, marked, tilts, amount }, this.frame);
    const percent = Math.round(100 * amount);
    this.readout.replaceChildren(...(pair ? this.pairReadout(ofPair(places)) : this.meanReadout(tilts[1], percent)));
    this.value.replaceChildren(element("small", say("removed")), ` ${percent}%`);
    Object.assign(this.slider, { value: percent, ariaValueText: `${percent}%` });
    const action = this.playing ? "pause" : "play";
    refill(this.play, action, () => [element(`i.${action}`), say(action)]);
    this.face.hidden = !pair || !this.view;
    this.reset.hidden = this.view === FIRST_VIEW;
  }

  meanReadout(tilt, percent) {
    if (percent === 100 && this.cone.radii.includes(0)) return [element("p", say("mean_undefined"))];
    const bars = this.cone.means.map(({ kind, along, rest }) => splitBar(say(`mean_${kind}`), along[percent], rest[percent]));
    return [element("p", say("typical_angle", { angle: degrees(tilt) })), ...bars];
  }

  pairReadout([v, w]) {
    const names = this.pair.at.map((at) => element("p.named", { style: `--label:${this.shades[at]}` }, element("bdi", this.nameOf(at))));
    const lengths = norm(v) * norm(w);
    if (!lengths) return [...names, element("p", say("pair_undefined"))];
    const title = say("pair_cosine", { angle: degrees(angleBetween(v, w)) });
    return [...names, splitBar(title, (v[2] * w[2]) / lengths, (v[0] * w[0] + v[1] * w[1]) / lengths)];
  }

  // What is drawn, as the rows of a spreadsheet.
  numbers() {
    const { numbers, texts, labels, heights, radii } = this.cone;
    const row = (number, i) => [number, texts[i], labels[i], this.amount, (1 - this.amount) * heights[i], radii[i]];
    return [["number", "sentence", "label", "share removed", "along c₀", "distance from c₀'s axis"], ...numbers.map(row)];
  }
}
