// A dense list with one current row, moved by keys or clicks, and the filters that live in the address.

import { button, byId, el, unseen } from "./dom.js";
import { onLive } from "./live.js";
import { goSignIn } from "./shell.js";

export const loading = (text) => el("div.skeleton", { role: "status" }, unseen(text), el("i"), el("i"), el("i"));

export const empty = (title, advice, ...more) => el("div.empty", el("h2", title), el("p", advice), more);

export class Rows {
  items = [];
  currentId = null;

  /** `columns` are [label, class, cell(item)]. `on` has `open(item)` and `more()`. */
  constructor(columns, on) {
    Object.assign(this, { columns, on });
    byId("rows").replaceChildren(loading("Loading…"));
    onLive("trouble", (error) => (error?.status === 401 ? goSignIn() : (byId("offline").hidden = !error)));
  }

  get index() {
    return this.items.findIndex(({ id }) => id === this.currentId);
  }

  get current() {
    return this.items[this.index];
  }

  /** The current row stays where it is on the screen, whatever comes or goes above it. */
  show(items, hasMore, whenEmpty) {
    const list = byId("rows");
    const [hadFocus, top] = [list.contains(document.activeElement), this.#mark()?.getBoundingClientRect().top];
    this.items = items;
    const row = (item) =>
      el("tr", { "data-gone": Boolean(item.isGone), onclick: () => this.open(item) }, this.columns.map(([, kind, cell]) => el(`td.${kind}`, cell(item))));
    const heads = this.columns.map(([label, kind]) => el(`th.${kind}`, { scope: "col" }, label));
    this.body = el("tbody", items.map(row));
    list.replaceChildren(items.length > 0 ? el("table", el("thead", el("tr", heads)), this.body) : whenEmpty);
    if (hasMore) list.append(button("", this.on.more, "Show more"));
    const current = this.#mark();
    if (current && top) list.scrollTop += current.getBoundingClientRect().top - top;
    if (hadFocus) current?.focus({ preventScroll: true });
  }

  /** Runs what fills the list anew, and says so in the list's place if it fails. */
  async start(work) {
    try {
      await work();
    } catch (error) {
      if (error.status === 401) return goSignIn();
      const failed = empty("The list didn’t load", error.message, button("", () => this.start(work), "Try again"));
      this.show([], false, Object.assign(failed, { role: "alert" }));
    }
  }

  open(item) {
    if (!item || item.id === this.currentId) return;
    this.currentId = item.id;
    this.#mark()?.scrollIntoView({ block: "nearest" });
    return this.on.open(item);
  }

  move(step) {
    this.open(this.items[Math.max(0, this.index + step)]);
    this.focus();
  }

  focus() {
    this.#mark()?.focus({ preventScroll: true });
  }

  /** Bare keys never post, and none acts while someone types or a dialog is open. */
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
          this.focus();
        }
        return;
      }
      const isInPane = event.target.matches(".pane, .pane *");
      const action = name === "escape" && isInPane ? () => this.focus() : { ...moves, ...keys }[name];
      if (!action || (name.startsWith("arrow") && (isInPane || event.target.matches("[type=radio]")))) return;
      event.preventDefault();
      action();
    });
  }

  /** Tab stops at the current row alone. */
  #mark() {
    const [rows, index] = [[...(this.body?.rows ?? [])], this.index];
    rows.forEach((row, at) => Object.assign(row, { ariaCurrent: at === index ? "true" : null, tabIndex: at === Math.max(0, index) ? 0 : -1 }));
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
