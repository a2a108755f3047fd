// A moving figure in the app. Python computes `data.content` and its `arrays`, and the figure moves it.
import { coneContent } from "./cone_model.js";
import { KINDS } from "./kinds.js";
import { sidebarStop } from "./slider.js";
import { Mounted } from "./streamlit.js";
import { floats } from "./table.js";

class MountedFigure extends Mounted {
  show(look) {
    const [{ kind, arrays }, live] = [this.data, this.live];
    const { attached: id } = this.data.content;
    const attached = id ? window.sifAttached?.(id) : {};
    if (!attached) return; // It is on its way.
    const unpacked = Object.entries(arrays).map(([name, packed]) => [name, [...floats(packed)]]);
    const content = { ...this.data.content, ...attached, ...Object.fromEntries(unpacked) };
    this.figure ??= new KINDS[kind](this.host, this.ask, kind);
    // The browser holds only some sentences of a large corpus, so that cone follows on release.
    const movesCone = kind === "cone" && live?.isAhead && live.model.sentences.length === live.model.total;
    const shown = movesCone ? coneContent(live.model, live.state, content.pair?.numbers ?? [0, 0]) : content;
    this.figure.show({ ...content, ...shown, ...this.pending, ...live, a: sidebarStop(content.stops) ?? shown.a }, look);
  }
}

export default (component) => MountedFigure.receive(component);
