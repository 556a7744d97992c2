// A dialog in which typing narrows a list, and Enter picks from it.

import { button, el, unseen } from "./dom.js";
import { Listbox } from "./listbox.js";

const plain = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();

/** The items whose `label` and `note` hold every typed word. Labels that start with the words come first. */
export function narrowed(items, typed) {
  const query = plain(typed).trim();
  const fits = ({ label, note = "" }) => query.split(/\s+/).every((word) => plain(`${label} ${note}`).includes(word));
  const leads = ({ label }) => plain(label).startsWith(query);
  return items.filter(fits).sort((one, other) => leads(other) - leads(one));
}

/**
 * `items` are {label, note, go()}, or a promise of them. `none` is said when nothing fits.
 * `beside(typed)` may give an element to show with the list, and `heading` names the list then.
 */
export async function find({ title, prompt, none, items, beside, heading }) {
  if (document.querySelector("dialog")) return;
  let all = Array.isArray(items) ? items : null;
  const box = el("input", { "aria-label": prompt, placeholder: prompt, autocomplete: "off", spellcheck: "false" });
  const [node, status, aside] = [el("ul", { id: "found", "aria-label": heading ?? title }), el("p.quiet", { role: "status" }), el("div.beside")];
  const shut = button(".shut", close, el("kbd", { "aria-hidden": "true" }, "Esc"), unseen("Close"));
  const results = el("div.results", heading && el("h2", heading), node, status);
  const dialog = el("dialog.finder", { "aria-label": title }, el("header", box, shut), el("div.found", beside && aside, results));
  const list = new Listbox(box, node, ({ label, note }) => [el("span", label), " ", el("small", note)], pick);

  // The close event comes later, and the next key must already find the dialog gone.
  function close() {
    dialog.close();
    dialog.remove();
  }

  function pick(item) {
    close();
    item.go();
  }

  function show() {
    aside.replaceChildren(beside?.(box.value) || "");
    list.show(narrowed(all ?? [], box.value));
    status.textContent = !all ? "Loading…" : list.current ? "" : none;
  }

  box.addEventListener("input", show);
  box.addEventListener("keydown", (event) => {
    if (event.isComposing || !(list.move(event) || event.key === "Enter")) return;
    event.preventDefault();
    if (event.key === "Enter" && !event.repeat && list.current) pick(list.current);
  });
  // No key pressed here is meant for the page behind, even one that closes the dialog.
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Escape" && !event.isComposing) close();
  });
  dialog.addEventListener("click", ({ target }) => target === dialog && close());
  dialog.addEventListener("close", close);
  document.body.appendChild(dialog).showModal();
  show();
  if (all) return;
  try {
    all = await items;
    show();
  } catch (error) {
    status.textContent = error.message;
  }
}
