// What makes a figure a Streamlit component: its theme, its language, and its messages to Python.
import { channels, luminance } from "./colours.js";
import { element } from "./dom.js";
import { phrase, useLabels } from "./labels.js";
import { Model } from "./scene.js";
import { sidebarStop } from "./slider.js";

const TYPING_PAUSE = 350; // milliseconds before typed text is sent

// A subclass has `show(look)`, and a `figure` that can be saved.
export class Mounted {
  constructor(parent, data) {
    this.host = parent.appendChild(element(".sif", { lang: data.language }));
    this.serial = data.answered;
    this.pending = {}; // asked of Python, and not yet answered
    // What static/save_chart.js looks for. It cannot see into the shadow root.
    const chart = parent.host.closest(".stElementContainer");
    Object.assign(chart, { sifRows: () => this.figure.numbers(), sifUnfold: () => this.figure.unfold?.() });
    Object.assign(chart, { ariaLabel: phrase(`${data.kind}_name`) }).dataset.chart = data.kind;
    this.host.addEventListener("focusout", () => this.flush()); // The next click may leave the page.
    addEventListener("sif-slider", this.follow);
    addEventListener("sif-attached", this.redraw);
  }

  // The method in the browser, once its bundle has arrived, with its state at the slider's stop.
  get live() {
    const { name, bundle } = window.sifDragData ?? {};
    if (!name || name !== this.data.live?.name) return null;
    if (this.model?.name !== name) this.model = Object.assign(new Model(JSON.parse(bundle)), { name });
    const { state } = this.data.live;
    const a = sidebarStop(this.model.bundle.stops) ?? state.a;
    return { model: this.model, state: { ...state, a }, isAhead: a !== state.a };
  }

  follow = () => this.followsSlider && this.show(this.look);
  redraw = () => this.draw();

  // Python may skip a message, so each message repeats every change that Python has not yet answered.
  ask = (changes) => {
    this.unsent = { ...Object.assign(this.pending, changes), serial: ++this.serial };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), "text" in changes ? TYPING_PAUSE : 0);
    this.draw();
  };

  flush() {
    if (this.unsent) this.send("asked", this.unsent);
    this.unsent = null;
  }

  draw() {
    const background = getComputedStyle(this.host).getPropertyValue("--st-background-color").trim();
    const isDark = luminance(channels(background)) < 0.2;
    this.host.classList.toggle("dark", isDark);
    this.look = this.data.looks[isDark ? "dark" : "light"];
    this.followsSlider = Boolean(this.data.live || this.data.content?.stops);
    this.show(this.look);
  }

  // Streamlit calls this on each rerun.
  static receive({ parentElement: parent, data: [data], setStateValue: send }) {
    const unmount = () => {
      removeEventListener("sif-slider", parent.mounted?.follow);
      removeEventListener("sif-attached", parent.mounted?.redraw);
      parent.mounted?.figure?.close?.();
      parent.mounted?.host.remove();
      delete parent.mounted;
    };
    useLabels(data.labels);
    if (parent.mounted?.data.language !== data.language) unmount();
    const mounted = Object.assign((parent.mounted ??= new this(parent, data)), { data, send });
    if (data.answered >= mounted.serial) mounted.pending = {};
    mounted.draw();
    return unmount;
  }
}
