// The message box: its keys, its history, and keeping what was typed until the service has it.

import { Attachments } from "./attachments.js";
import { CHORD, IS_MAC, byId, el } from "./dom.js";

// A bare digit may start `450` or `7-Eleven`, so it picks only with Enter or this key. On a Mac, Option types symbols.
const PICK_KEY = IS_MAC ? "Ctrl" : "Alt";
const PROMPTS = { none: "Type an entry or a question", question: "Type your answer", choices: "Pick one, or type another answer" };

export class Composer {
  box = byId("text");
  #thread = null;
  #key = null;
  #example = null;
  #recalled = 0;

  /** `on` has `sent()` and `problem(error)`. */
  constructor(on) {
    this.on = on;
    this.attachments = new Attachments({ changed: () => this.showHint(), problem: on.problem });
    this.box.addEventListener("keydown", (event) => this.#onKey(event));
    this.box.addEventListener("input", () => this.#onInput());
    byId("composer").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  /** Each company keeps its own unsent text, so that it can't be sent to another by mistake. */
  attach(thread, companyId) {
    this.#thread = thread;
    this.#key = `ledgerhand.text.${companyId}`;
    this.attachments.set([]);
    const interrupted = localStorage.getItem(`${this.#key}.sending`);
    localStorage.removeItem(`${this.#key}.sending`);
    this.#set(joined(interrupted !== thread.history.at(-1) && interrupted, localStorage.getItem(this.#key)));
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

  showHint(text) {
    const { question, cards } = this.#thread;
    const typed = this.box.value.trim();
    const chosen = question?.choiceFor(typed);
    const keys = [];
    this.box.placeholder = PROMPTS[question ? (question.choices.length > 0 ? "choices" : "question") : "none"];
    if (!typed && question?.choices.length > 1) {
      const digits = `1–${Math.min(9, question.choices.length)}`;
      keys.push([digits, "then Enter picks"], [`${PICK_KEY} ${digits}`, "at once"]);
    }
    if (this.attachments.files.length > 0) keys.splice(0, Infinity, ["Enter", "sends the file. Say what it is, or leave that to Ledgerhand."]);
    else if (chosen) keys.push(["Enter", `answers “${chosen}”`]);
    else if (!typed && !question && cards.isAnyMineToConfirm) keys.push([CHORD, "confirms. To change the card, say what’s different."]);
    if (keys.length === 0) keys.push(["Enter", "sends"], ["Shift Enter", "new line"], ["↑", "recalls"]);
    byId("hint").replaceChildren(...(text ? [el("b", text)] : keys.map(([key, does]) => el("span", el("kbd", key), ` ${does}`))));
  }

  #set(text) {
    this.box.value = text;
    this.#onInput();
  }

  #onInput() {
    const { question } = this.#thread;
    const typed = this.box.value;
    localStorage.setItem(this.#key, typed);
    this.#recalled = 0;
    question?.highlight(typed.trim());
    this.box.style.height = "auto";
    this.box.style.height = `${this.box.scrollHeight}px`;
    this.showHint();
  }

  #onKey(event) {
    const isPicking = (IS_MAC ? event.ctrlKey && !event.altKey : event.altKey && !event.ctrlKey) && /^Digit[1-9]$/.test(event.code);
    const picked = isPicking && this.#thread.question?.choiceFor(event.code.at(-1));
    if (picked) {
      event.preventDefault();
      return event.repeat || this.answer(picked);
    }
    // Enter and the arrows belong to the input method while it composes, as for Burmese.
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const handlers = {
      Enter: () => event.repeat || this.#submit() || true,
      ArrowUp: () => this.#recall(1),
      ArrowDown: () => this.#recall(-1),
    };
    if (handlers[event.key]?.()) event.preventDefault();
  }

  /** Steps through history only while nothing typed would be overwritten. */
  #recall(step) {
    const { history } = this.#thread;
    const depth = this.#recalled + step;
    if ((this.box.value && !this.#recalled) || depth < 0 || depth > history.length) return false;
    this.#set(depth ? history.at(-depth) : "");
    this.#recalled = depth;
    return true;
  }

  #submit() {
    const typed = this.box.value.trim();
    const { files } = this.attachments;
    const text = (files.length === 0 && this.#thread.question?.choiceFor(typed)) || typed;
    const [length, limit] = [[...text].length, Number(this.box.dataset.limit)];
    if ((!text && files.length === 0) || this.#thread.isSending) return;
    if (length > limit) {
      return this.on.problem(new Error(`That is ${length} characters, and the limit is ${limit}. Send it in parts.`));
    }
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

const joined = (...texts) => texts.filter(Boolean).join("\n");
