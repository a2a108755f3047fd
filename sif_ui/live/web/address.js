// Where the page keeps its state, so that it outlasts a reload: in the address after "#".
// An article needs "#" for its sections, so it keeps the state in the history entry instead.
import { nearestStop } from "./slider.js";

// Each parser reads one value, and gives undefined if it cannot be used.
function parsers({ stops, state, c0Choices }) {
  const oneOf = (codes) => (text) => codes.find((code) => code === text);
  const whole = (text) => (/^\d{1,9}$/.test(text) ? +text : undefined);
  const twoNumbers = (text) => (/^\d{1,9},\d{1,9}$/.test(text) ? text : undefined);
  return {
    a: (text) => (text > 0 ? nearestStop(stops, text) : undefined),
    remove: (text) => [false, true][["0", "1"].indexOf(text)],
    weighting: oneOf([state.weighting, ...(stops.length > 1 ? ["sif"] : [])]),
    c0_from: oneOf(c0Choices.map(([code]) => code)),
    ...Object.fromEntries(["first", "sentence", "row", "column"].map((name) => [name, whole])),
    ...Object.fromEntries(["cone", "opening", "pair"].map((name) => [name, twoNumbers])),
    text: (text) => text,
    followed: (text) => text,
  };
}

export class Address {
  constructor(bundle, opening) {
    Object.assign(this, { opening, parsers: parsers(bundle), isArticle: bundle.isArticle, fragment: location.hash });
  }

  // What differs from how the page opened.
  query(state) {
    const changed = Object.keys(this.parsers).filter((name) => state[name] !== this.opening[name]);
    return `${new URLSearchParams(changed.map((name) => [name, name === "remove" ? +state[name] : state[name]]))}`;
  }

  // `at` is the id of the article's section that the link opens at.
  link(state, at) {
    const query = this.query(state);
    const fragment = query && at ? `${query}&at=${at}` : query || at;
    return [location.href.split("#")[0], fragment].filter(Boolean).join("#");
  }

  // The state, and the names of the values that could not be used.
  read() {
    this.waiting = clearTimeout(this.waiting);
    const query = new URLSearchParams(history.state?.figures ?? location.hash.slice(1));
    const read = [...query].filter(([name]) => Object.hasOwn(this.parsers, name)).map(([name, text]) => [name, this.parsers[name](text)]);
    const unusable = read.filter(([, value]) => value === undefined).map(([name]) => name);
    return [{ ...this.opening, ...Object.fromEntries(read.filter(([name]) => !unusable.includes(name))) }, unusable];
  }

  writeNow(state) {
    if (this.isArticle) history.replaceState({ figures: this.query(state) }, "");
    else history.replaceState(null, "", this.link(state));
  }

  // Browsers limit how often history may change, so only the first and last of a burst of changes are written.
  write(state) {
    if (!this.waiting) this.writeNow(state);
    clearTimeout(this.waiting);
    this.waiting = setTimeout(() => {
      this.writeNow(state);
      this.waiting = null;
    }, 350);
  }

  // Whether the reader has just moved to a section of the article, which leaves the figures as they are.
  movedToSection() {
    const moved = this.fragment !== location.hash;
    this.fragment = location.hash;
    return this.isArticle && moved && !location.hash.includes("=");
  }
}
