// Why u estimates c₀, in a plane: c₀ points up, and there is one topic direction, left to right.
// The reader turns a direction x, and watches its energy. Angles are in degrees, clockwise from c₀.
//
// content = {knobs}: some of direction, beta, and shared, which is the mean of the topics.
import { element, signed } from "./dom.js";
import { arrow, beyond, disc, part, stroke, through, tick, written } from "./drawing.js";
import { Knobs } from "./knobs.js";
import { phrase, say } from "./labels.js";
import { Sheet } from "./sheet.js";
import { dot, singular, times } from "./vectors.js";

const SENTENCE_COUNT = 11;
const ANGLES = Array.from({ length: 181 }, (_, i) => i - 90);

const pointing = (angle) => [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];

// β c₀ + (1 − β) c_s, for topics c_s that are spread evenly around `shared`.
function fanOf(beta, shared) {
  const topic = (i) => shared + (2 * i) / (SENTENCE_COUNT - 1) - 1;
  return Array.from({ length: SENTENCE_COUNT }, (_, i) => [(1 - beta) * topic(i), beta]);
}

const energyAlong = (fan, angle) =>
  fan.reduce((sum, v) => sum + dot(v, pointing(angle)) ** 2, 0) / fan.length;

function fanPicture({ fan, direction, u }, frame) {
  const { width, height, em, colours } = frame;
  const [right, below] = direction === undefined ? [1.55, 0.05] : [1.05, 0.3];
  const left = direction === undefined ? 0.55 : 1.05;
  const scale = Math.min((width - 2 * em) / (left + right), (height - 3 * em) / (1 + below));
  const origin = [(width + scale * (left - right)) / 2, (height + scale * (1 - below)) / 2];
  const place = ([x, y]) => [origin[0] + scale * x, origin[1] - scale * y];
  const named = (name, tip, colour, aside = 0) => {
    const [x, y] = beyond(origin, place(tip), 0.8 * em);
    return written(name, [x + aside * em, y], colour, 1.1 * em, colours.paper);
  };
  const shapes = [
    stroke(
      through(
        [
          [-left, 0],
          [right, 0],
        ].map(place),
      ),
      colours.line,
      1.5,
    ),
    tick(phrase("topic_axis"), [place([right, 0])[0], origin[1] + 0.9 * em], frame, "end"),
    part(
      "c0",
      stroke(through([origin, place([0, 1])]), colours.soft, 1.5, { "stroke-dasharray": "5 5" }),
      named("c₀", [0, 1], colours.soft),
    ),
    part(
      "sentences",
      fan.map((v) => arrow(origin, place(v), colours.before, 1.5)),
    ),
    part(
      "u",
      arrow(origin, place(times(pointing(u), 0.9)), colours.c0, 3.5),
      named("u", times(pointing(u), 0.8), colours.c0, Math.abs(u) < 80 ? 0.9 : 1.2),
    ),
  ];
  if (direction === undefined) return shapes;
  const x = pointing(direction);
  const feet = fan.map((v) => place(times(x, dot(v, x))));
  const drops = fan.map((v, i) => through([place(v), feet[i]])).join("");
  return [
    ...shapes,
    part(
      "x",
      arrow(place(times(x, -below / Math.max(below, x[1]))), place(x), colours.rest, 2.5),
      Math.abs(direction) > 8 && named("x", x, colours.rest),
    ),
    part(
      "reaches",
      stroke(drops, colours.rest, 1, { "stroke-dasharray": "2 4" }),
      feet.map((foot) => disc(foot, 0.25 * em, colours.rest, { stroke: colours.paper })),
    ),
  ];
}

function energyPicture({ fan, direction, u }, frame) {
  const { width, height, em, colours } = frame;
  const [left, right, top, bottom] = [1.8 * em, width - 1.8 * em, 3 * em, height - 2.8 * em];
  const highest = energyAlong(fan, u);
  const place = (angle, energy = energyAlong(fan, angle)) => [
    left + ((right - left) * (angle + 90)) / 180,
    bottom - ((bottom - top) * energy) / highest,
  ];
  const marked = (angle, colour, text, above) => {
    const [x, y] = place(angle);
    const label = written(text, [x, y + above * em], colour, em, colours.paper);
    return [stroke(`M${x} ${y}V${bottom}`, colour, 2), disc([x, y], 0.35 * em, colour), label];
  };
  const names = [
    [-90, phrase("topic")],
    [0, "c₀"],
    [90, phrase("topic")],
  ];
  const atX = direction !== undefined && signed(energyAlong(fan, direction));
  return [
    written(phrase("energy_y"), [0, 0.6 * em], colours.soft, 0.8 * em, null, {
      "text-anchor": "start",
    }),
    stroke(`M${left} ${bottom}H${right}`, colours.line, 1.5),
    names.map(([angle, name]) => tick(name, [place(angle)[0], bottom + 0.8 * em], frame)),
    tick(phrase("energy_x"), [width / 2, height - 0.7 * em], frame),
    part("energy", stroke(through(ANGLES.map((angle) => place(angle))), colours.ink, 2.5)),
    part("u", marked(u, colours.c0, "u", -1)),
    atX &&
      part(
        "x energy",
        marked(direction, colours.rest, atX, Math.abs(direction - u) < 20 ? 1.2 : -1),
      ),
  ];
}

export class Energy {
  constructor(parent, ask) {
    this.root = parent.appendChild(element(".energy"));
    this.knobs = new Knobs(this.root, () => this.draw(), ask);
    const both = this.root.appendChild(element(".both"));
    this.sheets = ["fan_name", "energy_name"].map((name) => new Sheet(both, phrase(name)));
    this.remark = this.root.appendChild(element("p"));
  }

  show({ knobs }) {
    this.knobs.show(knobs);
    this.draw();
  }

  draw() {
    const { direction, beta = 0.5, shared } = this.knobs.values;
    const fan = (this.fan = fanOf(beta, shared ?? 0));
    const [across, up] = singular(fan, 1)[0].direction;
    const u = Math.abs(up) < 1e-3 ? 90 : (Math.atan(across / up) * 180) / Math.PI;
    this.sheets[0].draw((frame) => fanPicture({ fan, direction, u }, frame));
    this.sheets[1].draw((frame) => energyPicture({ fan, direction, u }, frame));
    const [c0, topic] = [0, 90].map((angle) => signed(energyAlong(fan, angle)));
    const isC0 = Math.abs(u) < 0.5;
    const verdicts = shared === undefined ? ["topic_wins", "c0_wins"] : ["u_leans", "u_is_c0"];
    this.remark.replaceChildren(...say(verdicts[+isC0], { c0, topic, degrees: Math.round(u) }));
  }

  numbers() {
    const rows = ANGLES.map((angle) => [angle, energyAlong(this.fan, angle)]);
    return [["degrees from c₀", "energy"], ...rows];
  }
}
