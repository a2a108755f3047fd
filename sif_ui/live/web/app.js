// The board in the app. `data.scene` is what Python computed. While the sidebar's slider is ahead of
// Python, the parts that depend on a are computed here. If Python sends no scene, all of it is.
import { Board } from "./board.js";
import { Mounted } from "./streamlit.js";

// Python's scene at another a. A panel's `follows` and `reasonFollows` hold changes to the state.
function moved(scene, { model, state }) {
  const scenes = {};
  const at = ({ remove }) => (scenes[remove] ??= model.scene({ ...state, remove }));
  const panels = scene.panels.map((panel) => (panel.follows ? { ...panel, cosines: at(panel.follows).panels[1].cosines } : panel));
  const { weights, nearest } = at(state);
  return { ...scene, panels, weights, nearest, reason: scene.reasonFollows ? at(scene.reasonFollows).reason : scene.reason };
}

class MountedBoard extends Mounted {
  choices = {}; // those that only the browser keeps
  figure = new Board(this.host, (changes) => (this.isComputedHere ? (Object.assign(this.choices, changes), this.draw()) : this.ask(changes)));

  show(look) {
    const [{ scene }, live] = [this.data, this.live];
    this.isComputedHere = !Object.keys(scene).length;
    if (live && this.isComputedHere) this.figure.draw(live.model.scene({ ...live.state, ...this.choices }), look);
    else this.figure.draw(live?.isAhead ? moved(scene, live) : scene, look);
  }
}

export default (component) => MountedBoard.receive(component);
