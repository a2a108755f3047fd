// Draws the figures of every report on the page. A notebook may show several, and they share Plotly.
/* global packedPlotly, Plotly, sifPaper */

async function loadPlotly() {
  const bytes = Uint8Array.from(atob(packedPlotly), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const script = document.createElement("script");
  script.text = await new Response(stream).text();
  document.head.appendChild(script).remove();
}

function saving(place) {
  const control = Object.assign(document.createElement("span"), { className: "save" });
  control.append("Save for a paper:");
  for (const format of ["SVG", "PNG"]) {
    const button = control.appendChild(document.createElement("button"));
    button.textContent = format;
    button.onclick = async () => {
      const svg = sifPaper.file(await sifPaper.ofFigure(Plotly, JSON.parse(place.dataset.figure)));
      const title = place.parentElement.querySelector("h3").textContent;
      sifPaper.download(format === "SVG" ? svg : await sifPaper.bitmap(svg, 4), title);
    };
  }
  return control;
}

function drawFigures() {
  for (const place of document.querySelectorAll(".sif-report [data-figure]:empty")) {
    const { data, layout } = JSON.parse(place.dataset.figure);
    const clear = "rgba(0,0,0,0)";
    const font = { family: getComputedStyle(place).fontFamily };
    const look = { ...layout, font, paper_bgcolor: clear, plot_bgcolor: clear };
    place.style.height = `${layout.height}px`; // A responsive figure fills its container.
    Plotly.newPlot(place, data, look, { displayModeBar: false, responsive: true });
    const numbers = place.parentElement.querySelector("details");
    numbers.open = false;
    numbers.before(saving(place));
  }
}

window.sifPlotly ??= loadPlotly();
window.sifPlotly.then(drawFigures);
