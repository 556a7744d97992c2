// A company's log, with each card's whole trail.

import { addressOf, get } from "../api.js";
import { statusOf } from "../card.js";
import { byId, el } from "../dom.js";
import { Pane } from "../pane.js";
import { Rows, filters } from "../rows.js";
import { attempt, capital, moment, options, whoIsHere } from "../shell.js";

const DETAILS = { sent: "What was sent", received: "What came back", searched: "What the search found" };
let [companies, wanted, next, loads] = [null, null, null, 0];

const company = () => companies.find(({ id }) => id === wanted().company);
const entries = (companyId, query) => get(["companies", companyId, "activity"], query);

const pane = new Pane(onSettled, async (card) => trail((await entries(card.company, { card: card.id })).entries.reverse()));
const rows = new Rows(
  [
    ["When", "when", (entry) => moment(entry.at)],
    ["Event", "what", (entry) => statusOf({ status: entry.event }) ?? el("span.status.neutral", capital(entry.event))],
    ["What", "", ({ card, summary }) => (card ? [card.text, el("small", card.words)] : el("span", { title: summary }, summary))],
    ["Who", "who", who],
  ],
  { open, more: () => attempt(() => load(next)) },
);

function who({ card, person, event }) {
  if (!card) return person;
  const isTheirDoing = ["rejected", "discarded", "resumed", "accepted"].includes(event);
  const second = isTheirDoing ? `${event} by ${person}` : event !== "staged" && card.confirmed_by && `✓ ${card.confirmed_by}`;
  return [card.asked_by, el("small", { title: isTheirDoing ? null : "Who confirmed it" }, second)];
}

function step({ event, at, person, via, summary, detail }) {
  const said = event === "staged" ? `“${detail.words}”\nRead by ${detail.read_by}.` : summary;
  return el(
    "li",
    el("time", { datetime: at }, moment(at)),
    el("b", capital(event)),
    ` · ${person}${via ? `, through ${via === "panel" ? "the panel" : via}` : ""}`,
    said && el("p.quiet", said),
    DETAILS[event] && el("details", el("summary", DETAILS[event]), el("pre", { tabindex: 0 }, JSON.stringify(detail, null, 2))),
  );
}

const trail = (steps) => el("section.sheet", el("h2", "Trail"), el("ol.trail", steps.map(step)));

function open(entry) {
  if (entry.card) attempt(() => pane.open(company(), entry.card.id));
  else pane.clear(trail([entry]));
}

function onSettled(card) {
  attempt(async () => {
    if (card.status !== "staged" && card.id === pane.card?.id) await pane.open(company(), card.id);
    await load();
  });
}

async function load(before) {
  const [loading, { company: id, steps = false, ...days }] = [++loads, wanted()];
  byId("export").href = addressOf(["companies", id, "activity.csv"], days);
  const page = await entries(id, { ...days, steps, ...(before && { before }) });
  if (loading !== loads) return;
  next = page.next;
  rows.show([...(before ? rows.items : []), ...page.entries], next !== null, "Nothing happened in these days.");
}

async function start() {
  rows.currentId = null;
  pane.clear();
  await load();
  rows.open(rows.items[0]);
}

attempt(async () => {
  ({ companies } = await whoIsHere());
  if (companies.length === 0) return location.replace("companies");
  const last = new URLSearchParams(localStorage.getItem("ledgerhand.place")?.slice(1)).get("company");
  byId("filters").elements.company.append(...options(companies.map(({ id, name }) => [id, name]), last));
  wanted = filters(byId("filters"), () => attempt(start));
  rows.listen({ t: () => pane.openThread(), chord: () => pane.cards?.confirmByChord() });
  await start();
});
