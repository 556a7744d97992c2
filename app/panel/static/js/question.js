// A question with numbered choices.

import { button, el, prose } from "./dom.js";

export class Question {
  /** `answer(text)` sends a choice. */
  constructor({ text, choices = [], preselected = null }, answer) {
    this.choices = choices;
    this.preselected = preselected;
    this.buttons = choices.map((choice, index) =>
      button(".choice", () => answer(choice), index < 9 && [el("kbd", `${index + 1}`), " "], el("span", choice)),
    );
    const list = choices.length > 0 && el("div.choices", { role: "group", "aria-label": "Choices" }, this.buttons);
    this.node = el("div.reply.question", el("p", prose(text)), list);
    this.highlight("");
  }

  /** The choice that Enter would send while the composer holds this text. */
  choiceFor(typed) {
    const index = typed === "" ? this.preselected : /^[1-9]$/.test(typed) ? typed - 1 : null;
    return this.choices[index] ?? null;
  }

  highlight(typed) {
    const chosen = this.choiceFor(typed);
    this.buttons.forEach((one, index) => (one.ariaCurrent = this.choices[index] === chosen ? "true" : null));
  }

  close() {
    this.node.classList.add("answered");
    for (const one of this.buttons) Object.assign(one, { disabled: true, ariaCurrent: null });
  }
}
