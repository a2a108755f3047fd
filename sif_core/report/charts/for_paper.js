// Pictures that are as wide as one column of a paper, dark on white, with text of 8 points or more.
window.sifPaper ??= {
  PIXELS: 380, // a chart is laid out this wide, so that text of 13 pixels prints at 8 points
  INCHES: 3.25,
  INK: "#141a24",

  /** SVG markup of a Plotly figure, laid out anew. */
  async ofFigure(plotly, { data, layout }) {
    const axis = { gridcolor: "#e3e6eb", zerolinecolor: "#8a93a3" };
    const font = { color: this.INK, size: 14, family: "Helvetica, Arial, sans-serif" };
    const template = { layout: { font, xaxis: axis, yaxis: axis } };
    const colours = { paper_bgcolor: "#fff", plot_bgcolor: "#fff" };
    const figure = structuredClone({ data, layout: { ...layout, ...colours, font, template } });
    const size = { width: this.PIXELS, height: layout.height };
    return plotly.toImage(figure, { format: "svg", imageDataOnly: true, ...size });
  },

  /** The same picture as a file, with its size on paper. */
  file(markup) {
    const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    const [width, height] = ["width", "height"].map((name) => parseFloat(svg.getAttribute(name)));
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    svg.setAttribute("width", `${this.INCHES}in`);
    svg.setAttribute("height", `${((this.INCHES * height) / width).toFixed(3)}in`);
    return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  },

  /** A PNG of any SVG file, with so many pixels for each of the screen's. */
  async bitmap(svg, scale) {
    const image = new Image();
    image.src = URL.createObjectURL(svg);
    await image.decode();
    const [width, height] = [scale * image.width, scale * image.height];
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").drawImage(image, 0, 0, width, height);
    URL.revokeObjectURL(image.src);
    return new Promise((done) => canvas.toBlob(done));
  },

  /** Hand a file to the browser, under the first words of a title. */
  download(file, title) {
    const plain = title.normalize("NFKC").toLowerCase();
    const words = plain.match(/[\p{L}\p{N}]+/gu) ?? ["chart"];
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${words.slice(0, 8).join("-")}.${file.type.match(/\/(\w+)/)[1]}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },
};
