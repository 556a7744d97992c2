// The review queue, across companies.

import { get, send } from "../api.js";
import { rest } from "../attention.js";
import { recordLinks, statusOf } from "../card.js";
import { CHORD, announce, byId, el, table, unseen } from "../dom.js";
import { cardCount, moment } from "../format.js";
import { ask } from "../forms.js";
import { listKeys } from "../help.js";
import { onLive } from "../live.js";
import { Pane } from "../pane.js";
import { Rows, empty, filters } from "../rows.js";
import { Selection } from "../selection.js";
import { attempt, may, options, showProblem, whoIsHere } from "../shell.js";

const DONE = ["posted", "rejected", "discarded"];
const EMPTY = {
  waiting: ["No card is waiting.", "Cards appear here as they are staged, in any of your companies."],
  attention: ["Nothing needs attention.", "A card comes here if it fails, stops partway or is saved differently."],
  rejected: ["Nothing was rejected.", "Rejected cards are kept here, with their notes."],
};
const KEYS = [
  ["J K ↓ ↑", "Moves down and up the list"],
  ["X", "Selects or unselects the card"],
  ["A", "Selects all that you can confirm, apart from those with a caution"],
  [CHORD, "Confirms the open card, or lists the selected ones to confirm"],
  ["E", "Goes to the card’s values. Tab moves between them, and Enter changes one."],
  ["Esc", "Leaves a value, goes back to the list, or clears the selection"],
  ["R", "Rejects the card, with a note"],
  ["T", "Opens its thread"],
  ["O", "Opens what was last posted in QuickBooks"],
  ["1 2 3", "Shows the cards that wait, need attention or were rejected"],
  ["/", "Searches"],
];

// A revised card keeps the place of the one that it replaces, though it is the newest.
const places = new Map();
let [companies, wanted, pages, loads, moves] = [null, null, 1, 0, 0];

const companyOf = (item) => companies.find(({ id }) => id === item.company.id);
const canConfirm = (item) => item.status === "staged" && !item.isGone && may(companyOf(item), "reviewer") && !item.needs_someone_else;

const pane = new Pane(onSettled);
const rows = new Rows(
  [
    [unseen("Select"), "tick", (item) => selection.tick(item)],
    ["Company", "whose", (item) => el("b", { title: item.company.name }, item.company.name)],
    ["Card", "", (item) => [el("span", { title: item.text }, item.text), el("small", flags(item), item.words.replaceAll("\n", " · "))]],
    ["Total", "sum.numeric", (item) => item.total],
    ["Asked by", "when", (item) => [item.asked_by.name, el("small", moment(item.at))]],
  ],
  { open, more: () => attempt(() => load(++pages)) },
);
const selection = new Selection(rows, canConfirm);

function open(item) {
  if (rows.items.some(({ isGone }) => isGone)) show(rows.items.filter(({ isGone }) => !isGone));
  return pane.open(companyOf(item), item.id);
}

function flags(item) {
  if (item.status !== "staged") return statusOf(item);
  const cautions = item.cautions.map((text) => el("span.status.warning", text));
  return [cautions, item.needs_someone_else && el("span.status.neutral", "needs a second person")];
}

function show(items, hasMore = byId("rows").lastChild.matches("button")) {
  const { shelf, ...narrowing } = wanted();
  const isNarrowed = Object.keys(narrowing).length > 0;
  rows.show(items, hasMore, isNarrowed ? empty("No card fits.", "Clear the search or the filters to see the rest.") : empty(...EMPTY[shelf]));
  const before = selection.size;
  selection.set(selection.items);
  // With the selection gone, the chord would mean the open card, which may never have been in it.
  if (before > 0 && selection.size === 0) pane.cards?.doubt();
}

/** The open card keeps its row until the reviewer leaves it, whatever has become of it. */
function arranged(items) {
  for (const { id, replaces } of items) if (!places.has(id)) places.set(id, places.get(replaces) ?? id);
  const { current } = rows;
  const isGone = current && !items.some(({ id }) => id === current.id);
  const all = isGone ? [...items, { ...current, isGone, status: pane.card?.id === current.id ? pane.latest.status : current.status }] : items;
  const order = wanted().shelf === "waiting" ? 1 : -1;
  const key = ({ id }) => `${places.get(id)} ${id}`;
  return all.sort((one, other) => (key(one) < key(other) ? -order : order));
}

async function load() {
  const [loading, items] = [++loads, []];
  let page = { next: "" };
  for (let left = pages; left > 0 && page.next !== null; left--) {
    page = await get(["review"], { ...wanted(), after: page.next });
    items.push(...page.cards);
  }
  if (!items.every(companyOf)) ({ companies } = await whoIsHere());
  if (loading !== loads) return false;
  show(arranged(items), page.next !== null);
  for (const [shelf, number] of Object.entries(page.counts)) byId(`count-${shelf}`).textContent = number || "";
  return true;
}

/** Opens the first of these cards that is still listed, or else the list's first. */
async function startAt(...preferred) {
  rows.currentId = null;
  moves++;
  pane.clear();
  try {
    if (!(await load()) || rows.currentId) return;
  } finally {
    moves--;
  }
  await rows.open(preferred.map(({ id }) => rows.items.find((item) => item.id === id)).find(Boolean) ?? rows.items[0]);
  if (preferred.length > 0) rest();
}

/** Others' work changes the list and the open card's status, and never which card is open. */
async function catchUp() {
  if (moves > 0) return setTimeout(catchUp, 250);
  try {
    await pane.refresh();
    if (moves > 0 || !(await load())) return;
    if (!rows.currentId) pane.clear(...(rows.items.length > 0 ? [empty("New cards have come in.", "Press J, or pick one from the list.")] : []));
  } catch {
    // The next change, or the connection's return, loads it again.
  }
}

function onSettled(card, isMine) {
  if (!isMine) return catchUp();
  const isFinished = DONE.includes(card.status);
  const company = companies.find(({ id }) => id === card.company);
  if (isFinished) report(`${card.view.company}: ${card.text}. `, statusOf(card), company.site && recordLinks(card, company));
  if (card.status === "stale") report(`${card.view.company}: ${card.text}. ${card.outcome.message}`);
  attempt(async () => {
    const [isOpen, { items, index }] = [card.id === pane.card?.id, rows];
    if (isFinished && isOpen) return startAt(...items.slice(index + 1), ...items.slice(0, Math.max(0, index)).reverse());
    if (isOpen) rows.currentId = card.id;
    await load();
  });
}

function report(...parts) {
  byId("result").replaceChildren(...parts.filter(Boolean));
  byId("result").hidden = false;
  announce(byId("result").textContent);
}

/** The dialog lists exactly the cards and digests that are sent, whatever the queue does meanwhile. */
async function confirmChosen() {
  const whyNot = pane.cards?.whyNotNow();
  if (whyNot) return showProblem(new Error(whyNot));
  const { items } = selection;
  const line = (item) => el("tr", el("td", el("b", item.company.name)), el("td", item.text, " ", flags(item)));
  const listing = table("Cards to confirm", [{ label: "Company" }, { label: "Card" }], items.map(line));
  let results;
  const post = async () => {
    const cards = items.map(({ company, id, digest }) => ({ company: company.id, id, digest }));
    ({ results } = await send("POST", ["review", "confirm"], { cards }));
  };
  if (!(await ask(`Post ${cardCount(items.length)} to QuickBooks?`, listing, `Confirm ${cardCount(items.length)}`, post))) return;
  selection.set([]);
  await attempt(() => startAt(...rows.items));
  report(`${results.filter(({ status }) => status === "posted").length} of ${cardCount(items.length)} posted.`);
  const why = ({ status, refusal }) =>
    refusal ?? (status === "stale" ? "The books changed, so nothing was sent. Look for its fresh card." : "See Needs attention.");
  const left = results.flatMap((result, at) => (result.status === "posted" ? [] : `${items[at].company.name}, ${items[at].text}: ${why(result)}`));
  if (left.length > 0) showProblem(new Error(left.join("\n")));
}

function confirmByChord() {
  if (selection.size > 0) return confirmChosen();
  const whyNot = pane.cards?.confirmByChord();
  if (whyNot) showProblem(new Error(whyNot));
}

function listen(form) {
  const shelves = [...form.elements.shelf].map((shelf, at) => [at + 1, () => shelf.click()]);
  rows.listen({
    x: () => selection.toggle(rows.current),
    a: () => selection.set(rows.items.filter(({ cautions }) => cautions.length === 0)),
    escape: () => selection.set([]),
    e: () => pane.edit() || announce("Nothing on this card can be changed."),
    r: () => pane.cards?.reject(pane.card.id),
    t: () => pane.openThread(),
    o: () => pane.openRecord(byId("result").querySelector("a")),
    "/": () => form.elements.text.focus(),
    chord: confirmByChord,
    ...Object.fromEntries(shelves),
  });
  byId("clear").addEventListener("click", () => selection.set([]));
  byId("confirm-chosen").addEventListener("click", confirmChosen);
  onLive("queue", catchUp);
}

listKeys(KEYS);
rows.start(async () => {
  if (!companies) {
    ({ companies } = await whoIsHere());
    const form = byId("filters");
    form.elements.company.append(...options([["", "All companies"], ...companies.map(({ id, name }) => [id, name])]));
    document.body.classList.toggle("one-company", companies.length === 1);
    wanted = filters(form, () => ((pages = 1), showProblem(null), rows.start(startAt)));
    listen(form);
  }
  await startAt();
});
