// One card beside a list, with the same actions that it has in its thread.

import { companyApi } from "./api.js";
import { rest } from "./attention.js";
import { Cards } from "./cards.js";
import { button, byId, el } from "./dom.js";
import { loading } from "./rows.js";
import { goSignIn, showProblem, threadLink } from "./shell.js";

export class Pane {
  card = null;
  cards = null;
  #openings = 0;
  #below = null;

  /** `settled(card, isMine)` hears of each finished action. `below(card)` may give more to show. */
  constructor(settled, below = () => null) {
    Object.assign(this, { settled, below });
  }

  clear(...nodes) {
    this.#openings++;
    this.card = this.cards = null;
    byId("scroller").replaceChildren(...nodes);
  }

  /** The last card goes at once, so that no key can act on it under another row's name. */
  async open(company, id) {
    this.clear(loading("Loading the card…"));
    const opening = this.#openings;
    try {
      const card = await companyApi(company.id).card({ id });
      const more = await this.below(card);
      if (opening === this.#openings) this.#show(company, card, more, 0);
    } catch (error) {
      if (error.status === 401) goSignIn();
      const again = button("", () => this.open(company, id), "Try again");
      if (opening === this.#openings) this.clear(el("div.empty", { role: "alert" }, el("h2", "The card didn’t load"), el("p", error.message), again));
    }
  }

  /** Shows what others have done to the open card. It never puts another in its place. */
  async refresh() {
    const { card, cards } = this;
    if (!card) return;
    const { status } = await cards.api.progress(card);
    if (status === cards.get(card.id).status) return;
    const latest = await cards.api.card(card);
    const more = await this.below(latest);
    if (cards !== this.cards) return;
    cards.update(latest);
    this.#below.replaceChildren(...[more].filter(Boolean));
  }

  /** The open card as it now stands. */
  get latest() {
    return this.card && this.cards.get(this.card.id);
  }

  /** Moves to the first value that can be changed. Returns whether there is one. */
  edit() {
    const first = byId("scroller").querySelector("input.editor, [data-edit]:not([hidden])");
    first?.focus();
    return Boolean(first);
  }

  openThread() {
    if (this.card) location.href = this.#link();
  }

  /** `otherwise` is the link to follow if the open card has none. */
  openRecord(otherwise) {
    (byId("scroller").querySelector(".records a") ?? otherwise)?.click();
  }

  #show(company, card, more, scrollTop) {
    this.clear();
    const opening = this.#openings;
    const reply = async (next) => {
      if (next.kind !== "card") return showProblem(new Error(next.text));
      const below = await this.below(next);
      if (opening === this.#openings) this.#show(company, next, below, next.replaces === card.id ? byId("scroller").scrollTop : 0);
      rest();
      this.settled(next, true);
    };
    this.card = card;
    this.cards = new Cards(companyApi(company.id), company, { reply, settled: this.settled, problem: showProblem, unfocus: () => {} }, true);
    this.#below = el("div", more);
    const asked = el("p.quiet", `Asked by ${card.asked_by.name} · `, el("a", { href: this.#link() }, "Open the thread"));
    byId("scroller").replaceChildren(asked, this.cards.add(card), this.#below);
    byId("scroller").scrollTop = scrollTop;
  }

  #link() {
    return threadLink(this.card.company, this.card.thread);
  }
}
