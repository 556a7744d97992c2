// The cards of one thread: acts on them, and keeps each up to date with the service.

import { isOnScreen, isResting, markUnseen, meantByChord, pointAt, rest } from "./attention.js";
import { describe, drawCard, isLong, isOffered, showProgress, whyNotConfirm } from "./card.js";
import { announce, byId, el } from "./dom.js";
import { Editing } from "./editing.js";
import { ask } from "./forms.js";
import { may } from "./shell.js";

// The service moves a card on from these by itself.
const UNSETTLED = ["posting", "unknown"];
const POLL_MS = 1000;
const JUST_ARRIVED_MS = 2000;

export class Cards {
  #shown = new Map();
  #acting = 0;

  /**
   * `on` has `reply(reply)` for a new reply, `settled(card, isMine)` for a finished action, `unfocus()` and
   * `problem(error)`. It may have `arrived(card)`, to add one that someone else staged. One that `isAlone` has the pane to itself.
   */
  constructor(api, company, on, isAlone = false) {
    Object.assign(this, { api, company, on, isAlone });
  }

  get(id) {
    return this.#shown.get(id)?.card;
  }

  /** Returns the element to add to the thread, or nothing if the card is already in it. */
  add(card) {
    if (this.#shown.has(card.id)) return null;
    this.#shown.set(card.id, this.#draw(card));
    if (UNSETTLED.includes(card.status)) this.#watch(card);
    return this.#shown.get(card.id).node;
  }

  /** Takes news of a card, unless it was overtaken by something done here. */
  update(card) {
    const old = this.#shown.get(card.id)?.card;
    if (this.#acting > 0 || old?.status === "posting" || (old && card.status === "staged")) return;
    const seen = this.#waiting().filter(isOnScreen);
    if (!old) this.on.arrived?.(card);
    else if (!this.#redraw(card)) return;
    else if (UNSETTLED.includes(card.status)) this.#watch(card);
    else if (old.status === "staged" && this.isAlone) announce(`Someone else has acted on this card. ${describe(card)}`);
    // Whatever this brought into view, or into the place of a card that was there, nobody has read yet.
    const unseen = this.#waiting().filter((entry) => !seen.includes(entry) && (entry.card.id === card.id || isOnScreen(entry)));
    markUnseen(unseen);
  }

  /** The next chord only points at the waiting card. */
  doubt() {
    markUnseen(this.#waiting());
  }

  /** Why no card may be confirmed just now, if so. */
  whyNotNow(entries = this.#waiting()) {
    const [typed] = entries.flatMap(({ editing }) => editing?.unsent ?? []);
    return typed && `“${typed.label}” has a change that isn’t applied. Press Enter there to apply it, or Esc to leave it.`;
  }

  /** Returns why not, if it can't. */
  undo(id) {
    const card = this.get(id);
    if (!["posted", "partial", "mismatch"].includes(card.status) || !isOffered("undo", card, this.company)) return "This card isn’t one that you can undo.";
    if (this.#acting === 0) this.#act(card, "undo");
  }

  #waiting() {
    return [...this.#shown.values()].filter(({ card }) => card.status === "staged");
  }

  get isAnyStaged() {
    return this.#waiting().length > 0;
  }

  get isAnyMineToConfirm() {
    return this.#waiting().some(({ card }) => !whyNotConfirm(card, this.company));
  }

  /** Confirms the card in focus, or else the only one on screen. Returns why not, if it can't. */
  confirmByChord() {
    if (isResting()) return null;
    if (!this.isAnyStaged) return this.isAlone ? "This card is no longer waiting." : "No card is waiting.";
    const { entry, whyNot: unclear } = meantByChord(this.#waiting());
    const whyNot = unclear ?? whyNotConfirm(entry.card, this.company) ?? this.whyNotNow([entry]) ?? pointAt(entry, Infinity);
    if (!whyNot) this.#act(entry.card, "confirm");
    return whyNot;
  }

  async reject(id) {
    const { card } = this.#shown.get(id);
    if (card.status !== "staged" || !may(this.company, "reviewer")) return;
    const note = el("label.field", el("span", `Note for ${card.asked_by.name}`), el("input", { name: "note", required: true, maxlength: 1000, autocomplete: "off" }));
    let rejected;
    const work = async (given) => (rejected = await this.api.act(card, "reject", given));
    if (await ask("Reject this card", [el("p", `${card.view.company}: ${card.text}`), note], "Reject", work)) this.#settle(rejected, true);
  }

  #draw(card) {
    const isEditable = card.status === "staged" && may(this.company, "bookkeeper") && Object.keys(card.view.edits ?? {}).length > 0;
    const editing = isEditable ? new Editing(card, this.api, (...edit) => this.#edit(card, ...edit)) : null;
    return { card, editing, node: drawCard(card, this.company, (action) => this.#press(card, action), { editing, isUnfolded: this.isAlone }) };
  }

  #press(card, action) {
    const entry = this.#shown.get(card.id);
    const whyNot = action === "confirm" && (this.whyNotNow([entry]) ?? pointAt(entry, JUST_ARRIVED_MS));
    if (whyNot) this.on.problem(new Error(whyNot));
    else if (action === "reject") this.reject(card.id);
    else this.#act(card, action);
  }

  /** Resolves to a question or a refusal, or to nothing once the new card is shown with that field in focus. */
  async #edit(card, changes, answers, field) {
    this.on.problem(null);
    this.#acting++;
    const sent = this.api.act(card, "edit", { changes, answers }).finally(() => this.#acting--);
    // The card may have moved on, or been replaced by this very edit though its reply was lost.
    sent.catch(() => this.#watch(card));
    const reply = await sent;
    if (reply.kind !== "card") return reply;
    rest();
    this.#shown.get(card.id).editing = null;
    if (!this.isAlone) this.#redraw({ ...card, status: "superseded" });
    await this.on.reply(reply);
    const node = document.querySelector(`.card[data-id="${reply.id}"]`);
    const same = [...(node?.querySelectorAll(`[data-edit="${field}"]`) ?? [])].find((one) => one.checkVisibility());
    (same ?? node)?.focus();
    const changed = reply.view.changed.values.map(({ label, text }) => `${label} is now ${text || "empty"}.`);
    announce([...changed, describe(reply)].join(" "));
  }

  /** Returns whether anything changed. */
  #redraw(card) {
    const entry = this.#shown.get(card.id);
    if (progressOf(entry.card) === progressOf(card)) return false;
    const [scroller, drawn] = [byId("scroller"), this.#draw(card)];
    const lost = entry.editing?.unsent.map(({ label, text }) => `“${text}” for ${label}`) ?? [];
    if (lost.length > 0 && !entry.isMine) this.on.problem(new Error(`The card is no longer waiting, so this was not applied: ${lost.join(", ")}.`));
    const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    if (entry.node.contains(document.activeElement)) this.on.unfocus();
    entry.node.replaceWith(drawn.node);
    Object.assign(entry, drawn);
    if (wasAtEnd && !this.isAlone) scroller.scrollTop = scroller.scrollHeight;
    return true;
  }

  async #act(card, action) {
    rest();
    this.on.problem(null);
    const entry = Object.assign(this.#shown.get(card.id), { isMine: true });
    clearTimeout(entry.timer);
    this.#acting++;
    if (action === "confirm" || action === "resume") this.#redraw({ ...card, status: "posting", outcome: null });
    try {
      const result = await this.api.act(card, action);
      if (action === "undo") this.on.reply(result);
      else this.#settle(result);
    } catch (error) {
      this.on.problem(error);
      // The request may have arrived though its reply didn't, so only the service can say what state the card is in.
      this.#watch(card);
    } finally {
      this.#acting--;
    }
  }

  #settle(card, isMine = Boolean(this.#shown.get(card.id).isMine)) {
    if (UNSETTLED.includes(card.status)) this.#watch(card);
    if (!this.#redraw(card)) return;
    rest();
    announce(describe(card));
    const { node } = this.#shown.get(card.id);
    if (card.fresh && isMine) {
      this.on.reply(card.fresh);
      if (node.getBoundingClientRect().top < byId("scroller").offsetTop) node.scrollIntoView({ block: "start" });
    } else if (isMine && card.outcome && card.status !== "posted") {
      node.lastElementChild.scrollIntoView({ block: "nearest" });
    }
    this.on.settled(card, isMine);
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
