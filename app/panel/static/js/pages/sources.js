// One company's sources of entries. The service describes each one's settings, and this draws them.

import { companyApi, get, send } from "../api.js";
import { button, byId, el } from "../dom.js";
import { ask, onSubmit } from "../forms.js";
import { loadPage } from "../settings.js";
import { options, whoIsHere } from "../shell.js";

let company = null;
const path = (...rest) => ["companies", company.id, "sources", ...rest];

function control({ name, kind, value, options: choices, required, is_saved: isSaved }) {
  if (kind === "choice") return el("select", { name, required }, options([["", "None"], ...choices], value));
  if (kind === "file") return el("input", { name, type: "file" });
  if (kind === "text") return el("input", { name, value, required, autocomplete: "off", spellcheck: "false" });
  const placeholder = isSaved && "Saved. Leave it empty to keep it.";
  return el("input", { name, type: "password", autocomplete: "new-password", required: required && !isSaved, placeholder });
}

function field(one) {
  const note = one.kind === "file" ? one.is_saved && "One is saved." : one.value && !one.is_saved && "Suggested.";
  const hint = [note, one.hint].filter(Boolean).join(" ");
  return el("label.field", { "data-kind": one.kind }, el("span", one.label), control(one), hint && el("small", hint));
}

/** A chosen file is uploaded first, and its ID is the setting. */
async function settingsOf(source, typed) {
  for (const { name, value } of source.fields.filter(({ kind }) => kind === "file")) {
    typed[name] = typed[name].name ? (await companyApi(company.id).upload(typed[name])).id : value;
  }
  return typed;
}

function draw(source, found) {
  const state = source.is_connected ? el("span.status.good", "Connected") : el("span.status.neutral", "Not connected");
  const disconnect = () => {
    const work = async () => form.replaceWith(draw(await send("DELETE", path(source.name))));
    return ask(`Disconnect ${source.title}?`, el("p", "Its settings and keys are forgotten. What it booked stays."), "Disconnect", work);
  };
  const form = el(
    "form.sheet.settings",
    { method: "post", "aria-label": source.title },
    el("header", el("h2", source.title), state),
    el("p.quiet", source.about),
    el("div.grid", source.fields.map(field)),
    el("div.buttons", el("button.primary", "Check and save"), source.is_connected && button("", disconnect, "Disconnect")),
    found && el("p.callout.good", { role: "status" }, `Saved. ${found}`),
  );
  onSubmit(form, async (typed) => {
    form.querySelector("[role=status]")?.remove();
    const saved = await send("PUT", path(source.name), await settingsOf(source, typed));
    const drawn = draw(saved, saved.found);
    form.replaceWith(drawn);
    drawn.querySelector(".primary").focus();
  });
  return form;
}

async function show() {
  const { companies } = await whoIsHere();
  company = companies.find(({ id }) => id === new URLSearchParams(location.hash.slice(1)).get("company"));
  if (!company) return location.replace("companies");
  Object.assign(byId("back"), { href: `companies#company=${company.id}`, textContent: `← ${company.name}` });
  const { sources } = await get(path());
  const jump = ({ title }, at) =>
    button("", () => {
      const form = byId("sources").children[at];
      form.querySelector("input, select").focus({ preventScroll: true });
      form.scrollIntoView();
    }, title);
  byId("jumps").replaceChildren(...sources.map(jump));
  byId("sources").replaceChildren(...sources.map((source) => draw(source)));
}

loadPage(show);
