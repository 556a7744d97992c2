// A dense list with one current row, moved by keys or clicks, and the filters that live in the address.

import { button, byId, el } from "./dom.js";

export class Rows {
  items = [];
  currentId = null;

  /** `columns` are [label, class, cell(item)]. `on` has `open(item)` and `more()`. */
  constructor(columns, on) {
    Object.assign(this, { columns, on });
  }

  get index() {
    return this.items.findIndex(({ id }) => id === this.currentId);
  }

  get current() {
    return this.items[this.index];
  }

  show(items, hasMore, whenEmpty) {
    this.items = items;
    const hadFocus = byId("rows").contains(document.activeElement);
    const row = (item) =>
      el("tr", { tabindex: -1, onclick: () => this.open(item) }, this.columns.map(([, kind, cell]) => el(`td.${kind}`, cell(item))));
    const heads = this.columns.map(([label, kind]) => el(`th.${kind}`, { scope: "col" }, label));
    this.body = el("tbody", items.map(row));
    const table = el("table", el("thead", el("tr", heads)), this.body);
    byId("rows").replaceChildren(items.length > 0 ? table : el("p.quiet", whenEmpty));
    if (hasMore) byId("rows").append(button("", this.on.more, "Show more"));
    this.#mark()?.[hadFocus ? "focus" : "blur"]({ preventScroll: true });
  }

  open(item) {
    if (!item || item.id === this.currentId) return;
    this.currentId = item.id;
    this.#mark()?.scrollIntoView({ block: "nearest" });
    this.on.open(item);
  }

  move(step) {
    this.open(this.items[Math.max(0, this.index + step)]);
    this.#mark()?.focus({ preventScroll: true });
  }

  /** Bare keys only move and select, and none acts while someone types or a dialog is open. */
  listen(keys) {
    const moves = { j: () => this.move(1), arrowdown: () => this.move(1), k: () => this.move(-1), arrowup: () => this.move(-1) };
    document.addEventListener("keydown", (event) => {
      if (document.querySelector("dialog") || event.altKey) return;
      const isChord = event.ctrlKey || event.metaKey;
      const name = isChord ? event.key === "Enter" && !event.repeat && "chord" : event.key.toLowerCase();
      if (event.target.matches("select, input:not([type=checkbox], [type=radio])")) {
        if (event.key === "Escape" || (event.key === "Enter" && event.target.matches("input"))) {
          event.preventDefault();
          event.target.blur();
        }
        return;
      }
      const action = { ...moves, ...keys }[name];
      if (!action || (name.startsWith("arrow") && event.target.matches("[type=radio], .pane *"))) return;
      event.preventDefault();
      action();
    });
  }

  #mark() {
    const [rows, index] = [[...(this.body?.rows ?? [])], this.index];
    rows.forEach((row, at) => (row.ariaCurrent = at === index ? "true" : null));
    return rows[index];
  }
}

/** Fills the form from the address, and returns a function that gives its values. */
export function filters(form, changed) {
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    const control = form.elements[name];
    if (control?.type === "checkbox") control.checked = true;
    else if (control && (!control.options || [...control.options].some((one) => one.value === value))) control.value = value;
  }
  const values = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    history.replaceState(null, "", `#${new URLSearchParams(values())}`);
    changed();
  });
  return values;
}
