// The message box: its keys, and keeping what was typed until the service has it.

import { Attachments } from "./attachments.js";
import { Completions } from "./completions.js";
import { byId, isAlt } from "./dom.js";
import { Hint } from "./hint.js";
import { Preview } from "./preview.js";
import { Recall } from "./recall.js";

export class Composer {
  box = byId("text");
  #preview = new Preview(this.box);
  #completions = new Completions(this.box);
  #hint = new Hint(this.box);
  #thread = null;
  #company = null;
  #key = null;
  #example = null;
  #recall = null;

  /** `on` has `sent()` and `problem(error)`. */
  constructor(on) {
    this.on = on;
    this.attachments = new Attachments({ changed: () => this.threadChanged(), problem: on.problem });
    this.box.addEventListener("keydown", (event) => this.#onKey(event));
    this.box.addEventListener("input", () => {
      this.#recall.stop();
      this.#onInput();
      this.#completions.update(this.#thread);
    });
    byId("composer").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  /** Each company keeps its own unsent text, so that it can't be sent to another by mistake. */
  attach(thread, company) {
    if (company.id !== this.#company?.id) this.#recall = new Recall(thread.api);
    [this.#thread, this.#company] = [thread, company];
    this.#key = `ledgerhand.text.${company.id}`;
    this.box.value = "";
    this.attachments.set([]);
    const interrupted = localStorage.getItem(`${this.#key}.sending`);
    localStorage.removeItem(`${this.#key}.sending`);
    this.#set(joined(interrupted !== thread.lastSent && interrupted, localStorage.getItem(this.#key)));
    this.box.focus();
  }

  /** Takes the place of another example, but not of the user's own text. */
  fill(example) {
    this.#set(joined(this.box.value !== this.#example && this.box.value, example));
    this.#example = example;
    this.box.focus();
  }

  /** Sends a picked choice, leaving whatever is typed in place. */
  answer(choice) {
    this.box.focus();
    if (this.#thread.isSending) return;
    if (this.#thread.question.choiceFor(this.box.value.trim())) this.#set("");
    this.#send(choice);
  }

  /** The same words can mean something else once a card or a question has come or gone. */
  threadChanged() {
    if (!this.#thread) return;
    this.#hint.update(this.#thread, this.attachments.files.length > 0);
    this.#showPreview();
  }

  /** `text` says why a key did nothing. */
  notify(text) {
    if (text) this.#completions.close();
    this.#hint.notify(text);
  }

  #set(text) {
    this.#recall.stop();
    this.#replace(text);
  }

  #replace(text) {
    this.box.value = text;
    this.#completions.close();
    this.#preview.clear();
    this.#onInput();
  }

  /** What a file holds, or what the reply on its way will change, can't be known yet. */
  #showPreview() {
    if (this.attachments.files.length > 0 || this.#thread.isSending) this.#preview.clear();
    else this.#preview.update(this.#thread, this.#company, this.#message());
  }

  /** What Enter would send. A digit stands for its choice, even where another choice is that digit. */
  #message() {
    const typed = this.box.value.trim();
    return (this.attachments.files.length === 0 && this.#thread.question?.choiceFor(typed)) || typed;
  }

  #onInput() {
    const { question } = this.#thread;
    const typed = this.box.value;
    this.#hint.notify(null);
    localStorage.setItem(this.#key, typed);
    question?.highlight(typed.trim());
    this.box.style.height = "auto";
    this.box.style.height = `${this.box.scrollHeight}px`;
    this.threadChanged();
  }

  #onKey(event) {
    // A bare digit may start `450` or `7-Eleven`, so it picks only with Enter or a modifier.
    const isPicking = isAlt(event) && /^Digit[1-9]$/.test(event.code);
    const picked = isPicking && this.#thread.question?.choiceFor(event.code.at(-1));
    if (picked) {
      event.preventDefault();
      return event.repeat || this.answer(picked);
    }
    // Enter and the arrows belong to the input method while it composes, as for Burmese.
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const handlers = {
      Enter: () => event.repeat || this.#submit() || true,
      ArrowUp: () => this.#step(1),
      ArrowDown: () => this.#step(-1),
      PageUp: () => scrollThread(-1),
      PageDown: () => scrollThread(1),
    };
    if (this.#completions.onKey(event) || handlers[event.key]?.()) event.preventDefault();
  }

  /** In the person's own text of several lines, the arrows move the caret. */
  #step(by) {
    const isOneLine = this.box.scrollHeight < 2 * parseFloat(getComputedStyle(this.box).lineHeight);
    const text = isOneLine || this.#recall.isStepping ? this.#recall.step(by, this.box.value) : null;
    if (text !== null) this.#replace(text);
    return text !== null;
  }

  #submit() {
    const [text, { files }] = [this.#message(), this.attachments];
    const [length, limit] = [[...text].length, Number(this.box.dataset.limit)];
    if ((!text && files.length === 0) || this.#thread.isSending) return;
    if (length > limit) {
      return this.on.problem(new Error(`That is ${length} characters, and the limit is ${limit}. Send it in parts.`));
    }
    if (text === this.box.value.trim()) this.#recall.add(text);
    this.#set("");
    this.attachments.set([]);
    this.#send(text, files);
  }

  async #send(text, files = []) {
    const [thread, key] = [this.#thread, this.#key];
    const giveBack = () => {
      const restored = joined(text, localStorage.getItem(key));
      if (key === this.#key) this.attachments.set([...files, ...this.attachments.files]);
      if (key === this.#key) this.#set(restored);
      else localStorage.setItem(key, restored);
    };
    localStorage.setItem(`${key}.sending`, text);
    this.on.problem(null);
    try {
      const replies = await thread.send(text, files);
      if (replies.length > 0 && replies.every((reply) => reply.kind === "error")) giveBack();
      this.on.sent();
    } catch (error) {
      if (localStorage.getItem(`${key}.sending`) === text) giveBack();
      this.on.problem(error);
    }
    localStorage.removeItem(`${key}.sending`);
  }
}

function scrollThread(pages) {
  byId("scroller").scrollTop += pages * 0.8 * byId("scroller").clientHeight;
  return true;
}

const joined = (...texts) => texts.filter(Boolean).join("\n");
