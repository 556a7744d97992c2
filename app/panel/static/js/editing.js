// Changes a waiting card's values in place. The service reads the words and builds a new card; nothing is patched here.

import { announce, button, el, prose } from "./dom.js";
import { Latest } from "./latest.js";
import { Listbox } from "./listbox.js";

const HINT = "Enter applies · Esc leaves it · Tab goes on to another";
let made = 0;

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

/** One open field: a text box in the value's place, and below it the names, question or error that belong to it. */
class Editor {
  #was;
  #said = el("div", { id: `said-${++made}` });
  #names = null;
  #isAccepting = false;
  #latest = new Latest((found) => (this.#isAccepting && found?.length > 0 ? this.#accept(found[0]) : this.#names.show(found ?? [], true)));

  constructor(offer, text, opener, complete, on) {
    Object.assign(this, { offer, opener, on });
    this.#was = text;
    const attributes = { "aria-label": offer.label, "aria-describedby": this.#said.id, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    this.input = el("input.editor", { ...attributes, value: text, placeholder: offer.label, maxlength: 4000, enterkeyhint: "done" });
    const list = complete && el("ul.names", { id: `names-${made}`, "aria-label": "Names" });
    this.note = placeBelow(opener, el("div.editor-note", list, this.#said));
    if (complete) this.#names = new Listbox(this.input, list, ({ name }) => name, (item) => this.#accept(item));
    opener.hidden = true;
    opener.after(this.input);
    this.#hint();
    this.input.addEventListener("input", () => {
      this.#hint();
      this.#isAccepting = false;
      if (complete) this.#latest.ask(() => complete(this.input.value));
    });
    for (const node of [this.input, this.note]) node.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get isChanged() {
    return this.input.value.trim() !== this.#was;
  }

  /** Returns the button that it stood in for. */
  close() {
    this.#latest.forget();
    this.input.remove();
    this.note.remove();
    this.opener.hidden = false;
    return this.opener;
  }

  wait(isWaiting) {
    Object.assign(this.input, { readOnly: isWaiting, ariaBusy: isWaiting });
    this.#closeNames();
  }

  refuse(text) {
    this.input.ariaInvalid = true;
    this.#say(el("p.callout.danger", { role: "alert" }, prose(text)));
    this.input.focus();
  }

  ask({ text, choices, preselected, takes_words: takesWords }, answer) {
    const buttons = choices.map((choice) => button(".chip", () => answer(choice), choice));
    const onkeydown = ({ key, ctrlKey, metaKey, target }) => key === "Enter" && !ctrlKey && !metaKey && target.value.trim() && answer(target.value);
    const box = takesWords && el("input", { "aria-label": text, placeholder: choices.length > 0 ? "Or type it" : "Type it", autocomplete: "off", onkeydown });
    const group = el("div.callout.warning", { role: "group", "aria-label": "Question", tabindex: -1 }, el("p", prose(text)), el("div.chips", buttons, box));
    this.#say(group);
    // With no choice preselected, a second Enter must not pick one.
    (buttons[preselected] ?? (choices.length === 0 ? box : group)).focus();
    announce(text);
  }

  #say(node) {
    this.#said.replaceChildren(node);
    this.note.scrollIntoView({ block: "nearest" });
  }

  #hint() {
    this.input.ariaInvalid = null;
    this.#said.replaceChildren(el("p.note", this.offer.is_optional ? `${HINT} · Empty clears it` : HINT));
  }

  #closeNames() {
    this.#latest.forget();
    this.#names?.show([]);
  }

  #accept({ name }) {
    this.input.value = name;
    this.#closeNames();
  }

  #onKey(event) {
    // The page's own keys, the chord among them, mean nothing here.
    event.stopPropagation();
    if (event.isComposing) return;
    const [name, isInBox] = [this.#names?.current, event.target === this.input];
    const isChord = event.ctrlKey || event.metaKey;
    if (event.key === "Escape") name ? this.#closeNames() : this.on.leave();
    else if (event.key === "Enter" && (isChord || event.repeat)) event.preventDefault();
    else if (!isInBox) return;
    else if (event.key === "Enter") {
      // A name that an arrow moved to is taken. Otherwise the words go as typed.
      if (name && this.input.hasAttribute("aria-activedescendant")) this.#accept(name);
      this.on.enter();
    } else if (event.key === "Tab" && this.#latest.isWaiting && !event.shiftKey) this.#isAccepting = true;
    else if (event.key === "Tab" && name && !event.shiftKey) this.#accept(name);
    else if (event.key === "Tab") return this.isChanged || this.on.leave();
    else if (!this.#names?.move(event)) return;
    event.preventDefault();
  }
}

/** Returns what to remove again. In a table it gets a row of its own, which no cell's width confines. */
function placeBelow(opener, note) {
  const row = opener.closest("tr");
  const placed = row ? el("tr.editor-row", el("td", { colspan: row.cells.length }, note)) : note;
  const neighbour = row ?? opener.closest(".totals, .chips");
  if (neighbour) neighbour.after(placed);
  else opener.closest("dd").append(placed);
  return placed;
}
