// The stops of a slider for a, and the one that the app's sidebar shows just now.

export function nearestStop(stops, a) {
  const apart = (stop) => Math.abs(Math.log(stop / a));
  return stops.reduce((best, stop) => (apart(stop) < apart(best) ? stop : best));
}

// Undefined if the sidebar has no slider. static/a_slider.js watches it.
export function sidebarStop(stops) {
  const shown = window.sifSlider?.shown;
  return shown && stops ? nearestStop(stops, Number(shown)) : undefined;
}
