// Builds elements. Strings only ever become text nodes, so nothing from a record or a message can be markup.

import { counted } from "./format.js";

export const byId = (id) => document.getElementById(id);

/** `el("td.numeric", {scope: "row"}, "text", node)`. The attributes are optional, and empty children are skipped. */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...rest.flat(Infinity).filter(Boolean));
  return node;
}

/** A button that ignores the second click of a double click, which may land on whatever replaced the first. */
export function button(selector, action, ...children) {
  return el(`button${selector}`, { type: "button", onclick: (event) => event.detail < 2 && action() }, ...children);
}

/** The service's own sentences, which put things to type between backticks. */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? el("code", part) : part));

export const unseen = (text) => el("span.unseen", text);

/** Says something to a screen reader. */
export function announce(text) {
  byId("announcer").replaceChildren(el("span", text));
}

/** A table that scrolls on its own when it is too wide or too long. `columns` are {label, numeric}. */
export function table(label, columns, rows, footer) {
  const heads = columns.map((column) => el(`th.${column.numeric ? "numeric" : ""}`, { scope: "col" }, column.label));
  const body = el("table", el("thead", el("tr", heads)), el("tbody", rows), footer && el("tfoot", footer));
  return el("div.table", { role: "group", "aria-label": label, tabindex: rows.length > 12 ? 0 : null }, body);
}

/** The last row of a table of which `shown` rows are drawn. Its button puts the rows that `draw()` gives in its place. */
export function moreRows({ columns, rows }, shown, draw) {
  const showMore = () => {
    more.closest(".table").focus({ preventScroll: true });
    more.replaceWith(...draw());
  };
  const more = el("tr", el("td", { colspan: columns.length }, button("", showMore, `Show more (${counted(rows.length - shown)} left)`)));
  return more;
}

const IS_MAC = navigator.platform.startsWith("Mac");
export const COMMAND = IS_MAC ? "⌘" : "Ctrl";
export const CHORD = `${COMMAND} Enter`;
// On a Mac, Option types symbols.
export const ALT = IS_MAC ? "Ctrl" : "Alt";
export const isAlt = ({ ctrlKey, altKey }) => (IS_MAC ? ctrlKey && !altKey : altKey && !ctrlKey);
