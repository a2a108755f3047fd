// Making elements and wording numbers. Text only ever enters the page as text nodes.

// element("b.small.faint", {title: "…"}, "text", child). Attributes are optional.
export function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag || "div");
  if (classes.length) made.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

export const button = (classes, onclick, ...children) => Object.assign(element(`button${classes}`, { type: "button" }, ...children), { onclick });

// Fill a parent anew only if what it shows has changed, so that focus and transitions last.
export function refill(parent, shows, children) {
  const signature = JSON.stringify(shows);
  if (parent.signature === signature) return false;
  parent.signature = signature;
  parent.replaceChildren(...children().flat().filter(Boolean));
  return true;
}

export const signed = (value) => value.toFixed(2).replace(/^-(0\.00)$/, "$1").replace("-", "−");

// As short as a cell needs: ".42", "-.07", "1". A true minus sign would touch the next cell.
// "1" means the same, so a value just short of that is written ".99".
export function short(value) {
  const shown = Math.abs(value) < 0.9999 ? Math.max(-0.99, Math.min(0.99, value)) : value;
  return signed(shown).replace("−", "-").replace("1.00", "1").replace(/^(-?)0\./, "$1.");
}

export const grouped = (count) => count.toLocaleString("en");

export function scientific(value) {
  const [mantissa, exponent] = value.toExponential(2).split("e");
  return value >= 0.1 ? `${+value.toPrecision(3)}` : `${+mantissa}e${+exponent}`;
}

// One tab stop for a group of elements; arrow keys move within it, `across` to a row.
export function roving(group, items, across) {
  const last = items.length - 1;
  items.forEach((item, at) => (item.tabIndex = at ? -1 : 0));
  group.addEventListener("focusin", ({ target }) => {
    if (items.includes(target)) for (const item of items) item.tabIndex = item === target ? 0 : -1;
  });
  group.addEventListener("keydown", (event) => {
    const at = items.indexOf(event.target);
    const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across, Home: -at, End: last - at };
    if (at < 0 || !(event.key in moves) || event.altKey) return;
    event.preventDefault();
    items[at + moves[event.key]]?.focus();
  });
}
