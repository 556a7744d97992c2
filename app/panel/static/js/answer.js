// An answer to a question about the books: a sentence, and its tables with their charts and downloads.

import { get } from "./api.js";
import { drawChart } from "./chart.js";
import { button, el, prose } from "./dom.js";
import { drawFigures } from "./figures.js";
import { counted } from "./format.js";
import { showViewer } from "./viewer.js";

const MOST_IN_VIEW = { list: 14, statement: 90 };
const MOST_COLUMNS_IN_VIEW = 6;
const LONGEST_NAME = 80;

/** The sentence's subject, which for a report is its name and period. */
const subjectOf = (text) => text.split(/: |\. /)[0].replace(/\.$/, "");

async function download(path, title) {
  const name = title.replace(/ \(.*?\)/g, "").replace(/[\\/:*?"<>|\p{Cc}]/gu, "").slice(0, LONGEST_NAME).trim();
  const href = URL.createObjectURL(await get(`${path}.csv`.split("/")));
  el("a", { href, download: `${name || "Table"}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that says when it is at work, and why it failed. */
function tool(label, work) {
  const problem = el("p.callout.danger", { role: "alert" });
  const node = button("", async () => {
    if (node.ariaBusy) return;
    node.ariaBusy = "true";
    problem.remove();
    await work().catch((error) => node.closest(".tools").after(Object.assign(problem, { textContent: error.message })));
    node.ariaBusy = null;
  }, label);
  return node;
}

function tools(report, title) {
  const { rows, columns, path, count = rows.length, is_cut: isCut } = report;
  const saving = () => tool("Download CSV", () => download(path, title));
  const open = async () => showViewer(title, isCut ? await get(`${path}.json`.split("/")) : report, saving());
  const label = count > MOST_IN_VIEW.list ? `Open all ${counted(count)} rows` : columns.length > MOST_COLUMNS_IN_VIEW && "Open wide";
  return el("div.tools", label && tool(label, open), saving());
}

const folded = (label, report) => el("details", el("summary", label), drawFigures(report));

function drawReport(report, subject) {
  const kind = report.rows.some((row) => row.style === "heading") ? "statement" : "list";
  const isAllCharted = report.chart?.kind === "bars" && report.columns.length === 2 && report.chart.labels.length === report.rows.length;
  return el(
    "section.report",
    { "data-long": report.rows.length > MOST_IN_VIEW[kind] },
    report.title && el("h2", report.title),
    report.chart && drawChart(report.chart),
    isAllCharted ? folded("As a table", report) : drawFigures(report),
    report.path && tools(report, report.title ? `${subject}, ${report.title}` : subject),
  );
}

export const drawAnswer = ({ text, tables = [] }) =>
  el("div.reply.answer", el("p", prose(text)), tables.map((report) => drawReport(report, subjectOf(text))));

/** The card's own table has the entries, so the running figures start folded. */
export function drawSchedule({ id, company, text, view: { schedule } }) {
  if (!schedule) return null;
  const path = `companies/${company}/cards/${id}/schedule`;
  return el("section.schedule", drawChart(schedule.chart), folded("As a table", schedule), tools({ ...schedule, path }, subjectOf(text)));
}
