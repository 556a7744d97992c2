// The files that wait in the composer: picked, dropped anywhere on the page, or pasted.

import { button, byId, el, unseen } from "./dom.js";

export class Attachments {
  files = [];

  /** `on` has `changed()` and `problem(error)`. */
  constructor(on) {
    this.on = on;
    const [picker, box] = [byId("picker"), byId("text")];
    byId("attach").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      this.add(picker.files);
      picker.value = "";
    });
    box.addEventListener("paste", (event) => this.#onPaste(event, Number(box.dataset.limit)));
    for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, (event) => this.#onDrag(event));
  }

  add(files) {
    const { mostBytes, mostFiles } = byId("picker").dataset;
    const all = [...this.files, ...files];
    const large = all.find(({ size }) => size > Number(mostBytes));
    if (large) return this.on.problem(new Error(`${large.name} is over ${mostBytes / 1e6} MB. Split it into smaller files.`));
    if (all.length > Number(mostFiles)) return this.on.problem(new Error(`A message takes at most ${mostFiles} files.`));
    this.on.problem(null);
    this.set(all);
    byId("text").focus();
  }

  set(files) {
    this.files = files;
    const remove = (file) => () => this.set(this.files.filter((other) => other !== file));
    const chip = (file) => el("li", el("span", file.name), button("", remove(file), el("span", { "aria-hidden": "true" }, "×"), unseen(`Remove ${file.name}`)));
    byId("attached").replaceChildren(...files.map(chip));
    this.on.changed();
  }

  #onDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    byId("composer").classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") this.add(event.dataTransfer.files);
  }

  /** Spreadsheets put a picture of the copied cells beside their text, so text comes first. */
  #onPaste(event, limit) {
    const text = event.clipboardData.getData("text/plain");
    const isLongTable = text.length > limit / 2 && text.includes("\t");
    const files = isLongTable ? [new File([text], "pasted.txt")] : text ? [] : [...event.clipboardData.files];
    if (files.length === 0) return;
    event.preventDefault();
    this.add(files);
  }
}
