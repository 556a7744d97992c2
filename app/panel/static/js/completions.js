// Names that could finish the word at the caret. Only Tab or a click changes the text: Enter sends it as it stands.

import { announce, byId, el } from "./dom.js";
import { Latest } from "./latest.js";
import { Listbox } from "./listbox.js";
import { toneOf } from "./words.js";

export class Completions {
  #latest = new Latest((found) => this.#show(found ?? []));
  #list;
  #caret = null;
  #isAccepting = false;

  constructor(box) {
    this.box = box;
    const draw = ({ name, kind }) => [el("span", name), " ", el("small", { "data-tone": toneOf(kind) }, kind.replace("_", " "))];
    this.#list = new Listbox(box, byId("completions"), draw, (item) => this.#acceptWhenFresh(item));
    box.addEventListener("blur", () => this.close());
    document.addEventListener("selectionchange", () => this.#isAtCaret || this.close());
  }

  get #isAtCaret() {
    return this.box.selectionStart === this.#caret && this.box.selectionEnd === this.#caret;
  }

  update(thread) {
    const { value, selectionEnd } = this.box;
    [this.#caret, this.#isAccepting] = [selectionEnd, false];
    if (!value.trim()) return this.close();
    this.#list.node.ariaBusy = true;
    // The service counts code points, and the browser UTF-16 units.
    this.#latest.ask(() => thread.api.completions(value, [...value.slice(0, selectionEnd)].length, thread.id));
  }

  close() {
    this.#latest.forget();
    this.#isAccepting = false;
    this.#show([]);
  }

  /** Returns whether the key was taken. */
  onKey(event) {
    const isOpen = Boolean(this.#list.current);
    if (event.key === "Escape") this.close();
    else if (event.key === "Tab" && isOpen) this.#acceptWhenFresh(this.#list.current);
    else return this.#list.move(event);
    return isOpen;
  }

  #show(found) {
    this.#list.node.ariaBusy = null;
    this.#list.show(found, true);
    const isAccepting = this.#isAccepting;
    this.#isAccepting = false;
    if (isAccepting && found.length > 0) this.#accept(found[0]);
  }

  /** A quick Tab can outrun the list. If the last letters rule out the name shown, it takes the first of the list to come. */
  #acceptWhenFresh(item) {
    const typed = [...this.box.value.slice(0, this.#caret)].slice(item.start).join("").toLowerCase();
    const stillFits = typed && item.text.toLowerCase().startsWith(typed);
    if (this.#latest.isWaiting && !stillFits) this.#isAccepting = true;
    else this.#accept(item);
  }

  #accept({ text, start, name, kind }) {
    const { box } = this;
    const from = [...box.value].slice(0, start).join("").length;
    box.setSelectionRange(from, this.#caret + (box.value[this.#caret] === " "));
    // Unlike setting the value, this leaves Ctrl+Z working.
    document.execCommand("insertText", false, /^[,;:.]/.test(box.value.slice(this.#caret)) ? text : `${text} `);
    this.close();
    announce(`${name}, ${kind}`);
  }
}
