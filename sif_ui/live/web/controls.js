// The slider for a and the switch for removal, which redraw while they move.
import { element, scientific } from "./dom.js";
import { phrase, say, translated } from "./labels.js";

// A labelled menu. `options` are [code, label].
export function menu(label, options, changed) {
  const select = element("select", options.map(([code, text]) => element("option", { value: code }, translated(text))));
  select.onchange = () => changed(select.value);
  return Object.assign(element("label.menu", label, select), { select });
}

export class Controls {
  // `preview` receives each position of a drag, which `dragged` holds meanwhile. `ask` receives where it ends, and all other changes.
  // Without `weighting` and `removal`, there is only the slider.
  constructor(parent, { stops, bestA, weighting, removal }, preview, ask) {
    this.stops = stops;
    this.weighting = weighting;
    this.value = element("output");
    this.slider = element("input", { type: "range", min: 0, max: stops.length - 1, "aria-label": "a" });
    this.slider.oninput = () => preview((this.dragged = { a: stops[this.slider.value] }));
    this.slider.onchange = () => ((this.dragged = null), ask({ a: stops[this.slider.value] }));
    this.remove = element("input", { type: "checkbox", role: "switch" });
    this.remove.onchange = () => ask({ remove: this.remove.checked });
    const [from, to] = bestA.map((a) => stops.indexOf(a) / (stops.length - 1));
    const best = element("span.best-a", { style: `--from:${from};--to:${to}` }, say("best_a"));
    const choices = weighting && weighting.code !== "sif" && [[weighting.code, weighting.label], ["sif", "SIF"]];
    this.menu = choices && stops.length > 1 && menu(phrase("weights_menu"), choices, (code) => ask({ weighting: code }));
    this.root = element(
      ".controls",
      this.value,
      stops.length > 1 && element(".track", { "data-unsaved": "" }, this.slider, best),
      removal && element("label.switch", this.remove, translated(removal.label)),
      this.menu,
    );
    parent.append(this.root);
  }

  show({ a, remove, weighting = "sif" }) {
    const usesA = weighting === "sif";
    const shown = [element("i", "a"), ` = ${scientific(a)}`];
    this.value.replaceChildren(...(usesA ? shown : [element("small", say("no_slider", { weighting: this.weighting.label }))]));
    Object.assign(this.slider, { value: this.stops.indexOf(a), disabled: !usesA, ariaValueText: scientific(a) });
    this.remove.checked = remove;
    if (this.menu) this.menu.select.value = weighting;
  }
}
