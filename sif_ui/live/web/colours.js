// The cosine scale, and the ink that reads best on it.

export function channels(hex) {
  const bits = parseInt(hex.slice(1, 7), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

// WCAG's relative luminance.
export function luminance(rgb) {
  const [r, g, b] = rgb.map((c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

// Colour a cell for a value from −1 to 1. `scale` is a list of [position from 0 to 1, "#rrggbb"].
// On any colour, the better of black and white has a contrast of at least 4.58, which meets AA.
export function paint(cell, value, scale) {
  const at = (Math.max(-1, Math.min(1, value)) + 1) / 2;
  const upper = Math.max(1, scale.findIndex(([stop]) => stop >= at));
  const [[from, low], [to, high]] = [scale[upper - 1], scale[upper]];
  const ends = channels(high);
  const rgb = channels(low).map((c, i) => Math.round(c + ((at - from) / (to - from)) * (ends[i] - c)));
  cell.style.backgroundColor = `rgb(${rgb})`;
  cell.style.color = luminance(rgb) > 0.179 ? "#000" : "#fff";
}

export const gradient = (scale) => `linear-gradient(90deg,${scale.map(([at, hex]) => `${hex} ${100 * at}%`)})`;

// The label that has each of `count` colours. A label keeps the `shade` that it has in the whole
// corpus, and the others take the colours that are left.
export function colouredLabels(sentences, count) {
  const labels = Array(count).fill(null);
  for (const { label, shade } of sentences) if (Number.isInteger(shade)) labels[shade] = label;
  for (const { label } of sentences) if (label && !labels.includes(label) && labels.includes(null)) labels[labels.indexOf(null)] = label;
  return labels;
}
