// What Enter would do with the text so far: the marked words, and the card as it takes shape. It has no buttons.

import { byId, el, prose, unseen } from "./dom.js";
import { capital, moment } from "./format.js";
import { Latest } from "./latest.js";
import { drawSection } from "./section.js";
import { drawWords, toneOf } from "./words.js";

const OLD_BOOKS_MS = 5 * 60_000;
const NEXT = {
  question: ({ text }) => ["asks: ", prose(text)],
  refusal: ({ text }) => ["would be refused: ", prose(text)],
  action: ({ text }) => text,
  answer: () => "answers in full",
  fetch: () => "looks it up",
  model: () => "has the model read it, as shorthand can’t place every word",
  long: () => "sends it. It’s too much to preview.",
};

export class Preview {
  #node = byId("preview");
  #latest = new Latest((answer) => this.#show(answer));
  #marked = [];
  #company = null;

  constructor(box) {
    this.box = box;
    box.addEventListener("scroll", () => (byId("marks").scrollTop = box.scrollTop));
  }

  /** Until the answer comes, the last one keeps its place; the style sheet blanks it if that takes long. */
  update(thread, company, message) {
    if (!this.box.value.trim()) return this.clear();
    this.#company = company;
    this.#node.ariaBusy = true;
    this.#mark(this.#marked);
    this.#latest.ask(() => thread.api.preview(message, thread.id));
  }

  clear() {
    this.#latest.forget();
    this.#show(null);
  }

  #show(preview) {
    const isShown = Boolean(preview) && preview.outcome !== "nothing";
    // While one message is typed the frame only grows, so that the thread above it stays still.
    const height = isShown && !this.#node.hidden ? this.#node.offsetHeight : 0;
    this.#node.style.setProperty("--reached", `${height}px`);
    Object.assign(this.#node, { hidden: !isShown, ariaBusy: null });
    this.#node.dataset.outcome = preview?.outcome ?? "";
    this.#node.replaceChildren(...(isShown ? draw(preview, this.#company) : []));
    this.#mark(preview?.said ?? []);
  }

  /** Tints the words in the box itself, from a copy that lies under it, as far as the text is still what was read. */
  #mark(said) {
    let rest = this.box.value.trimStart();
    const parts = [this.box.value.slice(0, this.box.value.length - rest.length)];
    for (const { text, field } of said) {
      if (!rest.startsWith(text)) break;
      parts.push(field ? el("mark", { "data-tone": toneOf(field) }, text) : text);
      rest = rest.slice(text.length);
    }
    this.#marked = said;
    byId("marks").replaceChildren(...parts, `${rest}\n`);
    byId("marks").scrollTop = this.box.scrollTop;
  }
}

function draw(preview, company) {
  const { outcome, title, text, cards, needs, said } = preview;
  const heading = cards.length === 1 ? cards[0].title : cards.length > 1 ? `${cards.length + preview.more_cards} cards` : outcome === "answer" ? prose(text) : title;
  const lacking = needs.length > 0 && el("p.needs", `needs: ${needs.join(", ")}`);
  const body = [cards.map((card) => drawCard(card, cards.length > 1)), drawFields(preview)];
  const hasBody = cards.length > 0 || body[1];
  return [
    heading && el("header", el("h2", heading), lacking, el("span.tag", "Preview")),
    hasBody && el("div.sketch", { tabindex: 0, role: "group", "aria-label": "Fields so far" }, body),
    said.some(({ field }) => field) && drawWords([said]),
    el("p.next", el("kbd", "Enter"), " ", next(preview, company)),
  ].filter(Boolean);
}

function drawCard({ title, sections, warnings }, isOneOfSeveral) {
  const cautions = warnings.map((warning) => el("p.callout.warning", warning));
  return isOneOfSeveral ? [el("h3.one", title), cautions] : [cautions, sections.map((section) => drawSection(section, sections.length > 1))];
}

function drawFields({ outcome, fields, needs }) {
  const known = ({ label, field, text, is_settled: isSettled }) =>
    el("div", el("dt", label), el("dd", isSettled ? el("span.value", { "data-tone": toneOf(field) }, text) : el("span.unsettled", `${text}?`)));
  const blank = (label) => el("div", el("dt", capital(label)), el("dd", el("span.blank", unseen("needed"))));
  return outcome !== "answer" && fields.length + needs.length > 0 && el("dl.fields", fields.map(known), needs.map(blank));
}

function next(preview, company) {
  const { outcome, cards, text, choices, as_of: asOf } = preview;
  const age = ["card", "answer"].includes(outcome) && asOf && Date.now() - new Date(asOf) > OLD_BOOKS_MS && ` · from the books as of ${moment(asOf)}`;
  if (outcome !== "card") return [NEXT[outcome](preview), !preview.title && choices.length > 0 && ` (${choices.slice(0, 4).join(" · ")})`, age];
  const does = cards.some(({ revises }) => revises) ? "replaces the waiting card" : `stages ${cards.length > 1 ? "them" : "it"} for checking`;
  return [does, company.settings.auto_approve_up_to !== null && ", and auto-approve may post it at once", text && [", then: ", prose(text)], age];
}
