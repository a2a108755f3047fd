// The slider for a and the switch for removal, which redraw while they move.
import { element, scientific } from "./dom.js";

// A labelled menu. `options` are [code, label].
export function menu(label, options, changed) {
  const select = element("select", options.map(([code, text]) => element("option", { value: code }, text)));
  select.onchange = () => changed(select.value);
  return Object.assign(element("label.menu", label, select), { select });
}

export class Controls {
  // `preview` receives each position of a drag; `ask` receives where it ends, and all other changes.
  constructor(parent, { stops, bestA, weighting, removal }, preview, ask) {
    this.stops = stops;
    this.weighting = weighting;
    this.value = element("output");
    this.slider = element("input", { type: "range", min: 0, max: stops.length - 1, "aria-label": "a" });
    this.slider.oninput = () => preview({ a: stops[this.slider.value] });
    this.slider.onchange = () => ask({ a: stops[this.slider.value] });
    this.remove = element("input", { type: "checkbox", role: "switch" });
    this.remove.onchange = () => ask({ remove: this.remove.checked });
    const [from, to] = bestA.map((a) => stops.indexOf(a) / (stops.length - 1));
    const best = element("span.best-a", { style: `--from:${from};--to:${to}` }, "best in the paper");
    const choices = [[weighting.code, weighting.label], ["sif", "SIF"]];
    this.menu = weighting.weights && stops.length > 1 && menu("Weights", choices, (code) => ask({ weighting: code }));
    this.root = element(
      ".controls",
      this.value,
      stops.length > 1 && element(".track", this.slider, best),
      element("label.switch", this.remove, removal.label),
      this.menu,
    );
    parent.append(this.root);
  }

  show({ a, remove, weighting }) {
    const usesA = weighting === "sif";
    const shown = [element("i", "a"), ` = ${scientific(a)}`];
    this.value.replaceChildren(...(usesA ? shown : [element("small", `${this.weighting.label}: no slider`)]));
    Object.assign(this.slider, { value: this.stops.indexOf(a), disabled: !usesA, ariaValueText: scientific(a) });
    this.remove.checked = remove;
    if (this.menu) this.menu.select.value = weighting;
  }
}
