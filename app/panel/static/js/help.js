// `?` shows the page's keys and examples of what can be typed. A page lists its keys with `listKeys`.

import { get } from "./api.js";
import { el } from "./dom.js";
import { find, narrowed } from "./finder.js";

export const PICKED_EXAMPLE = "ledgerhand.example";

let listed = [];
let examples = {
  own: () => [],
  use(text) {
    sessionStorage.setItem(PICKED_EXAMPLE, text);
    location.assign("./");
  },
};

/** `listKeys([["J", "Moves down"], [CHORD, "Confirms"]])` */
export function listKeys(pairs) {
  listed = pairs;
}

/** For a page with a message box: `own()` gives {kind, text} examples to list first, and `use(text)` takes a picked one. */
export function takeExamples(own, use) {
  examples = { own, use };
}

function drawKeys(typed) {
  const keys = [...listed, ["?", "Shows this"]].map(([label, note]) => ({ label, note }));
  const rows = narrowed(keys, typed).map(({ label, note }) => el("div", el("dt", el("kbd", label)), el("dd", note)));
  return rows.length > 0 && el("section", { tabindex: 0, "aria-label": "Keys" }, el("h2", "Keys"), el("dl", rows));
}

function showHelp() {
  const item = ({ kind, text }) => ({ label: text, note: kind, go: () => examples.use(text) });
  find({
    title: "Keys and examples",
    prompt: "Search keys and examples",
    heading: "Examples",
    none: "No example fits. Try another word, such as refund, journal or overdue.",
    items: get(["examples"]).then((general) => [...examples.own(), ...general.examples].map(item)),
    beside: drawKeys,
  });
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const isTyping = target.matches("input:not([type=checkbox], [type=radio]), textarea") && !(target.id === "text" && target.value === "");
  if (event.key !== "?" || event.isComposing || isTyping || document.querySelector("dialog")) return;
  event.preventDefault();
  event.stopPropagation();
  showHelp();
}, { capture: true });
for (const opener of document.querySelectorAll("[data-help]")) opener.addEventListener("click", showHelp);
