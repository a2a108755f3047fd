// Tell the figures where the sidebar's slider for a stands. Streamlit tells Python only on release.
(() => {
  if (window.sifSlider) return;
  window.sifSlider = {};

  function report() {
    const shown = document.querySelector(".st-key-param-a input")?.getAttribute("aria-valuetext");
    const inPython = document.querySelector(".sif-best")?.dataset.a;
    const isAhead = Boolean(shown && inPython) && shown !== inPython;
    if (shown === window.sifSlider.shown && isAhead === window.sifSlider.isAhead) return;
    window.sifSlider = { shown, isAhead };
    document.body.classList.toggle("sif-slider-ahead", isAhead); // dims what follows on release
    dispatchEvent(new Event("sif-slider"));
  }

  const changes = { childList: true, subtree: true, attributeFilter: ["aria-valuetext"] };
  new MutationObserver(report).observe(document.body, changes);
  report();
})();
