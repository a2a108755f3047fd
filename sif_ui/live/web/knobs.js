// A figure's own sliders, which redraw it while they move.
//
// A knob is {name, value, low, high, step}.
import { element } from "./dom.js";
import { phrase } from "./labels.js";

export class Knobs {
  values = {};
  #given = {};
  #sliders = {};

  // `moved` is called during a drag, and `ask` receives the value at which it ends.
  constructor(parent, moved, ask) {
    Object.assign(this, { moved, ask });
    this.root = parent.appendChild(element(".controls.own", { "data-unsaved": "" }));
  }

  // A slider that the reader has moved stays where it is, unless it is given a new value.
  show(knobs) {
    for (const knob of knobs) {
      this.#sliders[knob.name] ??= this.#add(knob);
      if (this.#given[knob.name] !== knob.value) this.set(knob.name, knob.value);
      this.#given[knob.name] = knob.value;
    }
  }

  set(name, value) {
    const { input, output } = this.#sliders[name];
    this.values[name] = input.value = value;
    output.value = phrase(`knob_${name}_value`, { value: `${value}`.replace("-", "−") });
  }

  #add({ name, low, high, step }) {
    const label = phrase(`knob_${name}`);
    const input = element("input", {
      type: "range",
      min: low,
      max: high,
      step,
      "aria-label": label,
    });
    const output = element("output");
    input.oninput = () => {
      this.set(name, Number(input.value));
      this.moved();
    };
    input.onchange = () => this.ask({ [name]: this.values[name] });
    const title = element("span", label, " ", output);
    this.root.append(element(`.knob.${name}`, title, element(".track", input)));
    return { input, output };
  }
}
