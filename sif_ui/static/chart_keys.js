// Plotly's Play button and frame slider take no focus and answer only the mouse. Give them keys.
(() => {
  if (window.sifChartKeys) return;
  window.sifChartKeys = true;

  const ROLES = { ".updatemenu-button": "button", ".slider-group": "slider" };
  const mouse = (target, name, at = {}) => target.dispatchEvent(new MouseEvent(name, { bubbles: true, ...at }));

  function moveSlider(slider, by) {
    const { active, steps } = slider.closest(".js-plotly-plot").layout.sliders[0];
    const to = Math.max(0, Math.min(steps.length - 1, active + by));
    const rail = slider.querySelector(".slider-rail-touch-rect");
    const { x, y, width } = rail.getBoundingClientRect();
    const inset = slider.querySelector(".slider-grip-rect").getBoundingClientRect().width / 2;
    const at = { clientX: x + inset + ((width - 2 * inset) * to) / (steps.length - 1), clientY: y };
    for (const name of ["mousedown", "mouseup"]) mouse(rail, name, at);
    Object.assign(slider, { ariaValueNow: to + 1, ariaValueMin: 1, ariaValueMax: steps.length });
  }

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
    if (key === "Tab") {
      for (const [selector, role] of Object.entries(ROLES)) {
        for (const control of document.querySelectorAll(selector)) {
          Object.assign(control, { tabIndex: 0, role, ariaLabel: role === "slider" ? "Step" : "Play" });
        }
      }
    } else if (["Enter", " "].includes(key) && target.matches?.(".updatemenu-button")) {
      event.preventDefault();
      mouse(target, "click");
    } else if (by && !event.altKey && target.matches?.(".slider-group")) {
      event.preventDefault();
      moveSlider(target, by);
    }
  }, true);
})();
