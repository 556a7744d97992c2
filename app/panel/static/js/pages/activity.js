// A company's log, with each card's whole trail.

import { addressOf, get } from "../api.js";
import { statusOf } from "../card.js";
import { CHORD, byId, el } from "../dom.js";
import { capital, moment } from "../format.js";
import { listKeys } from "../help.js";
import { onLive } from "../live.js";
import { Pane } from "../pane.js";
import { Rows, empty, filters } from "../rows.js";
import { LAST_PLACE, attempt, options, showProblem, whoIsHere } from "../shell.js";

const DETAILS = { sent: "What was sent", received: "What came back", searched: "What the search found" };
const KEYS = [
  ["J K ↓ ↑", "Moves down and up the list"],
  ["U", "Stages a card that undoes the open one"],
  [CHORD, "Confirms the open card, if it waits"],
  ["E", "Goes to a waiting card’s values"],
  ["O", "Opens the record in QuickBooks"],
  ["T", "Opens the card’s thread"],
];
let [companies, wanted, next, loads, starting] = [null, null, null, 0, Promise.resolve()];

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
  if (entry.card) return pane.open(company(), entry.card.id);
  pane.clear(trail([entry]));
}

function onSettled(card) {
  attempt(async () => {
    if (card.status !== "staged" && card.id === pane.card?.id) await pane.open(company(), card.id);
    await load();
  });
}

/** With `before`, adds the next older page. Without, loads the newest again and keeps the older ones. */
async function load(before) {
  const [loading, { company: id, steps = false, ...days }] = [++loads, wanted()];
  byId("export").href = addressOf(["companies", id, "activity.csv"], days);
  const page = await entries(id, { ...days, steps, ...(before && { before }) });
  if (loading !== loads) return;
  const joinsUp = !before && rows.items.some((entry) => entry.id === page.entries.at(-1)?.id);
  const older = joinsUp ? rows.items.filter((entry) => entry.id < page.entries.at(-1).id) : [];
  if (older.length === 0) next = page.next;
  const isNarrowed = Object.keys(days).length > 0;
  const none = isNarrowed
    ? empty("Nothing happened in these days.", "Clear the dates to see everything.")
    : empty("Nothing has happened yet.", "Each card that is posted, rejected or undone is listed here, with who did what.");
  rows.show([...(before ? rows.items : []), ...page.entries, ...older], next !== null, none);
}

function start() {
  Object.assign(rows, { currentId: null, items: [] });
  pane.clear();
  const loaded = load().then(() => rows.open(rows.items[0]));
  starting = loaded.catch(() => {});
  return loaded;
}

const tell = (whyNot) => showProblem(whyNot && new Error(whyNot));

listKeys(KEYS);
rows.start(async () => {
  if (!companies) {
    ({ companies } = await whoIsHere());
    if (companies.length === 0) return location.replace("companies");
    const last = new URLSearchParams(localStorage.getItem(LAST_PLACE)?.slice(1)).get("company");
    byId("filters").elements.company.append(...options(companies.map(({ id, name }) => [id, name]), last));
    wanted = filters(byId("filters"), () => rows.start(start));
    rows.listen({
      u: () => tell(pane.cards?.undo(pane.card.id)),
      e: () => pane.edit(),
      o: () => pane.openRecord(),
      t: () => pane.openThread(),
      chord: () => tell(pane.cards?.confirmByChord()),
    });
    // If this fails, the next change or the connection's return loads it again.
    onLive("version", () => Promise.all([pane.refresh(), starting.then(() => load())]).catch(() => {}));
  }
  await start();
});
