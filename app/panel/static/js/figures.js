// The rows of an answer's table, drawn a few hundred at a time.

import { el, moreRows, prose, table, unseen } from "./dom.js";

const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const DAY = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });
const DEEPEST = 4;
const AT_A_TIME = 300;
const LONGEST_UNBROKEN = 12;
// Only our own advice marks words as code. A record's text is shown as it is.
const ADVICE = /\btype `/i;

/** A cell as it reads on the page. */
export const shown = (cell) => (ISO_DAY.test(cell) && !Number.isNaN(Date.parse(cell)) ? DAY.format(new Date(cell)) : (cell ?? ""));

/** A column that says the same on every row gives way in a side panel, and a closing total stays in view. */
function kindOf({ columns, rows, numeric }, index) {
  if (numeric[index]) return index === columns.length - 1 && /^(total|balance|amount)$/i.test(columns[index]) ? "sum" : "";
  return index > 0 && rows.length > 1 && rows.every(({ cells }) => cells[index] === rows[0].cells[index]) ? "same" : "";
}

function rowsFrom(report, kinds, first) {
  const cell = (value, index) => {
    const text = shown(value);
    return el(`td.${report.numeric[index] ? "numeric" : text.length <= LONGEST_UNBROKEN ? "short" : "long"}.${kinds[index]}`, ADVICE.test(text) ? prose(text) : text);
  };
  const row = ({ cells, style, depth }) => el("tr", { "data-style": style, "data-depth": Math.min(depth, DEEPEST) }, cells.map(cell));
  const next = first + AT_A_TIME;
  const drawn = report.rows.slice(first, next).map(row);
  if (next >= report.rows.length) return drawn;
  return [...drawn, moreRows(report, next, () => rowsFrom(report, kinds, next))];
}

/** `heading(label, index)` may put something else in a column's head. */
export function drawFigures(report, heading = (label) => label) {
  const heads = report.columns.map((label, index) => ({ label: heading(label || unseen("Name"), index), numeric: report.numeric[index] }));
  const kinds = report.columns.map((_, index) => kindOf(report, index));
  const node = table(report.title || "Answer", heads, rowsFrom(report, kinds, 0));
  node.querySelectorAll("th").forEach((head, index) => kinds[index] && head.classList.add(kinds[index]));
  // Even a short table may scroll sideways in a side panel, and the keyboard must be able to do that.
  node.tabIndex = 0;
  node.classList.add("figures");
  return node;
}
