// The list of companies, and one company's connection, settings and members.

import { get, send } from "../api.js";
import { button, byId, el, table, unseen } from "../dom.js";
import { capital, day, figure } from "../format.js";
import { ask, onSubmit } from "../forms.js";
import { loadPage, redrawing } from "../settings.js";
import { ROLES, attempt, may, options, threadLink, whoIsHere } from "../shell.js";

const STATES = {
  connected: ["good", "Connected", (since) => `Connected to QuickBooks on ${since}.`],
  reconnect: ["danger", "Needs reconnecting", (since) => `Intuit stopped accepting this company’s sign-in on ${since}. Its waiting cards are kept, and can be confirmed once an admin reconnects it.`],
  disconnected: ["neutral", "Disconnected", (since) => `Disconnected on ${since}. Its cards and activity are kept.`],
};
const ROLE_OPTIONS = ROLES.map((role) => [role, capital(role)]);
let company = null;

const path = (...rest) => ["companies", company.id, ...rest];
const stateOf = ({ connection }) => el(`span.status.${STATES[connection][0]}`, STATES[connection][1]);
const authorize = (route) => attempt(async () => (location.href = (await send("POST", route)).url));

async function show() {
  const { me, companies } = await whoIsHere();
  company = companies.find(({ id }) => id === new URLSearchParams(location.hash.slice(1)).get("company"));
  await (company ? showOne(me) : showAll(me, companies));
  byId("all").hidden = Boolean(company);
  byId("one").hidden = !company;
}

function showAll(me, companies) {
  const cap = ({ auto_approve_up_to: limit }) => (limit === null ? "Off" : `Up to ${figure(limit)}`);
  const row = (one) =>
    el("tr", [el("a", { href: `#company=${one.id}` }, one.name), capital(one.role), cap(one.settings), stateOf(one)].map((cell) => el("td", cell)));
  const columns = ["Company", "Your role", "Auto-approve", "QuickBooks"].map((label) => ({ label }));
  byId("companies").replaceChildren(companies.length > 0 ? table("Companies", columns, companies.map(row)) : "");
  Object.assign(byId("connect"), { hidden: !me.is_firm_admin, disabled: !me.intuit.has_keys });
  byId("no-keys").hidden = me.intuit.has_keys || !me.is_firm_admin;
  byId("redirect-uri").textContent = me.intuit.redirect_uri;
  byId("none").hidden = companies.length > 0;
  byId("none").textContent = me.is_firm_admin
    ? "No company is connected yet. Intuit will ask which one to connect, and you become its admin here."
    : "You aren’t in any company yet. Ask one of its admins to give you a role.";
}

async function showOne(me) {
  const isAdmin = may(company, "admin");
  byId("name").textContent = company.name;
  byId("state").replaceChildren(stateOf(company));
  byId("connection").textContent = `${STATES[company.connection][2](day(company.connection_since))} Company ID ${company.realm}.`;
  byId("open").href = threadLink(company.id);
  byId("to-sources").href = `sources#company=${company.id}`;
  for (const node of document.querySelectorAll(".for-admin")) node.hidden = !isAdmin;
  byId("reconnect").classList.toggle("primary", company.connection !== "connected");
  byId("disconnect").hidden ||= company.connection === "disconnected";
  byId("settings").reset();
  byId("limits").disabled = !isAdmin;
  byId("currency").textContent = `Amounts are in ${company.currency ?? "the home currency"}. Empty is off.`;
  for (const [name, value] of Object.entries(company.settings)) byId("settings").elements[name].value = value ?? "";
  if (!isAdmin) return;
  const [{ members }, { people }] = await Promise.all([get(path("members")), me.is_firm_admin ? get(["people"]) : { people: [] }]);
  byId("members").replaceChildren(table("Members", [{ label: "Person" }, { label: "Role" }, { label: unseen("Actions") }], members.map(member)));
  const others = people.filter(({ id, is_active }) => is_active && !members.some((one) => one.id === id));
  byId("known").replaceChildren(...options(others.map(({ email, name }) => [email, name])));
}

function member({ id, name, email, role, is_active: isActive }) {
  const onchange = ({ target }) => redrawing(() => send("PUT", path("members"), { email, role: target.value }), show);
  const remove = () => {
    const advice = el("p", `They can no longer see ${company.name}. What they did stays in the activity.`);
    return ask(`Remove ${name}?`, advice, "Remove", () => send("DELETE", path("members", id)));
  };
  return el(
    "tr",
    el("td", name, !isActive && " (switched off)", el("small", email)),
    el("td", el("select", { "aria-label": `Role of ${name}`, onchange }, options(ROLE_OPTIONS, role))),
    el("td.numeric", button("", () => redrawing(remove, show), "Remove", unseen(` ${name}`))),
  );
}

async function disconnect() {
  let revoked;
  const advice = el("p", "Nothing can be staged or posted until it is reconnected. Its waiting cards and its activity are kept.");
  const work = async () => ({ revoked } = await send("POST", path("disconnect")));
  if (!(await ask(`Disconnect ${company.name}?`, advice, "Disconnect", work))) return;
  await show();
  if (!revoked) throw new Error("Ledgerhand has forgotten the sign-in, but Intuit didn’t confirm revoking it. Disconnect the app in QuickBooks too.");
}

onSubmit(byId("settings"), async (typed) => {
  await send("PUT", path("settings"), Object.fromEntries(Object.entries(typed).map(([name, value]) => [name, value || null])));
  return "Saved.";
});
onSubmit(byId("seat"), async (seating) => {
  await send("PUT", path("members"), seating);
  byId("seat").reset();
  await show();
});
byId("seat").elements.role.append(...options(ROLE_OPTIONS, "bookkeeper"));
byId("connect").addEventListener("click", () => authorize(["connections"]));
byId("reconnect").addEventListener("click", () => authorize(path("reconnect")));
byId("disconnect").addEventListener("click", () => attempt(disconnect));
loadPage(show);
