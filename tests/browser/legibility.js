// What a reader or a keyboard would trip over on the present page. Each check returns its faults.
(() => {
  function* below(node) {
    for (const child of (node.shadowRoot ?? node).childNodes) {
      yield child;
      yield* below(child);
    }
  }
  function* above(element) {
    for (let at = element; at; at = at.parentElement ?? at.getRootNode().host) yield at;
  }
  const app = () => [...below(document.querySelector(".stApp"))];
  const within = (element, selector) => [...above(element)].some((each) => each.matches(selector));
  const shown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !within(element, '[data-collapsed="true"], canvas, .katex-mathml, #js-plotly-tester') &&
    ![...above(element)].some((each) => each.getBoundingClientRect().width === 1); // for screen readers
  const texts = () =>
    app().filter((node) => node.nodeType === Node.TEXT_NODE && /[^\s\u200b]/.test(node.data) && shown(node.parentElement));
  const name = (node) => node.textContent.trim().slice(0, 40);

  function lines(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()].filter(({ width }) => width > 1);
  }

  // The corners of a line's letters, which fill about the middle half of its box, and may be turned.
  function outlines(node) {
    const label = node.parentElement.closest("text");
    const corners = ({ x, y, width, height }) =>
      [[0, 0.25], [1, 0.25], [1, 0.75], [0, 0.75]].map(([u, v]) => new DOMPoint(x + u * width, y + v * height));
    if (!label || !/rotate\((?!0[,)])/.test(label.getAttribute("transform"))) return lines(node).map(corners);
    return [corners(label.getBBox()).map((corner) => corner.matrixTransform(label.getScreenCTM()))];
  }

  // Two convex shapes meet unless one of their edges parts them.
  const meet = (a, b) =>
    [a, b].every((shape) =>
      [0, 1].every((i) => {
        const [dx, dy] = [shape[i + 1].x - shape[i].x, shape[i + 1].y - shape[i].y];
        const [p, q] = [a, b].map((each) => each.map(({ x, y }) => (x * dx + y * dy) / Math.hypot(dx, dy)));
        return Math.min(Math.max(...p), Math.max(...q)) - Math.max(Math.min(...p), Math.min(...q)) > 1;
      }),
    );

  const frames = (node) => [...above(node.parentElement)].filter((each) => getComputedStyle(each).overflowX !== "visible");
  const inSight = (node, [{ x, y }]) =>
    frames(node).map((each) => each.getBoundingClientRect()).every((box) => y >= box.top && y <= box.bottom && x <= box.right);

  function overlaps() {
    const owner = (node) => node.parentElement.closest(".katex, text") ?? node;
    const shapes = texts().flatMap((node) => outlines(node).filter((shape) => inSight(node, shape)).map((shape) => ({ node, shape })));
    return shapes.flatMap((a, i) =>
      shapes
        .slice(0, i)
        .filter((b) => Math.abs(a.shape[0].y - b.shape[0].y) < 200 && owner(a.node) !== owner(b.node) && meet(a.shape, b.shape))
        .map((b) => `“${name(b.node)}” overlaps “${name(a.node)}”`),
    );
  }

  // Text that runs past the side of a box that cannot be scrolled sideways, or past a menu's. A
  // menu's entry may lose what follows its last "·".
  function cut() {
    const isCut = (node) => {
      const frame = frames(node)[0];
      const scrolls = /auto|scroll/.test(getComputedStyle(frame).overflowX) && !frame.matches("[data-testid=stMain]");
      const { left, right } = frame.getBoundingClientRect();
      return !scrolls && lines(node).some((line) => line.left < left - 2 || line.right > right + 2);
    };
    const pen = document.createElement("canvas").getContext("2d");
    const overfull = (input) => {
      const style = getComputedStyle(input);
      pen.font = style.font;
      const room = input.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
      return pen.measureText((input.value || input.placeholder).replace(/ · [^·]*$/, "")).width > room + 2;
    };
    const inputs = app().filter((node) => node.matches?.("input[type=text], input:not([type])") && shown(node));
    return [...texts().filter(isCut).map(name), ...inputs.filter(overfull).map((each) => each.value || each.placeholder)];
  }

  // WCAG AA. Disabled controls are exempt, and icons are no text.
  function faint() {
    const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const luminance = (layers) => {
      for (const [colour, alpha] of layers) Object.assign(pen, { fillStyle: colour, globalAlpha: alpha }).fillRect(0, 0, 1, 1);
      const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4));
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const exempt = "[disabled], [aria-disabled=true], [data-disabled], [data-testid=stIconMaterial], [role=img][aria-label$=icon]";
    return texts().flatMap((node) => {
      const element = node.parentElement;
      if (within(element, exempt)) return [];
      const styles = [...above(element)].map((each) => getComputedStyle(each));
      const middle = (box) => box.top + box.height / 2;
      const at = middle(element.getBoundingClientRect());
      const under = [...above(element)].filter((each) => {
        const box = each.getBoundingClientRect();
        return each.matches(".stApp, .stSidebar") || Math.abs(at - middle(box)) <= box.height / 2;
      });
      const behind = [["#fff", 1], ...under.map((each) => [getComputedStyle(each).backgroundColor, 1]).reverse()];
      const isSvg = element instanceof SVGElement;
      const { fill, fillOpacity } = element.closest(".bartext-inside, .annotation-text-g, .updatemenu-button, .point:has(.bartext-inside)")
        ?.closest("g").querySelector("path, rect")?.style ?? {};
      if (isSvg && fill) behind.push([fill, fillOpacity || 1]);
      const opacity = styles.reduce((product, style) => product * style.opacity, isSvg ? +styles[0].fillOpacity : 1);
      const [ground, ink] = [behind, [...behind, [isSvg ? styles[0].fill : styles[0].color, opacity]]].map(luminance);
      const ratio = Math.max(ground / ink, ink / ground);
      return ratio < (parseFloat(styles[0].fontSize) >= 24 ? 3 : 4.5) ? [`“${name(node)}”: ${ratio.toFixed(1)}`] : [];
    });
  }

  const reached = new Set();
  addEventListener("keyup", (event) => reached.add(event.composedPath()[0]), true);

  // The controls that no press of Tab came to. Arrow keys move within a group, so one stop will do.
  function unreached() {
    const groups = "[role=grid], [role=toolbar], [role=radiogroup], .stSelectbox, .stNumberInput, .stFileUploader, .stSlider";
    const controls = "a[href], button, input, select, textarea, summary, [role=gridcell], [tabindex='0'], .updatemenu-button, .slider-group";
    const live = app().filter((node) => node.matches?.(controls) && shown(node) && !within(node, "[disabled], [inert], [aria-hidden=true]"));
    const missed = live.filter((node) => ![...reached].some((each) => (node.closest(groups) ?? node).contains(each)));
    return missed.map((node) => node.ariaLabel || name(node) || node.outerHTML.slice(0, 80));
  }

  window.legibility = { overlaps, cut, faint, unreached };
})();
