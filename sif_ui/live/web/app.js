// The board in the app. `data` holds a scene that Python computed. For the live slider it also
// names a bundle, which is asked for once; from then on the scenes are computed here.
import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { element } from "./dom.js";
import { say } from "./labels.js";
import { Model } from "./scene.js";
import { Mounted } from "./streamlit.js";

class MountedBoard extends Mounted {
  name = null;
  top = this.host.appendChild(element(".pinned", { "data-unsaved": "" }, element(".controls.waiting", say("loading_slider"))));
  figure = new Board(this.host, this.ask);

  show(look) {
    const { data } = this;
    if (data.bundle && data.name !== this.name) {
      this.name = data.name;
      this.model = new Model(JSON.parse(data.bundle));
      this.top.replaceChildren();
      this.controls = new Controls(this.top, this.model.bundle, () => this.draw(), this.ask);
    }
    const wanted = data.name === this.name ? null : data.name;
    if (wanted !== data.wanted) this.send("wanted", wanted);
    const state = data.name && !wanted && { ...data.state, ...this.pending, ...this.controls.dragged };
    this.host.classList.toggle("live", Boolean(data.name));
    Object.assign(this.top, { inert: !state, hidden: !data.name });
    if (state) this.controls.show(state);
    this.figure.draw(state ? this.model.scene(state) : data.scene, look);
  }
}

export default (component) => MountedBoard.receive(component);
