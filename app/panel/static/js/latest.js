// Asks the service about what is being typed: one request at a time, and only the answer to the latest is heard.

export class Latest {
  #wanted = null;
  #isAsking = false;

  /** `hear(answer)` gets null if the request failed, which is never worth an error: sending will say what is wrong. */
  constructor(hear) {
    this.hear = hear;
  }

  get isWaiting() {
    return this.#wanted !== null;
  }

  async ask(request) {
    this.#wanted = request;
    if (this.#isAsking) return;
    this.#isAsking = true;
    let [asked, answer] = [null, null];
    while (this.#wanted && this.#wanted !== asked) {
      asked = this.#wanted;
      answer = await asked().catch(() => null);
    }
    this.#isAsking = false;
    if (!this.#wanted) return;
    this.#wanted = null;
    this.hear(answer);
  }

  forget() {
    this.#wanted = null;
  }
}
