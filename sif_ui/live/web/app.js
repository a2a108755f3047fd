// The board as a Streamlit component. `data` holds a scene that Python computed. For the drag view
// it also names a bundle, which is asked for once; from then on the scenes are computed here.
import { Board } from "./board.js";
import { streamlitTheme } from "./colours.js";
import { Controls } from "./controls.js";
import { element } from "./dom.js";
import { phrase, say, useLabels } from "./labels.js";
import { Model } from "./scene.js";

class Mounted {
  constructor(parent, data) {
    this.host = parent.appendChild(element(".sif", { lang: data.language }));
    this.top = this.host.appendChild(element(".pinned", { "data-unsaved": "" }, element(".controls.waiting", say("loading_slider"))));
    this.board = new Board(this.host, (changes) => this.ask(changes));
    this.serial = data.answered;
    this.pending = {}; // asked of Python, and not yet answered
    this.dragged = {};
    this.name = null;
    // What static/save_chart.js looks for. It cannot see into the board's shadow root.
    const chart = parent.host.closest(".stElementContainer");
    Object.assign(chart, { sifRows: () => this.board.numbers(), sifUnfold: () => this.board.unfold() });
    chart.ariaLabel = phrase(data.scene.reason && !data.scene.panels ? "reason_name" : "board_name");
    chart.dataset.chart = "board";
  }

  // Python may skip a message, so each message repeats every change that Python has not yet answered.
  ask(changes) {
    this.dragged = {};
    Object.assign(this.pending, changes);
    this.send("asked", { serial: ++this.serial, ...this.pending });
    if (this.data.name) this.draw();
  }

  close() {
    this.board.close();
    this.host.remove();
  }

  receive(data, send) {
    Object.assign(this, { data, send });
    if (data.answered >= this.serial) this.pending = {};
    if (data.bundle && data.name !== this.name) {
      const preview = (moved) => ((this.dragged = moved), this.draw());
      this.name = data.name;
      this.model = new Model(JSON.parse(data.bundle));
      this.top.replaceChildren();
      this.controls = new Controls(this.top, this.model.bundle, preview, (changes) => this.ask(changes));
    }
    const wanted = data.name === this.name ? null : data.name;
    if (wanted !== data.wanted) send("wanted", wanted);
    this.draw();
  }

  draw() {
    const { data } = this;
    const theme = streamlitTheme(this.host);
    const state = data.name && data.name === this.name && { ...data.state, ...this.pending, ...this.dragged };
    this.host.className = `sif ${theme}${data.name ? " live" : ""}`;
    this.top.inert = !state;
    this.top.hidden = !data.name;
    if (state) this.controls.show(state);
    this.board.draw(state ? this.model.scene(state) : data.scene, data.looks[theme]);
  }
}

export default function ({ parentElement: parent, data: [data], setStateValue }) {
  const unmount = () => {
    parent.mounted?.close();
    delete parent.mounted;
  };
  useLabels(data.labels);
  if (parent.mounted?.data.language !== data.language) unmount();
  (parent.mounted ??= new Mounted(parent, data)).receive(data, setStateValue);
  return unmount;
}
