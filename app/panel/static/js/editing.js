// Changes a waiting card's values in place. The service reads the words and builds a new card; nothing is patched here.

import { button, el } from "./dom.js";
import { Editor } from "./editor.js";

export class Editing {
  #open = new Map();
  #answers = [];
  #isBusy = false;

  /** `apply(changes, answers)` resolves to a question or a refusal, or to nothing once a new card has replaced this one. */
  constructor(card, api, apply) {
    Object.assign(this, { card, api, apply, offers: card.view.edits });
  }

  /** What has been typed and not yet applied. */
  get unsent() {
    return [...this.#open.values()].filter((editor) => editor.isChanged).map(({ offer, input }) => ({ label: offer.label, text: input.value }));
  }

  /** Makes a drawn value a button. */
  wrap({ edit: key, text }, node) {
    const { label, text: typed } = this.offers[key];
    return this.#opener(key, "editable", typed ?? text, `${label}: ${text}. Change`, node);
  }

  /** The fields that have no value on the card: those not yet set, and typed ones that it shows only the result of. */
  drawRest() {
    const rest = Object.entries(this.offers).filter(([, offer]) => !offer.is_shown);
    const chip = ([key, { label, text }]) =>
      text
        ? this.#opener(key, "chip", text, `${label}: ${text}. Change`, [el("span.label", label), " ", text])
        : this.#opener(key, "chip", "", `Add ${label.toLowerCase()}`, label);
    const [set, unset] = [rest.filter(([, { text }]) => text), rest.filter(([, { text }]) => !text)];
    return [
      set.length > 0 && el("div.chips", set.map(chip)),
      unset.length > 0 && el("details.unset", el("summary", "Add a field"), el("div.chips", unset.map(chip))),
    ];
  }

  #opener(key, kind, text, name, content) {
    const opener = button(`.${kind}`, () => this.#begin(key, text, opener), content);
    Object.assign(opener, { ariaLabel: name, title: kind === "editable" ? "Change" : "" }).dataset.edit = key;
    return opener;
  }

  #begin(key, text, opener) {
    if (this.#isBusy) return;
    for (const [other, editor] of this.#open) if (!editor.isChanged) this.#close(other);
    if (!this.#open.has(key)) {
      const offer = this.offers[key];
      const complete = offer.catalogs && ((typed) => this.api.namesFor(typed, this.card.view.intent, offer.slot));
      const on = { enter: () => this.#enter(key), leave: () => this.#close(key).focus() };
      this.#open.set(key, new Editor(offer, text, opener, complete, on));
    }
    this.#open.get(key).input.focus();
    this.#open.get(key).input.select();
  }

  #close(key) {
    const editor = this.#open.get(key);
    this.#open.delete(key);
    return editor.close();
  }

  #enter(key) {
    this.#answers = [];
    if (this.unsent.length > 0) return this.#send(key);
    this.#close(key).focus();
  }

  async #send(key) {
    if (this.#isBusy) return;
    const changed = [...this.#open].filter(([, editor]) => editor.isChanged);
    const editors = [...this.#open.values()];
    this.#isBusy = true;
    for (const editor of editors) editor.wait(true);
    const changes = Object.fromEntries(changed.map(([field, { input }]) => [field, input.value]));
    const reply = await this.apply(changes, this.#answers, key).catch((error) => ({ text: error.message }));
    this.#isBusy = false;
    for (const editor of editors) editor.wait(false);
    const editor = this.#open.get(reply?.field ?? key);
    if (!reply || !editor) return;
    if (reply.kind !== "question") return editor.refuse(reply.text);
    editor.ask(reply, (text) => {
      this.#answers.push({ question: reply.text, text });
      this.#send(key);
    });
  }
}
