// An answer to a question about the books: a sentence and its tables.

import { el, table } from "./dom.js";

const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const DAY = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });
const DEEPEST = 4;

/** Money arrives as exact digits and is grouped as text, never through a float. */
function cellText(cell, isNumeric) {
  const text = String(cell ?? "");
  if (ISO_DAY.test(text) && !Number.isNaN(Date.parse(text))) return DAY.format(new Date(text));
  const [, whole, fraction = ""] = (isNumeric && text.match(/^(-?\d+)(?:\.(\d+))?$/)) || [];
  return whole ? `${whole.replace(/\B(?=(\d{3})+$)/g, ",")}.${fraction.padEnd(2, "0")}` : text;
}

function drawTable({ title, columns, rows, numeric }) {
  const cell = (value, index) =>
    el(`td.${numeric[index] ? "numeric" : ISO_DAY.test(value) ? "day" : ""}`, cellText(value, numeric[index]));
  const row = ({ cells, style, depth }) =>
    el("tr", { "data-style": style, "data-depth": Math.min(depth, DEEPEST) }, cells.map(cell));
  const heads = columns.map((label, index) => ({ label, numeric: numeric[index] }));
  return el("section.report", title && el("h2", title), table(title || "Answer", heads, rows.map(row)));
}

export const drawAnswer = ({ text, tables = [] }) => el("div.reply.answer", el("p", text), tables.map(drawTable));
