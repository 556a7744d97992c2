// Forms and dialogs.

import { button, el } from "./dom.js";

/** `work(values)` may return a word of success. An error shows in the form, which keeps what was typed. */
export function onSubmit(form, work) {
  const note = el("p.callout", { role: "alert", hidden: true });
  const say = (text, tone) => Object.assign(note, { hidden: !text, textContent: text ?? "", className: `callout ${tone}` });
  form.append(note);
  form.addEventListener("input", () => say(null));
  form.addEventListener("reset", () => say(null));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      say(await work(Object.fromEntries(new FormData(form))), "good");
    } catch (error) {
      say(error.message, "danger");
    }
    form.ariaBusy = null;
  });
}

/** Resolves to whether `work(values)` was done. Without `canCancel`, the dialog only tells something. */
export function ask(title, content, verb, work = () => {}, canCancel = true) {
  const go = el("button.primary", verb);
  const cancel = canCancel && button("", () => dialog.close(), "Cancel");
  const form = el("form", { method: "post" }, el("h2", title), content, el("div.buttons", cancel, go));
  const dialog = document.body.appendChild(el("dialog", { "aria-label": title }, form));
  onSubmit(form, async (values) => {
    await work(values);
    dialog.close("done");
  });
  // The keys that opened it may still be down, and must not also answer it.
  dialog.addEventListener("keydown", (event) => event.key === "Enter" && (event.repeat || event.ctrlKey || event.metaKey) && event.preventDefault());
  dialog.showModal();
  (form.querySelector("input") ?? go).focus();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    }),
  );
}

export function showSecret(title, advice, secret) {
  const box = el("input", { readonly: true, value: secret, "aria-label": title, onfocus: () => box.select() });
  // The clipboard's own API is missing on plain HTTP, which a firm's network may use.
  const copy = button("", () => {
    box.select();
    copy.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  }, "Copy");
  return ask(title, [el("p", advice), el("div.secret", box, copy)], "Done", undefined, false);
}
