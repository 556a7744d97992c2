// The list of an ARIA combobox. Focus stays in the text box, and the arrows move a highlight.

import { el } from "./dom.js";

export class Listbox {
  items = [];
  #at = 0;

  /** `draw(item)` gives an option's content, and `pick(item)` takes a clicked one. */
  constructor(box, node, draw, pick) {
    Object.assign(this, { box, node, draw, pick });
    Object.assign(box, { role: "combobox", ariaAutoComplete: "list" });
    box.setAttribute("aria-controls", node.id);
    node.role = "listbox";
    node.addEventListener("mousedown", (event) => event.preventDefault());
    this.show([]);
  }

  get current() {
    return this.items[this.#at];
  }

  /** With `isQuiet`, a screen reader hears of the highlight only once an arrow moves it. */
  show(items, isQuiet = false) {
    this.items = items;
    const option = (item, index) => el("li", { id: `${this.node.id}-${index}`, role: "option", onclick: () => this.pick(item) }, this.draw(item));
    this.node.replaceChildren(...items.map(option));
    this.node.hidden = items.length === 0;
    this.box.ariaExpanded = items.length > 0;
    this.#highlight(0, isQuiet);
  }

  /** Returns whether the key was an arrow, and moved the highlight. */
  move({ key }) {
    const [step, { length }] = [{ ArrowDown: 1, ArrowUp: -1 }[key], this.items];
    if (!step || length === 0) return false;
    this.#highlight((this.#at + step + length) % length, false);
    return true;
  }

  #highlight(at, isQuiet) {
    this.#at = at;
    const options = [...this.node.children];
    options.forEach((option, index) => (option.ariaSelected = index === at));
    if (options[at] && !isQuiet) this.box.setAttribute("aria-activedescendant", options[at].id);
    else this.box.removeAttribute("aria-activedescendant");
    options[at]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
