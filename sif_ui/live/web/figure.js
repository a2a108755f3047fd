// A moving figure in the app. Python computes `data.content`, and the figure moves it.
import { Cone } from "./cone.js";
import { SentenceFigure } from "./sentence.js";
import { Mounted } from "./streamlit.js";

class MountedFigure extends Mounted {
  show(look) {
    const { kind, content } = this.data;
    this.figure ??= new (kind === "cone" ? Cone : SentenceFigure)(this.host, this.ask, kind);
    this.figure.show({ ...content, ...this.pending }, look);
  }
}

export default (component) => MountedFigure.receive(component);
