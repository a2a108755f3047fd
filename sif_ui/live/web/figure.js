// A moving figure in the app. Python computes `data.content`, and the figure moves it.
import { coneContent } from "./cone_model.js";
import { KINDS } from "./kinds.js";
import { sidebarStop } from "./slider.js";
import { Mounted } from "./streamlit.js";

class MountedFigure extends Mounted {
  show(look) {
    const [{ kind, content }, live] = [this.data, this.live];
    this.figure ??= new KINDS[kind](this.host, this.ask, kind);
    // The browser holds only some sentences of a large corpus, so that cone follows on release.
    const movesCone = kind === "cone" && live?.isAhead && live.model.sentences.length === live.model.total;
    const shown = movesCone ? coneContent(live.model, live.state, content.pair?.numbers ?? [0, 0]) : content;
    this.figure.show({ ...content, ...shown, ...this.pending, ...live, a: sidebarStop(content.stops) ?? shown.a }, look);
  }
}

export default (component) => MountedFigure.receive(component);
