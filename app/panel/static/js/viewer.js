// All the rows of a table in a dialog, to search and sort. The thread's own table keeps its order, since "the second one" counts its rows.

import { magnitude } from "./chart.js";
import { button, el } from "./dom.js";
import { drawFigures, shown } from "./figures.js";
import { counted } from "./format.js";

const WORDS = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const folded = (text) => text.toLowerCase().replaceAll(",", "");

function sorted(report, rows, { column, sign }) {
  const compare = report.numeric[column] ? (one, other) => magnitude(one) - magnitude(other) || 0 : WORDS.compare;
  const place = (row) => (row.style === "total" ? 2 : row.cells[column] ? 0 : 1);
  return rows.toSorted((one, other) => place(one) - place(other) || (place(one) ? 0 : sign * compare(one.cells[column], other.cells[column])));
}

export function showViewer(title, report, download) {
  const canSort = report.rows.every((row) => row.style !== "heading" && row.depth === 0);
  const search = el("input", { type: "search", "aria-label": "Search the rows", placeholder: "Search the rows", oninput: () => draw() });
  const [tally, body] = [el("p", { role: "status" }), el("div.viewed")];
  let [order, texts] = [null, null];

  function matching() {
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    if (words.length === 0) return report.rows;
    texts ??= report.rows.map(({ cells }) => folded(cells.map(shown).join("\n")));
    // A total is of all the rows, and would be taken for the sum of those found.
    return report.rows.filter((row, at) => row.style !== "total" && words.every((word) => texts[at].includes(word)));
  }

  function sortBy(column) {
    order = { column, sign: order?.column === column ? -order.sign : report.numeric[column] ? -1 : 1 };
    draw();
    body.querySelectorAll("th button")[column].focus();
  }

  function draw() {
    const rows = order ? sorted(report, matching(), order) : matching();
    const heading = (label, column) => (canSort ? button("", () => sortBy(column), label) : label);
    body.replaceChildren(rows.length > 0 ? drawFigures({ ...report, rows }, heading) : el("p.none", "No row has all of those words."));
    if (order) body.querySelectorAll("th")[order.column]?.setAttribute("aria-sort", order.sign > 0 ? "ascending" : "descending");
    tally.textContent = `${rows.length < report.rows.length ? `${counted(rows.length)} of ` : ""}${counted(report.rows.length)} rows`;
  }

  const tools = el("div.tools", search, tally, download, button("", () => dialog.close(), "Close"));
  const dialog = el("dialog.viewer", { "aria-label": title, onclose: () => dialog.remove() }, el("h2", title), tools, body);
  // The page's own keys, such as the chord that confirms a card, must not act behind it.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  draw();
  document.body.appendChild(dialog).showModal();
}
