// The firm's people, for a firm admin.

import { get, send } from "../api.js";
import { button, byId, el, table, unseen } from "../dom.js";
import { ask, onSubmit, showSecret } from "../forms.js";
import { loadPage, redrawing } from "../settings.js";
import { attempt, whoIsHere } from "../shell.js";

const showLink = (name, link) =>
  showSecret(`Link for ${name}`, "Send it to them yourself. It lets them choose a password, works once, and lasts 7 days.", link);

function row({ id, name, email, is_active: isActive, is_firm_admin: isFirmAdmin, has_password: hasPassword }) {
  const patch = (changes) => send("PATCH", ["people", id], changes);
  const change = (work) => redrawing(work, show);
  const switchOff = () =>
    ask(`Switch off ${name}?`, el("p", "Their sessions and API tokens end at once. What they did stays in the activity."), "Switch off", () => patch({ is_active: false }));
  const newLink = () => attempt(async () => showLink(name, (await send("POST", ["people", id, "link"])).link));
  const onchange = ({ target }) => change(() => patch({ is_firm_admin: target.checked }));
  const [tone, state] = !isActive ? ["neutral", "Switched off"] : hasPassword ? ["good", "Active"] : ["warning", "No password yet"];
  const actions = isActive
    ? [button("", newLink, "New link"), button("", () => change(switchOff), "Switch off")]
    : button("", () => change(() => patch({ is_active: true })), "Switch on");
  return el(
    "tr",
    el("td", name, el("small", email)),
    el("td", el(`span.status.${tone}`, state)),
    el("td", el("label.check", el("input", { type: "checkbox", checked: isFirmAdmin, "aria-label": `${name} is a firm admin`, onchange }), el("span.if-narrow", "Firm admin"))),
    el("td", el("div.buttons", actions)),
  );
}

async function show() {
  await whoIsHere();
  const { people } = await get(["people"]);
  const columns = ["Person", "Account", "Firm admin", unseen("Actions")].map((label) => ({ label }));
  byId("people").replaceChildren(table("People", columns, people.map(row)));
  byId("firm").hidden = false;
}

onSubmit(byId("add"), async (given) => {
  const { name, link } = await send("POST", ["people"], given);
  byId("add").reset();
  showLink(name, link);
  await show();
});
loadPage(show);
