// The article's language switch, and its Plotly figures. The live figures have their own script.
(() => {
  const root = document.documentElement;
  const switches = [...document.querySelectorAll("input[name=lang]")];

  function useLanguage(input) {
    input.checked = true;
    root.lang = input.value;
    document.title = input.dataset.title;
  }

  const asked = new URLSearchParams(location.search).get("lang");
  useLanguage(switches.find((input) => input.value === asked) ?? switches[0]);
  root.classList.add("scripted");

  // The two texts differ in length, so hold the section that is being read in its place.
  for (const input of switches) {
    input.onchange = () => {
      const blocks = [...document.querySelectorAll("section > :not(.only)")];
      const held = blocks.find((block) => block.getBoundingClientRect().top > 0) ?? blocks.at(-1);
      const top = held.getBoundingClientRect().top;
      useLanguage(input);
      scrollBy(0, held.getBoundingClientRect().top - top);
      const address = new URL(location);
      address.searchParams.set("lang", input.value);
      history.replaceState(history.state, "", address);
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
    const { chart, remarks } = structuredClone(window.sifPictures[root.lang][figure.dataset.computed][number]);
    figure.querySelector(`.only[lang=${root.lang}] .remarks`).innerHTML = remarks;
    if (!chart) return;
    const layout = { ...chart.layout, paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)" };
    layout.font = { family: getComputedStyle(figure).fontFamily, size: 14 };
    Plotly.react(figure.querySelector(".plot"), { ...chart, layout, config: { displayModeBar: false, responsive: true } });
  }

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
