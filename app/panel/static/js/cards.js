// The cards of one thread: keeps each up to date with the service, and decides which one the chord may confirm.

import { describe, drawCard, isLong, showProgress, whyNotConfirm } from "./card.js";
import { announce, byId, el } from "./dom.js";
import { ask } from "./forms.js";
import { may } from "./shell.js";

// The service moves a card on from these by itself.
const UNSETTLED = ["posting", "unknown"];
const POLL_MS = 1000;
// A second press of the chord must not confirm the card that the first press revealed.
const CHORD_REST_MS = 1000;
let restsUntil = 0;

export class Cards {
  #shown = new Map();

  /** `on` has `reply(reply)` for a new reply, `settled(card)` for a finished action, `unfocus()` and `problem(error)`. */
  constructor(api, company, on) {
    Object.assign(this, { api, company, on });
  }

  /** The chord does nothing for a moment. */
  rest() {
    restsUntil = performance.now() + CHORD_REST_MS;
  }

  /** Returns the element to add to the thread, or nothing if the card is already in it. */
  add(card) {
    if (this.#shown.has(card.id)) return null;
    this.#shown.set(card.id, { card, node: this.#draw(card) });
    if (UNSETTLED.includes(card.status)) this.#watch(card);
    return this.#shown.get(card.id).node;
  }

  /** Takes news of a card, unless it was overtaken by something done here. */
  update(card) {
    const old = this.#shown.get(card.id)?.card;
    if (!old || old.status === "posting" || card.status === "staged") return;
    if (this.#redraw(card) && UNSETTLED.includes(card.status)) this.#watch(card);
  }

  get isAnyStaged() {
    return [...this.#shown.values()].some(({ card }) => card.status === "staged");
  }

  get isAnyMineToConfirm() {
    return [...this.#shown.values()].some(({ card }) => card.status === "staged" && !whyNotConfirm(card, this.company));
  }

  /** Confirms the card in focus, or else the only one on screen. Returns why not, if it can't. */
  confirmByChord() {
    if (performance.now() < restsUntil) return null;
    const staged = [...this.#shown.values()].filter(({ card }) => card.status === "staged");
    const visible = staged.filter(({ node }) => isOnScreen(node));
    const focused = visible.filter(({ node }) => node.contains(document.activeElement));
    const candidates = focused.length > 0 ? focused : visible;
    if (candidates.length > 1) return "Several cards are waiting. Tab to the one you mean, or use its Confirm button.";
    if (candidates.length === 0) return staged.length > 0 ? "Scroll to the card first." : "No card is waiting.";
    const whyNot = whyNotConfirm(candidates[0].card, this.company);
    if (!whyNot) this.#act(candidates[0].card, "confirm");
    return whyNot;
  }

  async reject(id) {
    const { card } = this.#shown.get(id);
    if (card.status !== "staged" || !may(this.company, "reviewer")) return;
    const note = el("label.field", el("span", `Note for ${card.asked_by.name}`), el("input", { name: "note", required: true, maxlength: 1000, autocomplete: "off" }));
    let rejected;
    const work = async (given) => (rejected = await this.api.act(card, "reject", given));
    if (await ask("Reject this card", [el("p", `${card.view.company}: ${card.text}`), note], "Reject", work)) this.#settle(rejected);
  }

  #draw(card) {
    return drawCard(card, this.company, (action) => (action === "reject" ? this.reject(card.id) : this.#act(card, action)));
  }

  /** Returns whether anything changed. */
  #redraw(card) {
    const entry = this.#shown.get(card.id);
    if (progressOf(entry.card) === progressOf(card)) return false;
    const [scroller, node] = [byId("scroller"), this.#draw(card)];
    const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    if (entry.node.contains(document.activeElement)) this.on.unfocus();
    entry.node.replaceWith(node);
    Object.assign(entry, { card, node });
    if (wasAtEnd) scroller.scrollTop = scroller.scrollHeight;
    return true;
  }

  async #act(card, action) {
    this.rest();
    this.on.problem(null);
    clearTimeout(this.#shown.get(card.id).timer);
    if (action === "confirm" || action === "resume") this.#redraw({ ...card, status: "posting", outcome: null });
    try {
      const result = await this.api.act(card, action);
      if (action === "undo") this.on.reply(result);
      else this.#settle(result);
    } catch (error) {
      this.on.problem(error);
      // The request may have arrived though its reply didn't, so only the service can say what state the card is in.
      this.#watch(card);
    }
  }

  #settle(card) {
    if (UNSETTLED.includes(card.status)) this.#watch(card);
    if (!this.#redraw(card)) return;
    this.rest();
    announce(describe(card));
    const { node } = this.#shown.get(card.id);
    if (card.fresh) {
      this.on.reply(card.fresh);
      if (node.getBoundingClientRect().top < byId("scroller").offsetTop) node.scrollIntoView({ block: "start" });
    } else if (card.outcome && card.status !== "posted") {
      node.lastElementChild.scrollIntoView({ block: "nearest" });
    }
    this.on.settled(card);
  }

  #watch(card) {
    const entry = this.#shown.get(card.id);
    const check = async () => {
      if (!entry.node.isConnected) return;
      try {
        if (entry.card.status === "posting" && isLong(card)) {
          const { status, posted } = await this.api.progress(card);
          showProgress(entry.node, posted);
          if (status === "posting") return this.#watch(card);
        }
        const latest = await this.api.card(card);
        if (entry.card.status === "posting" && latest.status === "posted") this.on.problem(null);
        this.#settle(latest);
      } catch (error) {
        this.on.problem(error);
        if (error.status === 0 || error.status >= 500) this.#watch(card);
      }
    };
    clearTimeout(entry.timer);
    entry.timer = setTimeout(check, card.status === "unknown" ? 5 * POLL_MS : POLL_MS);
  }
}

const progressOf = ({ status, outcome }) => JSON.stringify([status, outcome]);

/** A sliver at the edge doesn't count. */
function isOnScreen(node) {
  const [card, view] = [node, byId("scroller")].map((one) => one.getBoundingClientRect());
  const overlap = Math.min(card.bottom, view.bottom) - Math.max(card.top, view.top);
  return overlap >= Math.min(card.height, view.height) / 3;
}
