// One card beside a list, with the same actions that it has in its thread.

import { companyApi } from "./api.js";
import { Cards } from "./cards.js";
import { byId, el } from "./dom.js";
import { showProblem, threadLink } from "./shell.js";

export class Pane {
  card = null;
  cards = null;
  #openings = 0;

  /** `settled(card)` hears of each finished action. `below(card)` may give more to show. */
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
    this.clear();
    const [opening, api] = [this.#openings, companyApi(company.id)];
    const card = await api.card({ id });
    const more = await this.below(card);
    if (opening !== this.#openings) return;
    const reply = async (next) => {
      if (next.kind !== "card") return showProblem(new Error(next.text));
      if (opening === this.#openings) await this.open(company, next.id).catch(showProblem);
      this.cards?.rest();
      this.settled(next);
    };
    this.card = card;
    this.cards = new Cards(api, company, { reply, settled: this.settled, problem: showProblem, unfocus: () => {} });
    const asked = el("p.quiet", `Asked by ${card.asked_by.name} · `, el("a", { href: this.#link() }, "Open the thread"));
    byId("scroller").replaceChildren(...[asked, this.cards.add(card), more].filter(Boolean));
    byId("scroller").scrollTop = 0;
  }

  openThread() {
    if (this.card) location.href = this.#link();
  }

  #link() {
    return threadLink(this.card.company, this.card.thread);
  }
}
