// The article's language switch, and its Plotly figures. The live figures have their own script.
(() => {
  const root = document.documentElement;
  const switches = [...document.querySelectorAll("input[name=lang]")];

  function useLanguage(input) {
    input.checked = true;
    root.lang = input.value;
    document.title = input.dataset.title;
  }

  const opening = root.lang;
  const asked = () => new URLSearchParams(location.search).get("lang") ?? opening;
  useLanguage(switches.find((input) => input.value === asked()) ?? switches.find((input) => input.value === opening));

  function writeLanguage() {
    if (asked() === root.lang) return;
    const address = new URL(location);
    address.searchParams.set("lang", root.lang);
    history.replaceState(history.state, "", address);
  }
  addEventListener("popstate", writeLanguage); // Back and Forward move through the page, and keep its language.
  root.classList.add("scripted");

  // The two texts differ in length, so hold the section that is being read in its place.
  for (const input of switches) {
    input.onchange = () => {
      const blocks = [...document.querySelectorAll("section > :not(.only)")];
      const held = blocks.find((block) => block.getBoundingClientRect().top > 0) ?? blocks.at(-1);
      const top = held.getBoundingClientRect().top;
      useLanguage(input);
      scrollBy(0, held.getBoundingClientRect().top - top);
      writeLanguage();
      visible.forEach(draw);
    };
  }
  document.getElementById("menu").onclick = ({ target, currentTarget }) => target.closest("a") && currentTarget.hidePopover();

  const visible = new Set();

  // Python made a picture for each combination of the knobs. The last knob changes fastest.
  function draw(figure) {
    let number = 0;
    for (const input of figure.querySelectorAll(".knobs input")) {
      const values = input.dataset.values?.split(" ") ?? [false, true];
      const position = Number(input.type === "checkbox" ? input.checked : input.value);
      number = number * values.length + position;
      if (input.type === "range") input.nextElementSibling.value = input.ariaValueText = values[position];
    }
    const { chart: drawn, remarks } = window.sifPictures[root.lang][figure.dataset.computed][number];
    figure.querySelector(`.only[lang=${root.lang}] .remarks`).innerHTML = remarks;
    if (!drawn) return;
    const [plot, { fontFamily, fontSize }] = [figure.querySelector(".plot"), getComputedStyle(figure)];
    const scale = parseFloat(fontSize) / 16;
    const chart = enlarged(drawn, scale);
    const size = { width: plot.clientWidth, height: plot.clientHeight };
    const layout = { ...chart.layout, ...size, paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)" };
    layout.font = { family: fontFamily, size: 14 * scale };
    Plotly.react(plot, { ...chart, layout, config: { displayModeBar: false } });
  }

  // Plotly draws in pixels. This is a copy of a chart whose text, lines and margins are larger.
  const PIXELS = ["size", "width", "standoff", "l", "r", "t", "b"];
  function enlarged(chart, scale) {
    const larger = (value) => (Array.isArray(value) ? value.map(larger) : scale * value);
    return JSON.parse(JSON.stringify(chart), (key, value) => (PIXELS.includes(key) ? larger(value) : value));
  }

  // On paper, the figures are as wide as print.css makes them, and all must be drawn.
  addEventListener("beforeprint", () => {
    root.classList.add("printing");
    if (window.sifPictures) document.querySelectorAll("main [data-computed]").forEach(draw);
  });
  addEventListener("afterprint", () => {
    root.classList.remove("printing");
    visible.forEach(draw);
  });
  addEventListener("resize", () => root.classList.contains("printing") || visible.forEach(draw));

  // `packed` is a script that defines Plotly and the pictures, deflated and in Base64.
  window.sifStartCharts = async (packed) => {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const script = document.createElement("script");
    script.text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
    document.head.appendChild(script).remove();
    const watcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        visible[isIntersecting ? "add" : "delete"](target);
        if (isIntersecting) draw(target);
      }
    }, { rootMargin: "600px" });
    for (const figure of document.querySelectorAll("[data-computed]")) {
      figure.oninput = () => draw(figure);
      watcher.observe(figure);
    }
  };
})();
