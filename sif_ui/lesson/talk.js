// The talk: with ?talk=1 the file shows its slides. They lie side by side, so that a swipe moves
// through them, and the address names the one on screen.
(() => {
  const root = document.documentElement;
  const deck = document.querySelector(".deck");
  const slides = [...deck.children];
  const control = (name) => document.querySelector(`[data-talk=${name}]`);
  const isOn = () => new URLSearchParams(location.search).get("talk") === "1";
  let current = -1;

  function show(wanted) {
    const index = Math.max(0, Math.min(slides.length - 1, wanted));
    deck.scrollTo(index * deck.clientWidth, 0);
    if (index === current) return;
    current = index;
    slides.forEach((slide, at) => (slide.inert = at !== index));
    document.querySelector(".talk-controls output").value = `${index + 1} / ${slides.length}`;
    control("back").disabled = index === 0;
    control("next").disabled = index === slides.length - 1;
    dispatchEvent(new Event("sif-slide"));
  }

  // Back leaves the talk, so a move replaces the address.
  function moveTo(index) {
    if (slides[index] && index !== current) location.replace(`#${slides[index].id}`);
  }

  function followAddress() {
    root.classList.toggle("talk", isOn());
    if (isOn()) show(slides.findIndex(({ id }) => location.hash === `#${id}`));
    else current = -1;
  }

  function switchTo(talk, id) {
    const address = new URL(location);
    address.searchParams[talk ? "set" : "delete"]("talk", "1");
    history.pushState(history.state, "", address);
    root.classList.toggle("talk", talk);
    location.replace(`#${id}`);
    followAddress();
  }

  const actions = {
    start: () => switchTo(true, slides[0].id),
    leave: () => switchTo(false, slides[current].dataset.step),
    back: () => moveTo(current - 1),
    next: () => moveTo(current + 1),
    first: () => moveTo(0),
    last: () => moveTo(slides.length - 1),
    notes: () => (control("notes").ariaPressed = root.classList.toggle("with-notes")),
    fullScreen: () =>
      document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen(),
  };
  for (const button of document.querySelectorAll("[data-talk]")) {
    button.onclick = actions[button.dataset.talk];
  }
  control("fullScreen").hidden = !document.fullscreenEnabled;
  // The arrow keys belong to the slides again once a language has been chosen with the pointer.
  document.querySelector("[role=radiogroup]").onpointerup = () =>
    isOn() && setTimeout(() => deck.focus());

  // A clicker sends the first two keys, so those work whatever has the focus.
  const CLICKER = { PageDown: "next", PageUp: "back" };
  const LETTERS = { n: "notes", N: "notes", f: "fullScreen", F: "fullScreen" };
  const MOVES = { ArrowRight: "next", ArrowDown: "next", ArrowLeft: "back", ArrowUp: "back" };
  Object.assign(MOVES, { Home: "first", End: "last" });

  function actionFor({ key, target, defaultPrevented }) {
    if (CLICKER[key]) return CLICKER[key];
    if (target.matches("textarea, select, [type=text]")) return null;
    if (key === " ")
      return target.matches("input, button, summary") || defaultPrevented ? null : "next";
    const hasOwnArrows = defaultPrevented || target.matches("[type=range], [type=radio]");
    return LETTERS[key] ?? (hasOwnArrows ? null : MOVES[key]);
  }

  addEventListener("keydown", (event) => {
    if (!isOn() || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") deck.focus();
    const action = actions[actionFor(event)];
    if (!action) return;
    event.preventDefault();
    action();
  });

  deck.addEventListener("scroll", () => {
    const position = deck.scrollLeft / deck.clientWidth;
    if (Math.abs(position - Math.round(position)) < 0.005) moveTo(Math.round(position));
  });
  addEventListener("resize", () => isOn() && show(current));
  addEventListener("popstate", followAddress);
  followAddress();
})();
