// Give every chart one control that saves it as SVG or PNG, or its numbers as CSV. It needs
// sif_core/report/charts/for_paper.js.
//
// A picture is made from what the browser has drawn. A chart is a Plotly figure or an element with
// `data-chart`. A canvas in such an element supplies `sifSvg()`, its picture as SVG markup. `sifUnfold()`
// shows what it has scrolled out of sight, and returns a function that undoes that. A chart's table comes
// from a hidden download button whose key is "csv-" and the chart's name; or, if the browser computes
// the chart, from `sifRows()`, as rows of cells.
(() => {
  if (window.sifSaving) return;
  window.sifSaving = true;

  const APP = document.querySelector(".stApp"); // null on an offline page, which uses this too
  const CHARTS = APP ? ".stPlotlyChart, [data-chart]" : "[data-live]";
  const PADDING = 16;
  const escaped = (text) => String(text).replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
  const attributes = (values) =>
    Object.entries(values).map(([name, value]) => `${name}="${escaped(value)}"`).join(" ");
  const tag = (name, values, inside = "") => `<${name} ${attributes(values)}>${inside}</${name}>`;
  const seen = (colour) => !/^rgba\(.*, 0\)$/.test(colour);

  // ---- The picture

  /** SVG for an element and all within it, in the window's coordinates. */
  function picture(element) {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.visibility === "hidden") return "";
    if (element.matches(".sif-save, .modebar-container, style, script, [data-unsaved]")) return "";
    const { x, y, width, height } = element.getBoundingClientRect();
    const box = { x, y, width, height };
    if (element.sifSvg) return tag("svg", box, element.sifSvg());
    if (element instanceof SVGSVGElement) {
      const copy = element.cloneNode(true);
      const own = `0 0 ${element.width.baseVal.value} ${element.height.baseVal.value}`;
      copy.querySelectorAll(".hoverlayer, .draglayer").forEach((layer) => layer.remove());
      copy.removeAttribute("style");
      for (const { style } of copy.querySelectorAll("path, text")) style.vectorEffect = "none";
      for (const { style } of copy.querySelectorAll("text")) style.fillOpacity = 1;
      copy.querySelector(".scrollbox")?.removeAttribute("clip-path"); // another font may be wider
      const viewBox = element.getAttribute("viewBox") ?? own;
      for (const [name, value] of Object.entries({ ...box, viewBox })) copy.setAttribute(name, value);
      return new XMLSerializer().serializeToString(copy);
    }
    const children = [...(element.shadowRoot ?? element).childNodes].map((node) => {
      if (node.nodeType === Node.TEXT_NODE) return writing(node, style, element);
      return node.nodeType === Node.ELEMENT_NODE ? picture(node) : "";
    });
    const inside = paint(box, style) + children.join("");
    return style.opacity < 1 ? tag("g", { opacity: style.opacity }, inside) : inside;
  }

  let gradients = 0;

  /** A box's background and border. A gradient is taken to run from left to right. */
  function paint(box, style) {
    const stops = [...style.backgroundImage.matchAll(/(rgba?\(.*?\)) ([\d.]+%)/g)];
    const border = parseFloat(style.borderLeftWidth) && parseFloat(style.borderTopWidth);
    if (!(stops.length || border || seen(style.backgroundColor))) return "";
    const id = `gradient-${++gradients}`;
    const ramp = stops.map(([, colour, offset]) => tag("stop", { offset, "stop-color": colour }));
    const fill = stops.length ? `url(#${id})` : style.backgroundColor;
    const stroke = border ? { stroke: style.borderTopColor, "stroke-width": border } : {};
    const corner = style.borderTopLeftRadius;
    const rx = parseFloat(corner) * (corner.endsWith("%") ? box.width / 100 : 1) || 0;
    const rect = tag("rect", { ...box, rx, fill: seen(fill) ? fill : "none", ...stroke });
    return (stops.length ? tag("linearGradient", { id }, ramp.join("")) : "") + rect;
  }

  /** A text node, line by line as it wraps, less whatever its element cuts off. */
  function writing(node, style, element) {
    const range = document.createRange();
    const frame = style.overflowX === "visible" ? null : element.getBoundingClientRect();
    const upright = style.writingMode !== "horizontal-tb"; // read from the bottom up
    const lines = [];
    let at = 0;
    for (const character of node.data) {
      range.setStart(node, at);
      range.setEnd(node, (at += character.length));
      const { left, right, top, bottom } = range.getBoundingClientRect();
      if (frame && (right > frame.right + 1 || top >= frame.bottom)) continue;
      if (!lines.length || (!upright && top > lines.at(-1).middle)) {
        lines.push({ text: "", left, right, middle: (top + bottom) / 2, bottom });
      }
      const line = lines.at(-1);
      line.text += character;
      if (upright) line.middle = (top + line.bottom) / 2;
      [line.left, line.right] = [Math.min(line.left, left), Math.max(line.right, right)];
    }
    const font = { "font-size": style.fontSize, "font-weight": style.fontWeight, fill: style.color };
    const centred = { "text-anchor": "middle", "dominant-baseline": "central" };
    const look = { ...centred, ...font, "text-decoration": style.textDecorationLine };
    const written = ({ text, left, right, middle: y }) => {
      const x = (left + right) / 2;
      const turn = upright ? { transform: `rotate(-90 ${x} ${y})` } : {};
      return tag("text", { x, y, ...look, ...turn }, escaped(text.trim()));
    };
    return lines.filter((line) => line.text.trim()).map(written).join("");
  }

  /** Text cut into lines of about so many characters. */
  const wrapped = (text, most) => text.match(new RegExp(`\\S.{0,${most}}(?=\\s|$)|\\S+`, "gu")) ?? [];

  /** The page's font, to go inside the file: the chart was laid out for its widths. */
  async function typeface() {
    const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
    const upright = ({ style }) => /Source Sans/.test(style.fontFamily) && style.fontStyle !== "italic";
    const rule = rules.find((each) => each instanceof CSSFontFaceRule && upright(each));
    if (!rule) return "";
    const [, address] = rule.style.getPropertyValue("src").match(/url\("?(.*?)"?\)/);
    const file = await fetch(new URL(address, rule.parentStyleSheet.href ?? location.href));
    const reader = new FileReader();
    reader.readAsDataURL(await file.blob());
    await new Promise((done) => (reader.onload = done));
    const face = `font-family: "Source Sans"; font-weight: 200 900; src: url(${reader.result})`;
    return `<style>@font-face { ${face} }</style>`;
  }

  /** The chart with its caption: what it shows, and the settings that the page states. */
  async function figure(chart) {
    const face = await typeface().catch(() => "");
    const refold = chart.sifUnfold?.();
    const page = getComputedStyle(APP ?? document.body);
    const { x, y, width, height } = (chart.querySelector(".js-plotly-plot") ?? chart)
      .getBoundingClientRect();
    const whose = keyOf(chart)?.startsWith("pinned-") ? ".st-key-provenance-pinned" : ".st-key-provenance, [data-source]";
    const settings = document.querySelector(whose)?.innerText.trim() ?? "";
    const caption = [title(chart), settings].flatMap((text) => wrapped(text, Math.floor(width / 6.6)));
    const size = {
      width: Math.ceil(width + 2 * PADDING),
      height: Math.ceil(height + 2.5 * PADDING + 17 * caption.length),
    };
    const line = (text, i) =>
      tag("text", { x: PADDING, y: height + 2.3 * PADDING + 17 * i, "font-size": 13 }, escaped(text));
    const inside = [
      face,
      tag("rect", { ...size, fill: page.backgroundColor }),
      tag("g", { transform: `translate(${PADDING - x} ${PADDING - y})` }, picture(chart)),
      ...caption.map(line),
    ];
    refold?.();
    return new Blob([markupOf(size, page.color, inside.join(""))], { type: "image/svg+xml" });
  }

  /** The chart alone, laid out anew for one column of a paper. */
  async function column(chart) {
    const plot = chart.querySelector(".js-plotly-plot");
    if (plot) return sifPaper.file(await sifPaper.ofFigure(window.Plotly, plot));
    const face = await typeface().catch(() => "");
    const before = chart.style.cssText;
    chart.style.cssText = `width: ${sifPaper.PIXELS}px; color: ${sifPaper.INK}`;
    const { x, y, width, height } = chart.getBoundingClientRect();
    const drawn = tag("g", { transform: `translate(${-x} ${-y})` }, picture(chart));
    chart.style.cssText = before;
    const size = { width, height };
    return sifPaper.file(markupOf(size, sifPaper.INK, face + tag("rect", { ...size, fill: "#fff" }) + drawn));
  }

  function markupOf(size, fill, inside) {
    const font = "'Source Sans', 'Source Sans 3', Calibri, Helvetica, sans-serif";
    const root = { xmlns: "http://www.w3.org/2000/svg", ...size, "font-family": font, fill };
    return tag("svg", root, inside).replace(/[\0-\x08\x0b\x0c\x0e-\x1f]/g, " "); // XML has no control characters
  }

  // ---- The numbers

  /** As exports.py writes CSV: quoted, and with no text that a spreadsheet would run. */
  function table(chart) {
    const cell = (value) => {
      if (typeof value !== "string") return Number.isFinite(value) ? Number(value.toPrecision(7)) : "";
      const formula = /^([\t\r]|\s*[=+\-@＝＋－＠])/.test(value) && !/^[+-]?\d+(\.\d+)?$/.test(value);
      return `"${formula ? "'" : ""}${value.replaceAll('"', '""')}"`;
    };
    const lines = chart.sifRows().map((row) => `${row.map(cell).join(",")}\n`);
    return new Blob(["\ufeff", ...lines], { type: "text/csv" });
  }

  // ---- The control

  const FORMATS = { SVG: figure, PNG: async (chart) => sifPaper.bitmap(await figure(chart), 3), CSV: table };
  // A figure that the browser computes is laid out by its own script, so it has only the width on screen.
  const FOR_PAPER = { "SVG, one column": column, "PNG, one column": async (chart) => sifPaper.bitmap(await column(chart), 4) };
  const title = (chart) => chart.getAttribute("aria-label") ?? "";
  const keyOf = (chart) => chart.dataset.chart ?? chart.closest(".stElementContainer")?.className.match(/st-key-(\S+)/)[1];

  async function save(chart, make) {
    const fromServer = make === table && document.querySelector(`.st-key-csv-${keyOf(chart)} button`);
    if (fromServer) fromServer.click();
    else sifPaper.download(await make(chart), title(chart));
  }

  function offer(chart) {
    const frame = chart.matches(".stPlotlyChart") ? chart.closest(".stElementContainer") : chart;
    if (frame.querySelector(":scope > .sif-save")) return;
    const control = document.createElement("details");
    control.className = "sif-save";
    control.innerHTML = '<summary title="Save this chart" aria-label="Save this chart"></summary>';
    const canReflow = chart.matches(".stPlotlyChart, [role=figure]:has(> .sif-word-bars, > .sif-tokens)");
    for (const [format, make] of Object.entries({ ...FORMATS, ...(canReflow && FOR_PAPER) })) {
      const button = control.appendChild(document.createElement("button"));
      button.innerHTML = `${format}${APP ? "<small>, may hold your upload</small>" : ""}`;
      button.onclick = () => {
        control.open = false;
        save(frame === chart ? chart : frame.querySelector(".stPlotlyChart"), make);
      };
    }
    control.addEventListener("keydown", ({ key }) => key === "Escape" && (control.open = false));
    frame.append(control);
  }

  let pending = false;
  function look() {
    if (pending) return;
    pending = true;
    setTimeout(() => {
      pending = false;
      document.querySelectorAll(CHARTS).forEach(offer);
    }, 100);
  }
  const changes = { childList: true, subtree: true, attributeFilter: ["data-chart"] };
  new MutationObserver(look).observe(document.body, changes);
  look();
})();
