// One card in whatever state it is in, with the actions that the state allows.

import { CHORD, button, el, table } from "./dom.js";
import { drawPostings, drawSection } from "./section.js";
import { drawWords } from "./words.js";

// `advice` is shown when the service gives no message of its own. A `folded` card is history.
const STATES = {
  staged: { label: "Not posted yet", tone: "neutral", actions: ["discard", "confirm"] },
  posting: { label: "Posting…", tone: "busy", advice: "Sending it to QuickBooks. It carries on if you leave this page." },
  posted: { label: "Posted", tone: "good", actions: ["undo"], advice: "In QuickBooks, and read back to check." },
  stale: { label: "Out of date", tone: "warning", folded: true, advice: "The books changed, so nothing was posted." },
  failed: { label: "Failed", tone: "danger", actions: ["discard", "resume"], advice: "QuickBooks refused it." },
  partial: { label: "Partly posted", tone: "danger", actions: ["undo", "resume"], advice: "Only some of it landed." },
  unknown: { label: "Not known yet", tone: "warning", actions: ["discard", "resume"], advice: "QuickBooks didn’t answer. Don’t enter it again." },
  mismatch: { label: "Posted, but differs", tone: "danger", actions: ["undo"], advice: "QuickBooks stored something else." },
  superseded: { label: "Replaced", tone: "neutral", folded: true },
  discarded: { label: "Discarded", tone: "neutral", folded: true },
  undone: { label: "Undone", tone: "neutral", folded: true },
};


export const describe = (card) =>
  [`${card.text}. ${STATES[card.status].label}.`, card.outcome?.message, ...(card.status === "staged" ? cautions(card) : [])]
    .filter(Boolean)
    .join(" ");

function cautions({ view, warnings, irreversible }) {
  const unused = view.unused.map((text) => `“${text}”`).join(", ");
  return [irreversible, ...warnings, unused && `Not used: ${unused}`].filter(Boolean);
}

function actionButton(card, action, act) {
  const run = () => act(action);
  if (action === "confirm") return button(".primary.confirm", run, "Confirm", el("kbd", { "aria-hidden": "true" }, CHORD));
  if (action === "resume") return button(".primary", run, "Resume");
  return button("", run, action === "discard" ? "Discard" : card.status === "partial" ? "Undo what landed" : "Undo");
}

function recordName({ entity, number, id }) {
  const noun = entity.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return number ? `${noun} ${number}` : id ? `${noun}, ID ${id}` : noun;
}

/** Which writes landed, where that takes more than the service's one sentence. */
function landings(card) {
  const writes = card.outcome?.writes ?? [];
  if (writes.length < 2 || !["partial", "unknown"].includes(card.status)) return null;
  const line = ({ step, status, error, ...write }) =>
    el("tr", el("td", `${step}`), el("td", recordName(write)), el("td", [status, error].filter(Boolean).join(": ")));
  const steps = writes.map((write, index) => ({ ...write, step: index + 1 }));
  const troubleFirst = steps.sort((one, other) => (one.status === "posted") - (other.status === "posted"));
  return table("What landed", ["Step", "Record", "Result"].map((label) => ({ label })), troubleFirst.map(line));
}

function outcome(card, { advice, tone }) {
  const message = card.outcome?.message || advice;
  const [gist] = message?.match(/^.*?([.:](?= )|$)/s) ?? [];
  const differences = card.outcome?.differences ?? [];
  return (
    message &&
    el(
      `div.outcome.${tone}`,
      el("p", el("b", gist), message.slice(gist.length)),
      differences.length > 0 && el("ul", differences.map((text) => el("li", text))),
      landings(card),
    )
  );
}

/** Filled in when opened, since a schedule's payloads are long. */
function payloads(card) {
  const listing = el("pre", { tabindex: 0 });
  const fill = () => (listing.textContent = JSON.stringify(card.writes, null, 2));
  const readBy = card.read_by && el("p.note", `Read by: ${card.read_by}`);
  return el("details.payloads", { ontoggle: fill }, el("summary", "Exactly what QuickBooks gets"), readBy, listing);
}

function body(card) {
  const { view } = card;
  const caution = (text) => el(`p.callout.${text === card.irreversible ? "danger" : "warning"}`, text);
  return el(
    "div.body",
    drawWords(view.said),
    cautions(card).map(caution),
    view.sections.map((section) => drawSection(section, view.sections.length > 1)),
    view.notes.length > 0 && el("ul.notes", view.notes.map((note) => el("li", note))),
    drawPostings(view.postings, card.writes.length > 1),
    payloads(card),
  );
}

/** `act(action)` is called with confirm, discard, resume or undo. */
export function drawCard(card, act) {
  const state = STATES[card.status];
  const { company, risk } = card.view;
  const head = [el("div", el("p.company", company), el("h2", card.text)), el(`span.status.${state.tone}`, state.label)];
  const actions = (state.actions ?? []).map((action) => actionButton(card, action, act));
  const foot = el(
    "footer",
    card.status === "staged" ? el("p.risk", { "data-level": risk.level }, risk.text) : outcome(card, state),
    actions.length > 0 && el("div.actions", actions),
  );
  return el(
    "article.card",
    { "data-status": card.status, "aria-label": `${card.text}: ${state.label}`, tabindex: -1 },
    state.folded ? el("details.folded", el("summary.head", head), body(card)) : [el("header.head", head), body(card)],
    (!state.folded || card.status === "stale") && foot,
  );
}
