// One open field of a card: a text box in the value's place, and below it the names, question or error that belong to it.

import { announce, button, el, prose } from "./dom.js";
import { Latest } from "./latest.js";
import { Listbox } from "./listbox.js";

const HINT = "Enter applies · Esc leaves it · Tab goes on to another";
let made = 0;

export class Editor {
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
