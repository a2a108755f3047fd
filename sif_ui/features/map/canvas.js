// Two linked scatter plots. `shapes` lists what a panel shows. That one list is then painted on the
// canvas, or written as SVG for a saved chart.

const MARK = "#F2B300";
const FEW = 30; // With at most this many points, each one is labelled with its number.
const SYMBOLS = [ // Outlines of radius 1, so that labels differ in shape as well as in colour.
  null,
  null,
  [[-0.85, -0.85], [0.85, -0.85], [0.85, 0.85], [-0.85, 0.85]],
  [[0, -1.2], [1.2, 0], [0, 1.2], [-1.2, 0]],
  [[0, -1.25], [1.15, 0.85], [-1.15, 0.85]],
  [[0, 1.25], [1.15, -0.85], [-1.15, -0.85]],
  [[1.25, 0], [-0.85, 1.15], [-0.85, -1.15]],
  [[-1.25, 0], [0.85, 1.15], [0.85, -1.15]],
  [[-1.3, -0.55], [1.3, -0.55], [1.3, 0.55], [-1.3, 0.55]],
];
const STAR = Array.from({ length: 10 }, (_, i) =>
  [Math.sin, (turn) => -Math.cos(turn)].map((f) => f((i * Math.PI) / 5) * (i % 2 ? 0.45 : 1)));

const PINS = { query: { outline: STAR, radius: 0.75 }, clicked: { outline: null, radius: 0.42 } };
const NO_ZOOM = { by: 1, x: 0, y: 0 };

const make = (name, properties = {}) => Object.assign(document.createElement(name), properties);
const escaped = (text) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const written = (value) => `${Number(value.toPrecision(2))}`.replace("-", "−");

/** Base64 as the 32-bit floats that it holds. */
function unpacked(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}

/** The largest of 1, 2 or 5 times a power of ten that is at most `most`. */
function round(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return [5, 2, 1].find((m) => m * power <= most * 1.0001) * power;
}

function inside([x, y], polygon) {
  let odd = false;
  polygon.forEach(([x1, y1], i) => {
    const [x2, y2] = polygon.at(i - 1);
    if (y1 > y !== y2 > y && x < x1 + ((x2 - x1) * (y - y1)) / (y2 - y1)) odd = !odd;
  });
  return odd;
}

/** SVG path data, which a canvas takes too. With no outline, it is a circle. */
function symbol(outline, [x, y], r) {
  const n = (value) => value.toFixed(1);
  if (!outline) return `M${n(x - r)} ${n(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  return `M${outline.map(([u, v]) => `${n(x + r * u)} ${n(y + r * v)}`).join("L")}Z`;
}

class Panel {
  constructor(maps) {
    this.maps = maps;
    this.canvas = make("canvas", { tabIndex: 0, role: "img" });
    this.tip = make("div", { className: "tip", ariaLive: "polite" });
    this.reset = make("button", { textContent: "Reset zoom", className: "reset", onclick: () => this.magnify(0, [0, 0]) });
    this.tip.dataset.unsaved = this.reset.dataset.unsaved = "";
    this.element = make("div", { className: "panel" });
    this.element.append(this.canvas, this.tip, this.reset);
    this.zoom = NO_ZOOM;
    this.canvas.sifSvg = () => this.svg();
    this.canvas.sifPanel = this;
    new ResizeObserver(() => this.data && this.paint()).observe(this.canvas);
    this.listen();
  }

  /** Work out where things fall, in the canvas's own pixels. */
  measure() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const em = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const box = [0, 1.8 * em, width, height - 1.2 * em];
    const [low, high] = this.data.frame;
    const scale = Math.min(...[0, 1].map((i) => (box[i + 2] - box[i] - 3.8 * em) / Math.max(high[i] - low[i], 1e-4)));
    const along = (i, sign, shift) => (value) =>
      ((box[i] + box[i + 2]) / 2 + sign * scale * (value - (low[i] + high[i]) / 2)) * this.zoom.by + shift;
    const [across, up] = [along(0, 1, this.zoom.x), along(1, -1, this.zoom.y)];
    Object.assign(this, { width, height, em, box, across, up, scale: scale * this.zoom.by });
  }

  spot(i) {
    return [this.across(this.points[2 * i]), this.up(this.points[2 * i + 1])];
  }

  visible([x, y]) {
    return x >= this.box[0] && y >= this.box[1] && x <= this.box[2] && y <= this.box[3];
  }

  /** The border, the title, and a bar that shows the scale. */
  *frame(ink, titled) {
    const { em, scale, box: [left, top, right, bottom] } = this;
    const label = { fill: ink, anchor: "start" };
    yield { path: `M${left + 0.5} ${top}H${right - 0.5}V${bottom - 0.5}H${left + 0.5}Z`, stroke: "#8A93A380", width: 1 };
    if (titled) yield { text: this.data.title, x: left, y: 0.85 * em, size: 1.02 * em, weight: 600, ...label };
    if (!this.data.hasScale) return;
    const length = round((right - left) / 6 / scale);
    const [x, y] = [left + 1, bottom + 0.8 * em];
    yield { path: `M${x} ${y - 4}v4h${length * scale}v-4`, stroke: ink, width: 1.2 };
    yield { text: written(length), x: x + length * scale + 5, y: y - 0.1 * em, size: 0.82 * em, ...label };
  }

  *shapes(titled) {
    this.measure();
    const { scene: { colours }, numbers, shades, marked } = this.maps;
    const { em } = this;
    const ink = getComputedStyle(this.canvas).color;
    yield* this.frame(ink, titled);
    const n = numbers.length;
    const r = Math.round(clamp((2.4 * em) / n ** 0.36, 0.1 * em, 0.45 * em) * this.zoom.by ** 0.4 * 10) / 10;
    const opacity = n > 3000 ? 0.6 : 0.8;
    for (const front of marked.size ? [false, true] : [true]) {
      for (let i = 0; i < n; i++) {
        const at = this.spot(i);
        if ((marked.size && marked.has(i) !== front) || !this.visible(at)) continue;
        const outline = colours.ramp ? null : SYMBOLS[shades[i]];
        if (front && marked.size && marked.size <= FEW) yield { path: symbol(null, at, r + 3), stroke: MARK, width: 2 };
        yield { outline, at, r, fill: colours.palette[shades[i]], opacity: front ? opacity : 0.16 };
      }
    }
    const taken = [];
    const tag = (text, [x, y], away, more) => { // Write beside a point, on a side that is still free.
      const turns = [0, 6, 9, 3, 11, 1, 7, 5, 10, 2, 8, 4].map((hour) => (hour * Math.PI) / 6);
      const sides = [1, 1.5].flatMap((far) => turns.map((t) => [x + far * away * Math.cos(t), y + far * away * Math.sin(t)]));
      const free = ([u, v]) => taken.every(([s, t]) => Math.hypot(u - s, v - t) > 0.95 * em);
      taken.push(sides.find(free) ?? sides[0]);
      return { text, x: taken.at(-1)[0], y: taken.at(-1)[1], size: 0.85 * em, fill: ink, ...more };
    };
    const few = n <= FEW ? [...numbers.keys()].filter((i) => this.visible(this.spot(i))) : [];
    taken.push(...few.map((i) => this.spot(i)));
    for (const i of few) yield tag(`${numbers[i]}`, this.spot(i), r + 0.65 * em);
    for (const [rank, number] of this.data.nearest.entries()) {
      const at = this.spot(numbers.indexOf(number));
      if (!this.visible(at)) continue;
      yield { path: symbol(null, at, r + 4), stroke: ink, width: 1.8 };
      if (n > FEW) yield tag(`${rank + 1}`, at, r + 0.8 * em, { weight: 700 });
    }
    for (const [sign, [x, y]] of Object.entries(this.data.pins)) {
      const at = [this.across(x), this.up(y)]; // If that is out of view, draw it hollow, at the nearest edge.
      const held = at.map((value, i) => clamp(value, this.box[i] + 0.7 * em, this.box[i + 2] - 0.7 * em));
      const look = this.visible(at) ? { fill: MARK, stroke: "#141A24" } : { stroke: MARK };
      yield { path: symbol(PINS[sign].outline, held, PINS[sign].radius * em), width: 1.4, ...look };
      const inwards = held[0] < this.width / 2 ? 1 : -1;
      const note = { x: held[0] + inwards * em, y: held[1], anchor: inwards > 0 ? "start" : "end" };
      if (!look.fill) yield { text: "beyond the frame", size: 0.82 * em, fill: ink, ...note };
    }
  }

  paint() {
    const shapes = [...this.shapes(innerWidth <= 640)]; // On a wide screen, the menu above the map is its title.
    const ratio = window.devicePixelRatio;
    Object.assign(this.canvas, { width: this.width * ratio, height: this.height * ratio });
    const pen = this.canvas.getContext("2d", { willReadFrequently: true });
    const font = getComputedStyle(this.canvas).fontFamily;
    pen.scale(ratio, ratio);
    pen.textBaseline = "middle";
    let fill; // Setting a colour is slow, so it is set only when it changes.
    for (const look of shapes) {
      const { at, outline, r, path, text } = look;
      pen.globalAlpha = look.opacity ?? 1;
      if (look.fill && look.fill !== fill) pen.fillStyle = fill = look.fill;
      if (at && r < 2) {
        pen.fillRect(at[0] - 0.9 * r, at[1] - 0.9 * r, 1.8 * r, 1.8 * r); // too small to show a shape, and far quicker
      } else if (at) {
        pen.beginPath();
        if (outline) for (const [u, v] of outline) pen.lineTo(at[0] + r * u, at[1] + r * v);
        else pen.arc(...at, r, 0, 2 * Math.PI);
        pen.fill();
      } else if (path) {
        Object.assign(pen, { strokeStyle: look.stroke, lineWidth: look.width });
        if (look.fill) pen.fill(new Path2D(path));
        pen.stroke(new Path2D(path));
      } else {
        Object.assign(pen, { font: `${look.weight ?? 400} ${look.size}px ${font}`, textAlign: look.anchor ?? "center" });
        pen.fillText(text, look.x, look.y, this.width);
      }
    }
    this.picture = null;
    this.reset.hidden = this.zoom.by === 1;
  }

  svg() {
    const element = ({ at, outline, r, path, text, x, y, ...look }) => {
      if (at) return `<path d="${symbol(outline, at, r)}" fill="${look.fill}" fill-opacity="${look.opacity}"/>`;
      if (path) return `<path d="${path}" fill="${look.fill ?? "none"}" stroke="${look.stroke}" stroke-width="${look.width}"/>`;
      return `<text x="${x}" y="${y}" fill="${look.fill}" font-size="${look.size}"
        font-weight="${look.weight ?? 400}" text-anchor="${look.anchor ?? "middle"}" dominant-baseline="central">${escaped(text)}</text>`;
    };
    return [...this.shapes(true)].map(element).join("");
  }

  /** Draw a ring or a lasso over the points, without painting them again. */
  overlay(path) {
    const pen = this.canvas.getContext("2d");
    if (!this.canvas.width) return;
    this.picture ??= pen.getImageData(0, 0, this.canvas.width, this.canvas.height);
    pen.putImageData(this.picture, 0, 0);
    Object.assign(pen, { globalAlpha: 1, strokeStyle: MARK, lineWidth: 2.5 });
    pen.stroke(new Path2D(path));
  }

  nearest([x, y]) {
    let [best, least] = [-1, this.em];
    for (let i = 0; i < this.maps.numbers.length; i++) {
      const distance = Math.hypot(this.across(this.points[2 * i]) - x, this.up(this.points[2 * i + 1]) - y);
      if (distance < least) [best, least] = [i, distance];
    }
    return best;
  }

  /** Ring a sentence on both sides, and name it on this one. */
  point(i) {
    this.pointed = i;
    for (const panel of this.maps.panels) {
      panel.overlay(panel.visible(panel.spot(i)) ? symbol(null, panel.spot(i), 0.55 * this.em) : "");
      panel.tip.textContent = "";
    }
    const names = window.sifAttached(this.maps.ids.tooltips);
    if (i < 0 || !names) return;
    const [text, label = "", [x, y]] = [names.texts[i], names.labels[i], this.spot(i)];
    this.tip.replaceChildren(`${this.maps.numbers[i]}. `, make("bdi", { textContent: text }), label && ` (${label})`);
    const side = x < this.width / 2 ? { left: `${x}px`, right: "" } : { left: "", right: `${this.width - x}px` };
    Object.assign(this.tip.style, side, { top: `${y + 0.8 * this.em}px` });
  }

  magnify(factor, [x, y]) {
    const by = clamp(this.zoom.by * factor, 1, 200);
    const change = by / this.zoom.by;
    const moved = { by, x: x - change * (x - this.zoom.x), y: y - change * (y - this.zoom.y) };
    this.zoom = by > 1 ? moved : NO_ZOOM;
    this.paint();
  }

  listen() {
    const { canvas, maps } = this;
    const place = (event) => [event.offsetX, event.offsetY];
    const pick = (i) => i >= 0 && maps.choose({ point: maps.numbers[i] });
    let lasso = null;
    canvas.onpointerdown = (event) => {
      lasso = [place(event)];
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (!lasso) return this.point(this.nearest(place(event)));
      lasso.push(place(event));
      this.tip.textContent = "";
      this.overlay(`M${lasso.join("L")}Z`);
    };
    canvas.onpointerup = (event) => {
      const path = lasso;
      lasso = null;
      if (!path) return;
      const [x, y] = path[0];
      if (path.every(([u, v]) => Math.hypot(u - x, v - y) < 6)) return pick(this.nearest(place(event)));
      const caught = (i) => this.visible(this.spot(i)) && inside(this.spot(i), path);
      maps.marked = new Set([...maps.numbers.keys()].filter(caught));
      maps.panels.forEach((panel) => Object.assign(panel, { shows: null }).paint());
      maps.choose({ marked: [...maps.marked].map((i) => maps.numbers[i]) });
    };
    canvas.onpointercancel = canvas.onpointerleave = canvas.onblur = () => {
      lasso = null;
      this.point(-1);
    };
    canvas.ondblclick = () => this.magnify(0, [0, 0]);
    const wheel = (event) => {
      if (!(event.ctrlKey || event.metaKey)) return; // The wheel alone scrolls the page.
      event.preventDefault();
      this.magnify(Math.exp(-clamp(event.deltaY, -40, 40) / 100), place(event));
    };
    canvas.addEventListener("wheel", wheel, { passive: false });
    canvas.onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
      if (step) {
        const order = [...maps.numbers.keys()].filter((i) => this.visible(this.spot(i)));
        order.sort((i, j) => this.points[2 * i] - this.points[2 * j]);
        this.point(order.at((order.indexOf(this.pointed) + step) % order.length) ?? -1);
      } else if (factor && !(event.ctrlKey || event.metaKey)) {
        this.magnify(factor, this.pointed >= 0 ? this.spot(this.pointed) : [this.width / 2, this.height / 2]);
      } else if (event.key === "Enter") pick(this.pointed);
    };
  }
}

/** The colours, and then the other signs. All but the hint are part of a saved picture. */
function legend({ scene: { colours: { legend: names, palette, ramp }, key }, marked }) {
  const entry = (...parts) => {
    const span = make("span");
    span.append(...parts);
    return span;
  };
  const named = (name, outline, look, radius = 5) => {
    const innerHTML = `<svg viewBox="-7 -7 14 14"><path d="${symbol(outline, [0, 0], radius)}" ${look}/></svg>`;
    return name && entry(make("template", { innerHTML }).content, make("bdi", { textContent: name }));
  };
  const stops = palette.map((colour, i) => `${colour} ${(100 * i) / (palette.length - 1)}%`);
  const bar = make("i", { style: `background: linear-gradient(90deg, ${stops})` });
  const [grey, ...labels] = names.map((name, i) => named(name, SYMBOLS[i], `fill="${palette[i]}"`));
  const pin = `fill="${MARK}" stroke="#141A24"`;
  const hint = make("small", { textContent: "Click a point · drag around several · Ctrl + scroll to zoom" });
  hint.dataset.unsaved = "";
  return [
    ...(ramp ? [entry(`${names[0]}: ${names[1]}`, bar, names[2])] : [...labels, grey]),
    named(key.query, STAR, pin, 6.5),
    named(key.clicked, null, pin),
    named(key.ring, null, 'fill="none" stroke="#8A93A3" stroke-width="1.8"'),
    marked.size <= FEW && named(key.marked, null, `fill="none" stroke="${MARK}" stroke-width="2"`),
    named(key.faded, null, 'fill="#8A93A3" fill-opacity="0.3"'),
    hint,
  ].filter(Boolean);
}

function build(parent) {
  const maps = { root: make("div", { className: "sif-maps", role: "figure" }), legend: make("div", { className: "legend" }) };
  const row = make("div", { className: "panels" });
  maps.panels = [new Panel(maps), new Panel(maps)];
  row.append(...maps.panels.map((panel) => panel.element));
  maps.root.append(row, maps.legend);
  maps.root.dataset.chart = "maps";
  return maps;
}

function show(maps, ids, choose) {
  const [scene, ...panels] = [ids.scene, ids.left, ids.right].map((id) => window.sifAttached?.(id));
  if (!scene || !panels.every(Boolean)) return; // They are on their way.
  const sameView = maps.scene?.numbers === scene.numbers && maps.scene.name === scene.name;
  if (scene !== maps.scene) Object.assign(maps, { numbers: unpacked(scene.numbers), shades: unpacked(scene.colours.shades) });
  Object.assign(maps, { scene, ids, choose, marked: new Set(unpacked(scene.marked)) });
  maps.root.ariaLabel = `${scene.name} of ${maps.numbers.length.toLocaleString("en")} sentences`;
  maps.legend.replaceChildren(...legend(maps));
  maps.panels.forEach((panel, i) => {
    // Painting is slow, and moving a usually changes only one map.
    const shows = [[ids.left, ids.right][i], ids.scene, getComputedStyle(maps.root).color].join();
    if (shows === panel.shows) return;
    Object.assign(panel, { shows, data: panels[i], points: unpacked(panels[i].points), pointed: -1 });
    if (!sameView) panel.zoom = NO_ZOOM;
    panel.canvas.ariaLabel = `${panel.data.title}. The arrow keys move between sentences, and Enter chooses one.`;
    panel.paint();
  });
}

// Streamlit calls this on each rerun, and does not undo the last call first.
export default function ({ parentElement, data: [ids], setTriggerValue }) {
  const maps = (parentElement.sifMaps ??= build(parentElement));
  if (!maps.root.isConnected) parentElement.append(maps.root);
  const stop = () => removeEventListener("sif-attached", maps.refresh);
  stop();
  maps.refresh = () => show(maps, ids, (choice) => setTriggerValue("chosen", choice));
  addEventListener("sif-attached", maps.refresh);
  maps.refresh();
  return stop;
}
