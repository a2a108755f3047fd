// Draws DATA, which sif_ui/standalone.py computed. Text only ever goes in through textContent.
const byId = (id) => document.getElementById(id);
const dark = DATA.theme ? DATA.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
const scale = DATA.scales[dark ? "dark" : "light"];
const n = DATA.sentences.length;
let picked = 0;

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function number(value) {
  return value.toFixed(2).replace("-0.00", "0.00").replace("-", "−");
}

function colour(cosine) {
  const at = (cosine + 1) / 2;
  const upper = Math.max(1, scale.findIndex(([stop]) => stop >= at));
  const [[from, low], [to, high]] = [scale[upper - 1], scale[upper]];
  const channel = (hex, i) => parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16);
  const mix = (i) => channel(low, i) + ((at - from) / (to - from)) * (channel(high, i) - channel(low, i));
  const [r, g, b] = [0, 1, 2].map(mix);
  return [`rgb(${r} ${g} ${b})`, 0.3 * r + 0.59 * g + 0.11 * b > 140 ? "#141a24" : "#fff"];
}

function drawBars(parent, rows) {
  parent.replaceChildren();
  for (const [name, value] of rows) {
    add(parent, "span", name);
    const row = add(parent, "div");
    add(row, "i").style.width = `${72 * Math.max(0, value ?? 0)}%`;
    row.append(value === null ? "no vector" : number(value));
  }
}

const grid = byId("heatmap");
grid.style.gridTemplateColumns = `minmax(5rem, 21rem) repeat(${n}, minmax(0, ${Math.min(70, 420 / n)}px))`;
grid.style.setProperty("--cell", `${Math.min(56, 384 / n)}px`);
grid.style.setProperty("--digits", `${Math.min(15, 145 / n)}px`);
for (const head of ["", ...DATA.numbers]) add(grid, "div", head, "head");
const rows = DATA.sentences.map((sentence, i) => {
  const button = add(grid, "button", `${DATA.numbers[i]}. ${sentence}`);
  button.title = DATA.labels[i] ? `${DATA.labels[i]}: ${sentence}` : sentence;
  button.onclick = () => { picked = i; draw(); };
  return { button, cells: DATA.sentences.map(() => add(grid, "div")) };
});

function draw() {
  const frame = DATA.frames[byId("a").value];
  const removing = byId("remove").checked;
  const { cosines, best, matches: [right, able] } = removing ? frame.removed : frame.kept;
  byId("value").textContent = `a = ${frame.a}`;
  byId("a").ariaValueText = frame.a;
  rows.forEach(({ button, cells }, i) => {
    button.ariaPressed = i === picked;
    cells.forEach((cell, j) => {
      const cosine = cosines[i][j];
      [cell.style.background, cell.style.color] = cosine === null ? ["none", "inherit"] : colour(cosine);
      cell.textContent = cosine === null ? "–" : number(cosine).replace("1.00", "1").replace("0.", ".");
      cell.title = cosine === null ? "undefined: no usable word, or nothing left" : number(cosine);
      cell.className = n > 2 && best[i] === j ? "cell best" : "cell";
    });
  });
  const score = able ? ` It is on topic for ${right} of ${able}.` : "";
  byId("verdict").textContent =
    (removing && DATA.caution) || (n > 2 ? `A yellow ring marks each row's best match.${score}` : "");
  byId("weighed").textContent = `Weights in sentence ${DATA.numbers[picked]}`;
  drawBars(byId("weights"), DATA.words[picked].map((word, i) => [word, frame.weights[picked][i]]));
  drawBars(byId("nearest"), frame.nearest);
}

document.documentElement.classList.toggle("dark", dark);
document.documentElement.classList.toggle("embedded", Boolean(DATA.theme));
Object.assign(byId("a"), { max: DATA.frames.length - 1, value: DATA.frame, oninput: draw });
Object.assign(byId("remove"), { checked: DATA.remove, oninput: draw });
Object.assign(byId("best").style, {
  left: `calc(8px + (100% - 16px) * ${DATA.best[0]})`,
  width: `calc((100% - 16px) * ${DATA.best[1] - DATA.best[0]})`,
});
byId("removal").textContent = DATA.components > 1 ? `Remove ${DATA.components} components` : "Remove c₀";
byId("source").textContent = DATA.source;
draw();
