// Draws the figures of every report on the page. A notebook may show several, and they share Plotly.
/* global packedPlotly, Plotly */

async function loadPlotly() {
  const bytes = Uint8Array.from(atob(packedPlotly), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const script = document.createElement("script");
  script.text = await new Response(stream).text();
  document.head.appendChild(script).remove();
}

function drawFigures() {
  for (const place of document.querySelectorAll(".sif-report [data-figure]:empty")) {
    const { data, layout } = JSON.parse(place.dataset.figure);
    const clear = "rgba(0,0,0,0)";
    const font = { family: getComputedStyle(place).fontFamily };
    const look = { ...layout, font, paper_bgcolor: clear, plot_bgcolor: clear };
    Plotly.newPlot(place, data, look, { displayModeBar: false, responsive: true });
    place.parentElement.querySelector("details").open = false;
  }
}

window.sifPlotly ??= loadPlotly();
window.sifPlotly.then(drawFigures);
