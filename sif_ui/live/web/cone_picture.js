// Draws the picture of removal; cone.js has its controls. A place in space is [x, y, height along c₀].
import { arrow, beyond, degrees, disc, distance, part, shape, stroke, through, written } from "./drawing.js";
import { angleBetween, norm, quantile } from "./vectors.js";

const MOST_NUMBERED = 30; // more sentences than this are plain dots
const MOST_RAYS = 160; // more lines than this would hide the dots
const ORIGIN = [0, 0, 0];
export const STAR_COLOUR = "#F2B300";

const around = (radius, bearing, height) => [radius * Math.sin(bearing), radius * Math.cos(bearing), height];
const circle = (radius, height) => Array.from({ length: 73 }, (_, i) => around(radius, (i * Math.PI) / 36, height));
const tilt = ([x, y, height]) => Math.atan2(Math.sqrt(x * x + y * y), Math.abs(height));

export const medianTilt = (places) => quantile(places.map(tilt), 0.5);

// The bearing halfway between a pair, and the turn from the first to the second.
export function middleOf({ bearings }, pair) {
  const [first, second] = pair.at.map((i) => bearings[i]);
  const apart = Math.atan2(Math.sin(second - first), Math.cos(second - first));
  return [first + apart / 2, apart];
}

// Each sentence's place when this share of its part along c₀ is removed.
// The pair's bearings are moved until they are as far apart as what is left of the two really is.
export function placesOf(cone, pair, amount) {
  const bearings = [...cone.bearings];
  if (pair) {
    const [middle, apart] = middleOf(cone, pair);
    const half = ((apart < 0 ? -1 : 1) * Math.acos(pair.cosine)) / 2;
    [bearings[pair.at[0]], bearings[pair.at[1]]] = [middle - half, middle + half];
  }
  return cone.heights.map((height, i) => around(cone.radii[i], bearings[i], (1 - amount) * height));
}

// The turn and the pitch from which the plane of two vectors is seen face on. Removal changes only
// the pitch, so the turn is taken from `whole`, the two before removal.
export function facing(whole, now) {
  const normal = ([v, w]) => [v[1] * w[2] - v[2] * w[1], v[2] * w[0] - v[0] * w[2], v[0] * w[1] - v[1] * w[0]];
  const [[x, y, up], [nowX, nowY]] = [normal(whole), normal(now)];
  const side = up < 0 ? 1 : -1;
  return { turn: Math.atan2(side * x, side * y), pitch: Math.atan2(Math.abs(up), Math.hypot(nowX, nowY)) };
}

// A parallel projection, which gives [x, y, nearness from −1 to 1]. It fits vectors as long as `reach`,
// which go so far out from the axis, and so far down under the floor, as shares of that length.
function camera({ turn, pitch }, [width, height], reach, out, down) {
  const [cos, sin, level, steep] = [Math.cos(turn), Math.sin(turn), Math.cos(pitch), Math.sin(pitch)];
  const below = Math.min(1, out * steep + down);
  const radius = Math.min((width / 2 - 22) / out, (height - 62) / (1 + below));
  const [scale, top] = [radius / reach, 10 + (height + radius * (1 - below)) / 2];
  return ([x, y, up]) => {
    const [across, away] = [x * cos - y * sin, x * sin + y * cos];
    return [width / 2 + scale * across, top - scale * (up * level + away * steep), (up * steep - away * level) / reach];
  };
}

// The plane at right angles to c₀, where removal ends.
function floor(project, radius, colours) {
  const ring = (share) => through(circle(share * radius, 0).map(project));
  const spokes = circle(radius, 0).filter((_, i) => i % 6 === 1).map((end) => through([ORIGIN, end].map(project)));
  return [
    shape("path", { d: ring(1), fill: colours.panel, stroke: colours.line }),
    stroke([ring(1 / 3), ring(2 / 3), ...spokes].join(""), colours.line, 1, { "stroke-opacity": 0.6 }),
  ];
}

// The cone of the median sentence. Its near and far sides are filled apart, so their overlap is darker.
function canopy(project, angle, length, colour, opacity) {
  const apex = project(ORIGIN);
  const rim = circle(length * Math.sin(angle), length * Math.cos(angle)).map(project);
  const fans = [[apex], [apex]];
  rim.slice(1).forEach((to, i) => {
    const fan = fans[+((rim[i][0] - apex[0]) * (to[1] - apex[1]) > (rim[i][1] - apex[1]) * (to[0] - apex[0]))];
    fan.push(...(fan.at(-1) === rim[i] ? [to] : [apex, rim[i], to]));
  });
  const fills = fans.map((fan) => shape("path", { d: through(fan), fill: colour, "fill-opacity": opacity }));
  return [...fills, stroke(through(rim), colour, 1.25, { "stroke-opacity": 5 * opacity })];
}

function badge(number, point, colour, colours, em) {
  const radius = em * Math.max(0.62, 0.22 * `${number}`.length + 0.16) * (1 + 0.1 * point[2]);
  const shade = disc(point, radius - 2, "#000", { "fill-opacity": 0.22 }); // so that white digits can be read on any label's colour
  return shape("g", {}, disc(point, radius, colour, { stroke: colours.paper, "stroke-width": 1.5 }), shade, written(number, point, "#fff", 0.72 * em));
}

// The query: a ray that ends in a star.
function star(apex, [x, y], colours, em) {
  const corner = (_, i) => around((i % 2 ? 0.45 : 1) * em, (i * Math.PI) / 5, 0);
  const d = `${through(Array.from({ length: 10 }, corner).map(([across, up]) => [x + across, y - up]))}Z`;
  return [stroke(through([apex, [x, y]]), colours.ink, 1.5), shape("path", { class: "query", d, fill: STAR_COLOUR, stroke: "#141A24" })];
}

// Many sentences. One path holds all the dots of a colour at one depth, which is what keeps it fast.
function crowd(points, apex, shades) {
  const size = Math.max(2.6, Math.min(8, 26 / points.length ** 0.25));
  const [rays, layers] = [{}, [{}, {}, {}]];
  const tenths = (value) => Math.round(10 * value); // Whole numbers become text much faster.
  const every = Math.ceil(points.length / MOST_RAYS);
  points.forEach((point, i) => {
    const layer = layers[point[2] < -0.15 ? 0 : point[2] < 0.15 ? 1 : 2];
    layer[shades[i]] = `${layer[shades[i]] ?? ""}M${tenths(point[0])} ${tenths(point[1])}h0`;
    if (i % every === 0) rays[shades[i]] = (rays[shades[i]] ?? "") + through([apex, point]);
  });
  const paths = (byColour, width, opacity) => Object.entries(byColour).map(([colour, d]) => stroke(d, colour, width, { "stroke-opacity": opacity }));
  const dots = layers.flatMap((layer, depth) => paths(layer, size * (8.5 + 1.5 * depth), 0.6 + 0.17 * depth));
  return [...paths(rays, 1 / devicePixelRatio, 0.22), shape("g", { transform: "scale(0.1)" }, dots)];
}

// The two chosen sentences: each as an arrow, with its two parts, and the angle between them.
function chosenPair(project, [v, w], numbers, shades, colours, em) {
  const apex = project(ORIGIN);
  const parts = [v, w].flatMap((place) => {
    const foot = project([place[0], place[1], 0]);
    return [
      arrow(apex, foot, colours.rest, 2, { "stroke-dasharray": "4 5", "data-part": "from-rest" }),
      stroke(through([foot, project(place)]), colours.c0, 2, { "data-part": "from-c0" }),
    ];
  });
  const arrows = [v, w].flatMap((place, i) => {
    const tip = project(place);
    const named = [...beyond(apex, tip, 0.9 * em), 1];
    return [arrow(apex, tip, colours.ink, 3, { class: "chosen" }), badge(numbers[i], named, shades[i], colours, em)];
  });
  const [angle, radius] = [angleBetween(v, w), 0.55 * Math.min(norm(v), norm(w))];
  if (!(Math.sin(angle) > 1e-6)) return [...parts, ...arrows];
  const arc = Array.from({ length: 33 }, (_, i) => {
    const [ofV, ofW] = [Math.sin((1 - i / 32) * angle) / norm(v), Math.sin((i / 32) * angle) / norm(w)];
    return project(v.map((x, axis) => (radius * (ofV * x + ofW * w[axis])) / Math.sin(angle)));
  });
  const wedge = shape("path", { d: through([apex, ...arc]), fill: colours.ink, "fill-opacity": 0.13 });
  const [x, y] = beyond(apex, arc[16], 1.1 * em);
  const plate = shape("rect", { x: x - 1.9 * em, y: y - 0.75 * em, width: 3.8 * em, height: 1.5 * em, rx: 0.75 * em, fill: colours.ink });
  return [...parts, wedge, stroke(through(arc), colours.ink, 1.5), ...arrows, plate, written(degrees(angle), [x, y], colours.paper, em)];
}

// Fill `svg` with the scene, and return each sentence's point. `marked` is the first of a pair to come,
// and `tilts` are the median angles to c₀'s axis, before any removal and now.
export function drawCone(svg, { cone, places, pair, view, shades, marked, tilts, amount }, { size, colours, em }) {
  const lengths = places.map(norm);
  const ofPair = (list) => pair.at.map((i) => list[i]);
  const usual = Math.min(Math.max(...lengths), 1.3 * quantile(lengths, 0.95)); // An outlier must not shrink all the rest.
  const queries = cone.query ? [around(cone.query.radius, cone.query.bearing, (1 - amount) * cone.query.height)] : [];
  const reach = Math.max((pair && 1.06 * Math.max(...ofPair(lengths))) || usual, ...queries.map(norm)) || 1;
  const framed = [...(pair ? ofPair(places) : places), ...queries];
  const out = Math.min(1, Math.max(0.72, (1.06 * Math.max(...(pair ? ofPair(cone.radii) : cone.radii), cone.query?.radius ?? 0)) / reach));
  const project = camera(view, size, reach, out, Math.max(0, ...framed.map((place) => -place[2] / reach)));
  const [apex, points] = [project(ORIGIN), places.map(project)];
  const [length, top] = [quantile(lengths, 0.5), project([0, 0, 1.04 * reach])];
  const canopies = () => [
    ...canopy(project, tilts[0], length, colours.before, 0.05),
    ...canopy(project, tilts[1], length, colours.rest, 0.1),
  ];
  const axisName = distance(apex, top) > em ? beyond(apex, top, 0.75 * em) : [apex[0], apex[1] + em];
  const axis = [part("axis", arrow(apex, top, colours.c0, 3.5), written("c₀", axisName, colours.c0, 1.3 * em, colours.paper))];
  const farthestFirst = () => [...points.keys()].sort((i, j) => points[i][2] - points[j][2]);
  const others = (list) => list.filter((_, i) => !pair?.at.includes(i));
  const numbered = points.length <= MOST_NUMBERED && !pair;
  const sentences = numbered
    ? [
        ...points.map((point, i) => stroke(through([apex, point]), shades[i], 1.75, { "stroke-opacity": 0.7 })),
        ...farthestFirst().map((i) => badge(cone.numbers[i], points[i], shades[i], colours, em)),
      ]
    : crowd(others(points), apex, others(shades));
  svg.replaceChildren(
    part("floor", floor(project, out * reach, colours)),
    ...(pair ? [] : [part("cone", canopies())]),
    ...(numbered ? axis : []),
    shape("g", { opacity: pair ? 0.3 : 1, "data-part": "sentences" }, sentences),
    ...(numbered ? [] : axis),
    ...(marked < 0 ? [] : [arrow(apex, points[marked], colours.ink, 3)]),
    ...queries.flatMap((place) => star(apex, project(place), colours, em)),
    ...(pair ? chosenPair(project, ofPair(places), ofPair(cone.numbers), ofPair(shades), colours, em) : []),
  );
  return points;
}
