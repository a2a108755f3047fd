// Pointing at a link to "#part-NAME" in the lesson lights that part of its step's figures.
// A part is an element with `data-part`, a Plotly trace with `meta`, or a Plotly shape with `name`.
(() => {
  if (window.sifPointing) return;
  window.sifPointing = true;

  const LINK = "a[href^='#part-']";
  const STEP = "section, .slide, [class*=st-key-lesson-]";
  const LIT = { filter: "drop-shadow(0 0 3px #f2b300)" };
  const DIMMED = { opacity: 0.15 };
  let animations = [];

  // A trace's `meta` names the whole trace, or else each of its points.
  function plotlyParts(plot) {
    const traces = [...plot.querySelectorAll(".cartesianlayer .trace")].flatMap((trace) => {
      const { meta } = trace.__data__[0].trace;
      if (!Array.isArray(meta)) return [[trace, meta]];
      const points = [...trace.querySelectorAll(".point, .textpoint")];
      return points.map((point) => [point, meta[point.__data__.i]]);
    });
    const shapes = [...plot.querySelectorAll(".shape-group")];
    return [
      ...traces,
      ...shapes.map((each) => [each, plot.layout.shapes[each.dataset.index].name]),
    ];
  }

  // Each figure's parts, as [element, names].
  function figuresIn(step) {
    const inApp = [...step.querySelectorAll("[data-chart] *")].map((each) => each.shadowRoot);
    const live = [...step.querySelectorAll("[data-live]"), ...inApp.filter(Boolean)];
    const marked = (root) => [...root.querySelectorAll("[data-part]")];
    return [
      ...live.map((root) => marked(root).map((part) => [part, part.dataset.part])),
      ...[...step.querySelectorAll(".js-plotly-plot")].map(plotlyParts),
    ];
  }

  // Returns the parts that are lit.
  function light(link) {
    animations.forEach((animation) => animation.cancel());
    animations = [];
    if (!link) return [];
    const isNamed = ([, names]) => names?.split(" ").includes(link.hash.slice("#part-".length));
    const parts = figuresIn(link.closest(STEP))
      .filter((figure) => figure.some(isNamed))
      .flat();
    const timing = { duration: 150, fill: "forwards" };
    animations = parts.map((part) => part[0].animate(isNamed(part) ? LIT : DIMMED, timing));
    return parts.filter(isNamed).map(([part]) => part);
  }

  for (const name of ["pointerover", "focusin"]) {
    addEventListener(name, ({ target }) => light(target.closest?.(LINK)));
  }
  function show(event) {
    const link = event.target.closest?.(LINK);
    if (!link) return;
    event.preventDefault();
    light(link)[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  addEventListener("click", show, { capture: true });
})();
