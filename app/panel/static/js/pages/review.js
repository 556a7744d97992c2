// The review queue, across companies.

import { get, send } from "../api.js";
import { statusOf } from "../card.js";
import { announce, byId, el, table, unseen } from "../dom.js";
import { ask } from "../forms.js";
import { Pane } from "../pane.js";
import { Rows, filters } from "../rows.js";
import { attempt, figure, may, moment, options, showProblem, whoIsHere } from "../shell.js";

const REFRESH_MS = 15_000;
const MOST_CHOSEN = 100;
const DONE = ["posted", "rejected", "discarded"];
const EMPTY = { waiting: "No card is waiting.", attention: "Nothing needs attention.", rejected: "Nothing was rejected." };

const chosen = new Set();
let [companies, wanted, pages, loads] = [null, null, 1, 0];

const count = (number) => `${number} card${number === 1 ? "" : "s"}`;
const companyOf = (item) => companies.find(({ id }) => id === item.company.id);
const canConfirm = (item) => item.status === "staged" && may(companyOf(item), "reviewer") && !item.needs_someone_else;

const pane = new Pane(onSettled);
const rows = new Rows(
  [
    [unseen("Select"), "tick", tick],
    ["Company", "whose", (item) => el("b", { title: item.company.name }, item.company.name)],
    ["Card", "", (item) => [el("span", { title: item.text }, item.text), el("small", flags(item), item.words)]],
    ["Amount", "sum.numeric", (item) => (item.amount ? [figure(item.amount), el("small", item.company.currency)] : "open")],
    ["Asked by", "when", (item) => [item.asked_by.name, el("small", moment(item.at))]],
  ],
  { open: (item) => attempt(() => pane.open(companyOf(item), item.id)), more: () => attempt(() => load(++pages)) },
);

function tick(item) {
  const attributes = { type: "checkbox", checked: chosen.has(item.id), "aria-label": `Select ${item.text}` };
  return canConfirm(item) && el("input", { ...attributes, onchange: () => toggle(item) });
}

function flags(item) {
  if (item.status !== "staged") return statusOf(item);
  const cautions = item.cautions.map((text) => el("span.status.warning", text));
  return [cautions, item.needs_someone_else && el("span.status.neutral", "needs a second person")];
}

function toggle(item) {
  if (item && canConfirm(item) && !chosen.delete(item.id) && chosen.size < MOST_CHOSEN) chosen.add(item.id);
  showChosen();
}

function choose(items) {
  chosen.clear();
  for (const { id } of items.slice(0, MOST_CHOSEN)) chosen.add(id);
  showChosen();
}

function showChosen() {
  rows.items.forEach(({ id }, at) => Object.assign(rows.body.rows[at].querySelector("input") ?? {}, { checked: chosen.has(id) }));
  byId("bulk").hidden = chosen.size === 0;
  byId("chosen").textContent = `${count(chosen.size)} selected`;
}

async function load() {
  const [loading, items] = [++loads, []];
  let page = { next: "" };
  for (let left = pages; left > 0 && page.next !== null; left--) {
    page = await get(["review"], { ...wanted(), after: page.next });
    items.push(...page.cards);
  }
  if (!items.every(companyOf)) ({ companies } = await whoIsHere());
  if (loading !== loads) return;
  rows.show(items, page.next !== null, EMPTY[wanted().shelf]);
  for (const [shelf, number] of Object.entries(page.counts)) byId(`count-${shelf}`).textContent = number || "";
  choose(items.filter((item) => chosen.has(item.id) && canConfirm(item)));
}

async function startAt(index) {
  rows.currentId = null;
  pane.clear();
  await load();
  rows.open(rows.items[Math.min(index, rows.items.length - 1)]);
}

function onSettled(card) {
  const isFinished = DONE.includes(card.status);
  if (isFinished) report(`${card.view.company}: ${card.text}. `, statusOf(card));
  if (card.status === "stale") report(`${card.view.company}: ${card.text}. ${card.outcome.message}`);
  attempt(async () => {
    if (isFinished && card.id === pane.card?.id) return startAt(Math.max(0, rows.index));
    if (card.id === pane.card?.id) rows.currentId = card.id;
    await load();
  });
}

function report(...parts) {
  byId("result").replaceChildren(...parts);
  byId("result").hidden = false;
  announce(byId("result").textContent);
}

/** The dialog lists exactly the cards and digests that are sent, whatever the queue does meanwhile. */
async function confirmChosen() {
  const items = rows.items.filter(({ id }) => chosen.has(id));
  const line = (item) => el("tr", el("td", el("b", item.company.name)), el("td", item.text, " ", flags(item)));
  const listing = table("Cards to confirm", [{ label: "Company" }, { label: "Card" }], items.map(line));
  let results;
  const post = async () => {
    const cards = items.map(({ company, id, digest }) => ({ company: company.id, id, digest }));
    ({ results } = await send("POST", ["review", "confirm"], { cards }));
  };
  if (!(await ask(`Post ${count(items.length)} to QuickBooks?`, listing, `Confirm ${count(items.length)}`, post))) return;
  chosen.clear();
  await attempt(() => startAt(0));
  report(`${results.filter(({ status }) => status === "posted").length} of ${count(items.length)} posted.`);
  const why = ({ status, refusal }) =>
    refusal ?? (status === "stale" ? "The books changed, so nothing was sent. Look for its fresh card." : "See Needs attention.");
  const left = results.flatMap((result, at) => (result.status === "posted" ? [] : `${items[at].company.name}, ${items[at].text}: ${why(result)}`));
  if (left.length > 0) showProblem(new Error(left.join("\n")));
}

function confirmByChord() {
  if (chosen.size > 0) return confirmChosen();
  const whyNot = pane.cards?.confirmByChord();
  if (whyNot) showProblem(new Error(whyNot));
}

attempt(async () => {
  ({ companies } = await whoIsHere());
  const form = byId("filters");
  form.elements.company.append(...options([["", "All companies"], ...companies.map(({ id, name }) => [id, name])]));
  wanted = filters(form, () => attempt(() => ((pages = 1), startAt(0))));
  rows.listen({
    x: () => toggle(rows.current),
    a: () => choose(rows.items.filter((item) => canConfirm(item) && item.cautions.length === 0)),
    escape: () => choose([]),
    r: () => pane.cards?.reject(pane.card.id),
    t: () => pane.openThread(),
    "/": () => form.elements.text.focus(),
    chord: confirmByChord,
  });
  byId("clear").addEventListener("click", () => choose([]));
  byId("confirm-chosen").addEventListener("click", confirmChosen);
  // The open card stays put, so that nothing new slides under a key that is about to be pressed.
  const refresh = () => document.hidden || load().catch(() => {});
  setInterval(refresh, REFRESH_MS);
  addEventListener("focus", refresh);
  await startAt(0);
});
