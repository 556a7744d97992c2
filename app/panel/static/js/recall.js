// What the person has sent to this company, in any thread, for the up arrow.

export class Recall {
  #sent = [];
  #depth = 0;
  #typed = "";

  constructor(api) {
    api.history().then(
      (earlier) => (this.#sent = [...new Set([...this.#sent, ...earlier])]),
      () => {},
    );
  }

  get isStepping() {
    return this.#depth > 0;
  }

  add(text) {
    if (text) this.#sent = [...new Set([text, ...this.#sent])];
  }

  /** Editing a recalled message makes it the person's own text. */
  stop() {
    this.#depth = 0;
  }

  /** The next older (1) or newer (-1) message that holds what was `typed`, then that text again. Null at either end. */
  step(by, typed) {
    if (!this.isStepping) this.#typed = typed;
    const wanted = this.#typed.trim().toLowerCase();
    const texts = [this.#typed, ...this.#sent.filter((text) => text !== this.#typed && text.toLowerCase().includes(wanted))];
    if (!(this.#depth + by in texts)) return null;
    this.#depth += by;
    return texts[this.#depth];
  }
}
