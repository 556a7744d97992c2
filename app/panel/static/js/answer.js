// An answer to a question about the books: a sentence and its tables.

import { el, prose, table } from "./dom.js";

const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const DAY = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });
const DEEPEST = 4;

const isDay = (cell) => ISO_DAY.test(cell) && !Number.isNaN(Date.parse(cell));

function drawTable({ title, columns, rows, numeric }) {
  const cell = (value, index) =>
    isDay(value) ? el("td.day", DAY.format(new Date(value))) : el(`td.${numeric[index] ? "numeric" : ""}`, value);
  const row = ({ cells, style, depth }) =>
    el("tr", { "data-style": style, "data-depth": Math.min(depth, DEEPEST) }, cells.map(cell));
  const heads = columns.map((label, index) => ({ label, numeric: numeric[index] }));
  return el("section.report", title && el("h2", title), table(title || "Answer", heads, rows.map(row)));
}

export const drawAnswer = ({ text, tables = [] }) => el("div.reply.answer", el("p", prose(text)), tables.map(drawTable));
