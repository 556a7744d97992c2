// The line below the message box: what the keys would do now, or why one did nothing.

import { ALT, CHORD, announce, byId, el } from "./dom.js";

const NOTICE_MS = 6000;
const PROMPTS = { none: "Type an entry or a question", question: "Type your answer", choices: "Pick one, or type another answer" };

export class Hint {
  #keys = [];
  #notice = null;
  #timer;

  constructor(box) {
    this.box = box;
  }

  update({ question, cards }, hasFiles) {
    this.box.placeholder = PROMPTS[question ? (question.choices.length > 0 ? "choices" : "question") : "none"];
    this.#keys = hasFiles ? [["Enter", "sends the file. Say what it is, or leave that to Ledgerhand."]] : keysFor(this.box.value.trim(), question, cards);
    this.#show();
  }

  /** Stands in place of the keys for long enough to be read, whatever else changes. Null ends it. */
  notify(text) {
    clearTimeout(this.#timer);
    this.#notice = text;
    if (text) {
      announce(text);
      this.#timer = setTimeout(() => this.notify(null), NOTICE_MS);
    }
    this.#show();
  }

  #show() {
    const parts = this.#notice ? [el("b", this.#notice)] : this.#keys.map(([key, does]) => el("span", el("kbd", key), ` ${does}`));
    // The hint describes the box, so a screen reader may repeat it whenever it is redrawn.
    if (parts.map((part) => part.textContent).join("") !== byId("hint").textContent) byId("hint").replaceChildren(...parts);
  }
}

function keysFor(typed, question, cards) {
  const [chosen, keys] = [question?.choiceFor(typed), []];
  if (!typed && question?.choices.length > 1) {
    const digits = `1–${Math.min(9, question.choices.length)}`;
    keys.push([digits, "then Enter picks"], [`${ALT} ${digits}`, "at once"]);
  }
  if (chosen) keys.push(["Enter", `answers “${chosen}”`]);
  else if (!typed && !question && cards.isAnyMineToConfirm) keys.push([CHORD, "confirms, or type a change"]);
  return keys.length > 0 ? keys : [["Enter", "sends"], ["Shift Enter", "new line"], ["↑", "recalls"]];
}
