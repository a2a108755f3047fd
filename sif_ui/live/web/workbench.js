// The board as the offline page has it: with an editor, the controls, and pages of sentences.
import { Board } from "./board.js";
import { Controls, menu } from "./controls.js";
import { copyLink } from "./copy_link.js";
import { button, element } from "./dom.js";
import { phrase, say } from "./labels.js";

export class Workbench {
  // `actions` are page.js's: {ask, preview, restore, link}.
  constructor(parent, bundle, { ask, preview, restore, link }) {
    Object.assign(this, { bundle, ask });
    this.text = element("textarea", { rows: 6, dir: "auto", spellcheck: "false", "aria-label": phrase("editor_hint") });
    this.text.oninput = () => ask({ text: this.text.value, row: 0, column: 0 });
    this.restore = button(".quiet", () => (restore(), this.text.focus()), say("restore"));
    const editor = element(".editor", { hidden: "" }, this.text, element("", element("span", say("editor_hint")), this.restore));
    const copy = button(".quiet.copy", () => copyLink(copy, link(), phrase("copied")), say("copy_link"));
    const toggleEditor = () => {
      editor.hidden = !editor.hidden;
      Object.assign(edit, { ariaExpanded: !editor.hidden, textContent: phrase(editor.hidden ? "type_your_own" : "hide_editor") });
      this.text.focus();
    };
    const edit = Object.assign(button(".edit", toggleEditor, say("type_your_own")), { ariaExpanded: false });
    [this.previous, this.range, this.next] = [button(".quiet", null, say("previous")), element("span"), button(".quiet", null, say("next"))];
    this.pager = element("nav.pager", this.previous, this.range, this.next);
    const pinned = element(".pinned");
    this.controls = new Controls(pinned, bundle, preview, ask);
    this.c0Menu = this.controls.root.appendChild(menu(phrase("c0_menu"), bundle.c0Choices, (c0_from) => ask({ c0_from })));
    const parts = [element(".actions", copy, edit), editor, pinned, this.pager];
    for (const part of parts) part.dataset.unsaved = "";
    parent.classList.add("live");
    parent.append(...parts);
    this.board = new Board(parent, ask);
  }

  // `held` is the number of sentences that the page can move between.
  show({ scene, state, held }, look) {
    const { shown } = this.bundle.most;
    const numbers = (scene.sentences ?? []).map(({ number }) => number);
    const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
    if (this.text.value !== state.text) this.text.value = state.text;
    this.restore.hidden = state.text === this.bundle.text;
    this.controls.show(state);
    this.c0Menu.select.value = state.c0_from;
    this.pager.hidden = held <= shown;
    this.range.textContent = phrase("pager", { low, high, total: scene.total });
    Object.assign(this.previous, { disabled: low <= 1, onclick: () => this.ask({ first: Math.max(1, low - shown) }) });
    Object.assign(this.next, { disabled: high >= scene.total, onclick: () => this.ask({ first: high + 1 }) });
    this.board.draw(scene, look);
  }
}
