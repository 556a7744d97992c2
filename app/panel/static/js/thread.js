// One conversation with one company: its messages, their replies and the open question.

import { drawAnswer } from "./answer.js";
import { describe } from "./card.js";
import { Cards } from "./cards.js";
import { announce, byId, el, prose, unseen } from "./dom.js";
import { Question } from "./question.js";

export class Thread {
  node = el("div.turns");
  question = null;
  isSending = false;
  lastSent = null;

  /** `on` has `answer(text)` for a picked choice, `changed()` and `problem(error)`. `id` is null until a first message. */
  constructor(api, company, id, on) {
    Object.assign(this, { api, id, on });
    this.cards = new Cards(api, company, {
      reply: (reply) => this.#present(this.#addTurn(null), [reply]),
      arrived: (card) => !this.isSending && this.#addReplies(this.#addTurn(null), [card]),
      settled: () => this.refresh(),
      problem: on.problem,
      unfocus: () => byId("text").focus(),
    });
  }

  /** Returns false, and becomes a new thread, if the service has none with its ID. */
  async load() {
    try {
      const { messages } = this.id ? await this.api.thread(this.id) : { messages: [] };
      for (const { text, replies, files } of messages) this.#addReplies(this.#addTurn(text, files), replies, text);
      return true;
    } catch (error) {
      if (error.status !== 404) throw error;
      this.id = null;
      return false;
    }
  }

  /** Returns the replies. If it throws, the thread is as it was. */
  async send(text, files = []) {
    const turn = this.#addTurn(text, files);
    const waiting = turn.appendChild(el("p.waiting", unseen("Working"), el("i"), el("i"), el("i"), el("small", "Still working.")));
    turn.scrollIntoView({ block: "end" });
    this.isSending = true;
    try {
      const uploaded = await Promise.all(files.map(this.api.upload));
      const { thread, replies } = await this.api.send(text, this.id, uploaded.map(({ id }) => id));
      if (files.length > 0) this.#closeQuestion();
      this.id = thread;
      waiting.remove();
      // A revised card folds at once, so that it and its revision never both offer to be confirmed.
      const revised = replies.map(({ replaces }) => this.cards.get(replaces)).filter((card) => card?.status === "staged");
      for (const card of revised) this.cards.update({ ...card, status: "superseded" });
      if (this.cards.isAnyStaged) this.refresh();
      this.#present(turn, replies, text);
      return replies;
    } catch (error) {
      turn.remove();
      throw error;
    } finally {
      this.isSending = false;
      this.on.changed();
    }
  }

  /** Catches up with what became of the cards: replaced, discarded, undone, or confirmed or rejected by someone else. */
  async refresh() {
    this.on.changed();
    // A refresh that fails costs nothing: the service checks a card's state again on every action.
    const { messages = [] } = this.id ? await this.api.thread(this.id).catch(() => ({})) : {};
    for (const reply of messages.flatMap(({ replies }) => replies)) if (reply.kind === "card") this.cards.update(reply);
    this.on.changed();
  }

  #addTurn(text, files = []) {
    const attached = files.length > 0 && el("ul.files", { "aria-label": "Files" }, files.map(({ name }) => el("li", el("span", name))));
    return this.node.appendChild(el("div.turn", attached, text && el("p.message", unseen("You: "), text)));
  }

  #closeQuestion() {
    this.question?.close();
    this.question = null;
  }

  #present(turn, replies, text) {
    this.#addReplies(turn, replies, text);
    if (!this.node.isConnected) return;
    announce(replies.map(spoken).join(" "));
    // A reply that is taller than the screen is read from its top, unless it ends in a question.
    const isTall = turn.offsetHeight > byId("scroller").clientHeight && !this.question;
    (isTall ? turn.querySelector(".card, .reply") : turn).scrollIntoView({ block: isTall ? "start" : "end" });
    this.on.changed();
  }

  #addReplies(turn, replies, text) {
    if (text) {
      this.lastSent = text;
      this.#closeQuestion();
    }
    turn.append(...replies.map((reply) => this.#draw(reply)).filter(Boolean));
  }

  #draw(reply) {
    if (reply.kind === "card") return this.cards.add(reply);
    if (reply.kind === "answer") return drawAnswer(reply);
    if (reply.kind !== "question") return el(`p.reply.callout.${reply.kind === "error" ? "danger" : "warning"}`, prose(reply.text));
    this.question?.close();
    this.question = new Question(reply, this.on.answer);
    return this.question.node;
  }
}

function spoken(reply) {
  if (reply.kind === "card") return describe(reply);
  const choice = (text, index) => `${index + 1}: ${text}${index === reply.preselected ? ", preselected" : ""}.`;
  const tables = (reply.tables ?? []).map(({ rows }) => `A table of ${rows.length} rows follows.`);
  return [reply.text.replaceAll("`", ""), ...tables, ...(reply.choices ?? []).map(choice)].join(" ");
}
