// An SVG that is as large as the style sheet makes its box.
import { element } from "./dom.js";
import { palette, shape } from "./drawing.js";

export class Sheet {
  constructor(parent, name) {
    this.svg = shape("svg", { role: "img", "aria-label": name });
    this.box = parent.appendChild(element(".sheet", this.svg));
    new ResizeObserver(() => this.picture && this.draw(this.picture)).observe(this.box);
  }

  // `picture` takes {width, height, em, colours}, and returns the shapes.
  draw(picture) {
    this.picture = picture;
    const { clientWidth: width, clientHeight: height } = this.box;
    if (!width) return;
    const em = parseFloat(getComputedStyle(this.box).fontSize);
    const shapes = picture({ width, height, em, colours: palette(this.box) });
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.replaceChildren(...shapes.flat(2).filter(Boolean));
  }
}
