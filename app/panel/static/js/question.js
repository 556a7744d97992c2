// A question with numbered choices.

import { button, el, prose } from "./dom.js";

const ASKS_FOR_FIGURE = /\bhow (much|many|long)\b|\bwhen\b|\b(date|day|amount|price|rate|number|interest)\b/i;

export class Question {
  /** `answer(text)` sends a choice. */
  constructor({ text, choices = [], preselected = null }, answer) {
    this.choices = choices;
    this.preselected = preselected;
    // A digit might be the start of `450` or `5/31` here, so it can never pick by itself.
    this.invitesFigure = ASKS_FOR_FIGURE.test(text) || choices.some((choice) => /^\P{L}*\p{Nd}|\p{Nd}[.,/]\p{Nd}/u.test(choice));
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

  highlight(typed, isAboutToSend = false) {
    const chosen = this.choiceFor(typed);
    this.buttons.forEach((one, index) => {
      one.ariaCurrent = this.choices[index] === chosen ? "true" : null;
      one.classList.toggle("sending", isAboutToSend && this.choices[index] === chosen);
    });
  }

  close() {
    this.node.classList.add("answered");
    for (const one of this.buttons) Object.assign(one, { disabled: true, ariaCurrent: null, className: "choice" });
  }
}
