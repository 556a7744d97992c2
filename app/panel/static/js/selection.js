// The rows of the review queue that are ticked, to be confirmed together.

import { announce, byId, el } from "./dom.js";
import { cardCount } from "./format.js";

const MOST = 100;

export class Selection {
  #ids = new Set();

  constructor(rows, canSelect) {
    Object.assign(this, { rows, canSelect });
  }

  get size() {
    return this.#ids.size;
  }

  get items() {
    return this.rows.items.filter(({ id }) => this.#ids.has(id));
  }

  tick(item) {
    const attributes = { type: "checkbox", tabindex: -1, checked: this.#ids.has(item.id), "aria-label": `Select ${item.text}` };
    return this.canSelect(item) && el("input", { ...attributes, onchange: () => this.toggle(item) });
  }

  toggle(item) {
    if (item && this.canSelect(item) && !this.#ids.delete(item.id) && this.size < MOST) this.#ids.add(item.id);
    this.#show();
    announce(byId("chosen").textContent);
  }

  /** Of these, those that can be selected. */
  set(items) {
    this.#ids = new Set(items.filter(this.canSelect).slice(0, MOST).map(({ id }) => id));
    this.#show();
  }

  #show() {
    const { items, body } = this.rows;
    items.forEach(({ id }, at) => Object.assign(body.rows[at].querySelector("input") ?? {}, { checked: this.#ids.has(id) }));
    byId("bulk").hidden = this.size === 0;
    byId("chosen").textContent = `${cardCount(this.size)} selected`;
  }
}
