// A figure as a Streamlit component. Python computes `data.content`, and the figure moves it.
import { streamlitTheme } from "./colours.js";
import { Cone } from "./cone.js";
import { element } from "./dom.js";
import { phrase, useLabels } from "./labels.js";
import { SentenceFigure } from "./sentence.js";

const TYPING_PAUSE = 350; // milliseconds before typed text is sent

function mountFigure(parent, data) {
  const host = parent.appendChild(element(".sif", { lang: data.language }));
  let [timer, pending] = [0, {}];
  const ask = (changes) => {
    pending = { ...pending, ...changes };
    clearTimeout(timer);
    const send = () => {
      mounted.send("asked", { ...pending, time: Date.now() }); // The time makes a repeated choice count as a change.
      pending = {};
    };
    timer = setTimeout(send, "text" in changes ? TYPING_PAUSE : 0);
  };
  const figure = new (data.name === "cone" ? Cone : SentenceFigure)(host, ask, data);
  const mounted = { host, figure, kind: `${data.name} ${data.language}` };
  // What static/save_chart.js looks for. It cannot see into the shadow root.
  const chart = parent.host.closest(".stElementContainer");
  Object.assign(chart, { sifRows: () => figure.numbers(), ariaLabel: phrase(`${data.name}_name`) }).dataset.chart = data.name === "cone" ? "cone" : "sentence";
  return mounted;
}

export default function ({ parentElement: parent, data: [data], setStateValue }) {
  const unmount = () => {
    parent.mounted?.host.remove();
    delete parent.mounted;
  };
  useLabels(data.labels);
  if (parent.mounted?.kind !== `${data.name} ${data.language}`) unmount();
  const { host, figure } = Object.assign((parent.mounted ??= mountFigure(parent, data)), { send: setStateValue });
  const theme = streamlitTheme(host);
  host.className = `sif ${theme}`;
  figure.show(data.content, data.looks[theme]);
  return unmount;
}
