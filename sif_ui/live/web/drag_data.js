// An invisible component that receives what the figures need to follow a drag of the slider:
// a bundle, or an HTML chart's markup for each stop.
import { sidebarStop } from "./slider.js";

export default function ({ data: [data] }) {
  const { chart, stops, drawings } = data;
  function swap() {
    const figure = document.querySelector(`[role=figure][data-chart=${chart}]`);
    const drawing = drawings[stops.indexOf(sidebarStop(stops))];
    if (figure && drawing) figure.firstElementChild.outerHTML = drawing;
  }
  // Streamlit calls this on each rerun, and does not undo the last call first.
  window.sifDragData?.stop();
  const stop = () => removeEventListener("sif-slider", swap);
  window.sifDragData = { ...data, stop };
  if (chart) addEventListener("sif-slider", swap);
  dispatchEvent(new Event("sif-slider"));
  return stop;
}
