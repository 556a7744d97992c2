// The body of a card: each write's fields, lines and totals, then the debits and credits.

import { el, moreRows, table, unseen } from "./dom.js";
import { toneOf } from "./words.js";

const AUDIENCES = {
  customer: ["customer sees this", "Printed on what the customer gets"],
  private: ["private", "Not on the form itself, though QuickBooks can print a memo on statements"],
};
const [FIRST_ROWS, MORE_ROWS] = [150, 1000];
const CHANGES = { added: "Added", removed: "Removed" };

/** `editing` is there for a card whose values can be changed in place. */
function value(field, editing) {
  const { key, text, before, source } = field;
  const [isTyped, isEditable] = [source?.kind === "words", editing && field.edit];
  const plain = el("span.value", { "data-tone": isTyped && toneOf(key), title: isTyped && !isEditable && "From your words" }, text);
  const now = isEditable ? editing.wrap(field, plain) : plain;
  if (before === undefined) return now;
  const arrow = el("span.arrow", { "aria-hidden": "true" }, " → ");
  const was = before ? el("del", before) : el("i", "none");
  return [unseen("was "), was, arrow, unseen(" now "), text ? el("ins", now) : el("i", "cleared")];
}

function source(field, withWords = false) {
  if (!field.source || (field.source.kind === "words" && !withWords)) return null;
  const { kind, text } = field.source;
  const isExplained = kind === "words" || kind === "record" || text.toLowerCase().includes(kind);
  return [" ", el("span.source", { "data-kind": kind }, isExplained ? text : `${kind}: ${text}`)];
}

function audience(field) {
  const [text, title] = AUDIENCES[field.audience] ?? [];
  return text && [" ", el("span.audience", { "data-audience": field.audience, title }, text)];
}

function fieldList(fields, editing) {
  const pair = (field) => el("div", el("dt", field.label), el("dd", value(field, editing), audience(field), source(field, true)));
  return fields.length > 0 && el("dl.fields", fields.map(pair));
}

function row(columns, { cells, details, change }, editing) {
  const label = (field) => !/taxable$/i.test(field.text) && [el("span.label", field.label), " "];
  const detail = (field) => el("li", label(field), value(field, editing), audience(field), source(field));
  const drawn = cells.map((cell, index) =>
    el(
      `td.${columns[index].numeric ? "numeric" : ""}`,
      index === 0 && CHANGES[change] && [el("span.change", CHANGES[change]), " "],
      value(cell, editing),
      index === 0 && audience(cell),
      source(cell),
      index === 0 && details.length > 0 && el("ul.details", details.map(detail)),
    ),
  );
  return el("tr", { "data-change": change }, drawn);
}

/** Thousands of rows would freeze the page, so the rest are drawn when asked for. */
function rowsFrom(lines, first, editing) {
  const next = first + (first ? MORE_ROWS : FIRST_ROWS);
  const drawn = lines.rows.slice(first, next).map((one) => row(lines.columns, one, editing));
  if (next >= lines.rows.length) return drawn;
  return [...drawn, moreRows(lines, next, () => rowsFrom(lines, next, editing))];
}

export function drawSection(section, isOneOfSeveral, editing) {
  const { heading, steps, fields, kept, table: lines, totals } = section;
  const step = steps.length > 1 ? `Steps ${steps[0]}–${steps.at(-1)}` : `Step ${steps[0]}`;
  const total = (field) => el("div", el("dt", field.label), el("dd", value(field, editing)));
  return el(
    "section.write",
    { "data-operation": section.operation, "data-batch": steps.length > 1 },
    el("h3", isOneOfSeveral && [el("span.step", step), " "], heading),
    fieldList(fields, editing),
    kept.length > 0 && el("details", el("summary", `Sent again unchanged (${kept.length})`), fieldList(kept)),
    lines && table(heading, lines.columns, rowsFrom(lines, 0, editing)),
    totals.length > 0 && el("dl.totals", totals.map(total)),
  );
}

export function drawPostings({ rows, debit, credit, notes, currency }, isNetOfSeveral) {
  const columns = [{ label: "Account" }, { label: "Debit", numeric: true }, { label: "Credit", numeric: true }];
  const line = (one) =>
    el("tr", el(`td.${one.credit ? "credited" : ""}`, one.account), el("td.numeric", one.debit), el("td.numeric", one.credit));
  const sum = rows.length > 2 && el("tr", el("td", "Total"), el("td.numeric", debit), el("td.numeric", credit));
  return el(
    "section.postings",
    el("h3", `${isNetOfSeveral ? "Net effect" : "Effect"} on the books`, rows.length > 0 && `, in ${currency}`),
    rows.length > 0 && table("Debits and credits", columns, rows.map(line), sum),
    rows.length + notes.length === 0 && el("p.note", "No account’s balance changes."),
    notes.map((note) => el("p.note", note)),
  );
}

/** All that an edit in place changed, the field itself and whatever followed from it. */
export function drawChanges({ by, values, more }) {
  const change = ({ label, ...field }) => el("li", el("span.label", label), " ", value(field));
  const rest = more > 0 && el("li.label", `and ${more} more`);
  return el("section.changed", el("h3", `Changed by ${by}`), el("ul", values.map(change), rest));
}
