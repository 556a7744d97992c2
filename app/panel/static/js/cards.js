// The cards of one thread: keeps each up to date with the service, and decides which one the chord may confirm.

import { describe, drawCard } from "./card.js";
import { announce, byId } from "./dom.js";

const POLL_MS = 1000;
// A second press of the chord must not confirm the card that the first press revealed.
const CHORD_REST_MS = 1000;

export class Cards {
  #shown = new Map();
  #restsUntil = 0;

  /** `on` has `reply(reply)` for a new reply, `settled()` for a finished action, and `problem(error)`. */
  constructor(api, on) {
    this.api = api;
    this.on = on;
  }

  /** Returns the element to add to the thread, or nothing if the card is already in it. */
  show(card) {
    const old = this.#shown.get(card.id);
    if (old && JSON.stringify([old.card.status, old.card.outcome]) === JSON.stringify([card.status, card.outcome])) return null;
    const node = drawCard(card, (action) => this.#act(card, action));
    this.#shown.set(card.id, { card, node });
    if (card.status === "posting" && old?.card.status !== "posting") this.#watch(card);
    if (!old) return node;
    const scroller = byId("scroller");
    const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    const hadFocus = old.node.contains(document.activeElement);
    old.node.replaceWith(node);
    if (hadFocus) byId("text").focus();
    if (wasAtEnd) scroller.scrollTop = scroller.scrollHeight;
    return null;
  }

  /** Takes news of a card that is already shown. One that is being posted from here is left to its own request. */
  update(card) {
    const old = this.#shown.get(card.id);
    if (old && old.card.status !== "posting" && (card.status !== "staged" || old.card.status === "staged")) this.show(card);
  }

  get isAnyStaged() {
    return [...this.#shown.values()].some(({ card }) => card.status === "staged");
  }

  /** Confirms the card in focus, or else the only one on screen. Returns why not, if it can't. */
  confirmByChord() {
    if (performance.now() < this.#restsUntil) return null;
    const staged = [...this.#shown.values()].filter(({ card }) => card.status === "staged");
    const visible = staged.filter(({ node }) => isOnScreen(node));
    const focused = visible.filter(({ node }) => node.contains(document.activeElement));
    const candidates = focused.length > 0 ? focused : visible;
    if (candidates.length > 1) return "Several cards are waiting. Tab to the one you mean, or use its Confirm button.";
    if (candidates.length === 0) return staged.length > 0 ? "Scroll to the card first." : "No card is waiting.";
    this.#act(candidates[0].card, "confirm");
    return null;
  }

  async #act(card, action) {
    this.#restsUntil = performance.now() + CHORD_REST_MS;
    this.on.problem(null);
    const isPosting = action === "confirm" || action === "resume";
    if (isPosting) this.#showPending(card);
    try {
      const result = await this.api.act(card, action);
      if (action === "undo") this.on.reply(result);
      else this.#settle(result);
    } catch (error) {
      this.on.problem(error);
      // The request may have arrived though its reply didn't, so only the service can say what state the card is in.
      if (isPosting) this.#watch(card);
    }
  }

  #showPending(card) {
    const entry = this.#shown.get(card.id);
    entry.card = { ...card, status: "posting", outcome: { pending: true } };
    this.show({ ...card, status: "posting", outcome: null });
  }

  #settle(card) {
    if (card.status === "posting") return this.#watch(card);
    this.show(card);
    announce(describe(card));
    if (card.fresh) {
      this.#restsUntil = performance.now() + CHORD_REST_MS;
      this.on.reply(card.fresh);
    }
    this.on.settled();
  }

  #watch(card) {
    setTimeout(async () => {
      if (!this.#shown.get(card.id).node.isConnected) return;
      try {
        const latest = await this.api.card(card);
        if (latest.status !== "staged") this.on.problem(null);
        this.#settle(latest);
      } catch (error) {
        this.on.problem(error);
        if (error.status === 0 || error.status >= 500) this.#watch(card);
      }
    }, POLL_MS);
  }
}

/** A sliver at the edge doesn't count. */
function isOnScreen(node) {
  const [card, view] = [node, byId("scroller")].map((one) => one.getBoundingClientRect());
  const overlap = Math.min(card.bottom, view.bottom) - Math.max(card.top, view.top);
  return overlap >= Math.min(card.height, view.height) / 3;
}
