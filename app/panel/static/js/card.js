// One card in whatever state it is in, with the actions that the state allows.

import { drawSchedule } from "./answer.js";
import { CHORD, button, el, table } from "./dom.js";
import { counted } from "./format.js";
import { drawChanges, drawPostings, drawSection } from "./section.js";
import { may } from "./shell.js";
import { drawWords } from "./words.js";

// `advice` is shown when the service gives no message of its own. A `folded` card is history.
const STATES = {
  staged: { label: "Not posted yet", tone: "neutral", actions: ["discard", "reject", "confirm"] },
  posting: { label: "Posting…", tone: "busy", advice: "Sending it to QuickBooks. It carries on if you leave this page." },
  posted: { label: "Posted", tone: "good", actions: ["undo"], advice: "In QuickBooks, and read back to check." },
  stale: { label: "Out of date", tone: "warning", folded: true, advice: "The books changed, so nothing was posted." },
  failed: { label: "Failed", tone: "danger", actions: ["discard", "resume"], advice: "QuickBooks refused it." },
  partial: { label: "Partly posted", tone: "danger", actions: ["undo", "resume"], advice: "Only some of it landed." },
  unknown: { label: "Not known yet", tone: "warning", actions: ["discard", "resume"], advice: "QuickBooks didn’t answer. Don’t enter it again." },
  mismatch: { label: "Posted, but differs", tone: "danger", actions: ["undo", "accept"], advice: "QuickBooks stored something else." },
  superseded: { label: "Replaced", tone: "neutral", folded: true, advice: "A newer card took its place. This one can’t be confirmed." },
  discarded: { label: "Discarded", tone: "neutral", folded: true },
  rejected: { label: "Rejected", tone: "warning", folded: true },
  undone: { label: "Undone", tone: "neutral", folded: true },
};
const ONE_BATCH = 30;
const MOST_LINKS_IN_LINE = 3;

export const statusOf = ({ status }) => STATES[status] && el(`span.status.${STATES[status].tone}`, STATES[status].label);

/** Why this person can't confirm the card, if so. The service decides; this only spares them the refusal. */
export function whyNotConfirm(card, company) {
  if (!may(company, "reviewer")) return "Waits for a reviewer.";
  if (card.writes[0].entity === "Reopening" && !may(company, "admin")) return "Waits for an admin.";
  const limit = company.settings.second_person_above;
  const isLarge = limit !== null && (card.amount === null || Number(card.amount) > Number(limit));
  return isLarge && card.asked_by.id === company.personId ? "Waits for a second person." : null;
}

/** One's own card is discarded, and someone else's is rejected with a note. */
export function isOffered(action, card, company) {
  const rejects = may(company, "reviewer") && card.asked_by.id !== company.personId;
  if (action === "undo" && card.view.is_kept_here) return false;
  if (action === "confirm") return !whyNotConfirm(card, company);
  if (action === "reject") return rejects;
  if (action === "discard" && card.status === "staged") return may(company, "bookkeeper") && !rejects;
  return may(company, action === "undo" ? "bookkeeper" : "reviewer");
}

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
  if (action === "accept") return button("", run, "Keep it as it is");
  if (action === "reject") return button("", run, "Reject");
  return button("", run, action === "discard" ? "Discard" : card.status === "partial" ? "Undo what landed" : "Undo");
}

function recordName({ entity, number, id }) {
  const noun = entity.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return number ? `${noun} ${number}` : id ? `${noun}, ID ${id}` : noun;
}

/** The card's records in QuickBooks. The practice company has no website, so there they are only named. */
export function recordLinks(card, company) {
  const landed = (card.outcome?.writes ?? []).filter(({ status, page }) => status === "posted" && page);
  const records = [...new Map(landed.map((write) => [write.page, write])).values()];
  if (records.length === 0 || card.status === "undone") return null;
  if (!company.site) return el("span.records.note", "This is a practice company, with no QuickBooks page to open.");
  const link = (write, text) => el("a", { href: company.site + encodeURIComponent(write.page), target: "_blank", rel: "noopener noreferrer" }, text);
  if (records.length <= MOST_LINKS_IN_LINE) return el("span.records", records.map((write) => link(write, `Open ${recordName(write)} in QuickBooks`)));
  return el("details.records", el("summary", `Open the ${records.length} records in QuickBooks`), el("div", records.map((write) => link(write, recordName(write)))));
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

export const isLong = (card) => card.writes.length > ONE_BATCH;

export function showProgress(node, posted) {
  const bar = node.querySelector("progress");
  if (!bar) return;
  bar.value = posted;
  bar.nextSibling.textContent = `${counted(posted)} of ${counted(bar.max)} posted`;
}

function outcome(card, company, { advice, tone }) {
  const message = card.outcome?.message || advice;
  const [gist] = message?.match(/^.*?([.:](?= )|$)/s) ?? [];
  const differences = card.outcome?.differences ?? [];
  return (
    message &&
    el(
      `div.outcome.${tone}`,
      el("p", el("b", gist), message.slice(gist.length)),
      differences.length > 0 && el("ul", differences.map((text) => el("li", text))),
      card.status === "posting" && isLong(card) && el("label.progress", el("progress", { max: card.writes.length }), el("span")),
      landings(card),
      card.status === "posted" && el("p.note", `Confirmed by ${card.confirmed_by}`),
      recordLinks(card, company),
    )
  );
}

/** Filled in when opened, since a schedule's payloads are long. */
function payloads(card) {
  const listing = el("pre", { tabindex: 0 });
  const fill = () => (listing.textContent = JSON.stringify(card.writes, null, 2));
  const readBy = card.read_by && el("p.note", `Read by: ${card.read_by}`);
  return el("details.payloads", { ontoggle: fill }, el("summary", card.view.is_kept_here ? "Exactly what Ledgerhand keeps" : "Exactly what QuickBooks gets"), readBy, listing);
}

const sourceLink = ({ label, url }) => el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, label);

const page = (src, index) => el("a", { href: src, target: "_blank" }, el("img", { src, alt: `Page ${index + 1} of the document`, loading: "lazy" }));

function body(card, editing) {
  const { pictures = [] } = card.view;
  return pictures.length ? el("div.with-document", fields(card, editing), el("div.document", pictures.map(page))) : fields(card, editing);
}

function fields(card, editing) {
  const { view } = card;
  const caution = (text) => el(`p.callout.${text === card.irreversible ? "danger" : "warning"}`, text);
  return el(
    "div.body",
    drawWords(view.said),
    cautions(card).map(caution),
    view.changed && drawChanges(view.changed),
    view.sections.map((section) => drawSection(section, view.sections.length > 1, editing)),
    editing?.drawRest(),
    drawSchedule(card),
    view.notes.length > 0 && el("ul.notes", view.notes.map((note) => el("li", note))),
    view.links?.length > 0 && el("p.note.links", "From: ", view.links.map(sourceLink)),
    drawPostings(view.postings, card.writes.length > 1),
    payloads(card),
  );
}

/** `act(action)` is called with confirm, reject, discard, resume, accept or undo. With `isUnfolded`, history isn't folded. */
export function drawCard(card, company, act, { editing, isUnfolded }) {
  const state = STATES[card.status];
  const { risk } = card.view;
  const head = [el("div", el("p.company", card.view.company), el("h2", card.text)), statusOf(card)];
  const actions = (state.actions ?? []).filter((action) => isOffered(action, card, company)).map((action) => actionButton(card, action, act));
  const waits = card.status === "staged" && whyNotConfirm(card, company);
  const foot = el(
    "footer",
    card.status === "staged" ? el("p.risk", { "data-level": risk.level }, risk.text) : outcome(card, company, state),
    (waits || actions.length > 0) && el("div.actions", waits && el("p.quiet", waits), actions),
  );
  return el(
    "article.card",
    { "data-id": card.id, "data-status": card.status, "aria-label": `${card.text}: ${state.label}`, tabindex: -1 },
    state.folded && !isUnfolded ? el("details.folded", el("summary.head", head), body(card, editing)) : [el("header.head", head), body(card, editing)],
    (!state.folded || ["stale", "rejected"].includes(card.status) || (isUnfolded && state.advice)) && foot,
  );
}
