// A person's own tokens, password and session.

import { get, send } from "../api.js";
import { button, byId, el, table, unseen } from "../dom.js";
import { capital, day } from "../format.js";
import { ask, onSubmit, showSecret } from "../forms.js";
import { loadPage } from "../settings.js";
import { ROLES, attempt, options, whoIsHere } from "../shell.js";

function row({ id, name, role, created, expires }) {
  const advice = el("p", "Whatever uses it stops working at once. This can’t be undone.");
  const revoke = async () => {
    if (!(await ask(`Revoke “${name}”?`, advice, "Revoke", () => send("DELETE", ["me", "tokens", id])))) return;
    byId("token").elements.name.focus();
    await attempt(show);
  };
  const cells = [name, capital(role), day(created), day(expires)].map((text) => el("td", text));
  return el("tr", cells, el("td.numeric", button("", revoke, "Revoke", unseen(` ${name}`))));
}

async function show() {
  const [{ me }, { tokens }] = await Promise.all([whoIsHere(), get(["me", "tokens"])]);
  byId("name").textContent = me.name;
  byId("email").textContent = `${me.email}${me.is_firm_admin ? " · firm admin" : ""}`;
  const { current } = byId("password").elements;
  current.required = me.has_password;
  current.closest("label").hidden = !me.has_password;
  byId("password").querySelector("button").textContent = me.has_password ? "Change password" : "Set password";
  const columns = ["Token", "Highest role", "Made", "Expires", unseen("Actions")].map((label) => ({ label }));
  byId("tokens").replaceChildren(tokens.length > 0 ? table("API tokens", columns, tokens.map(row)) : el("p.quiet", "You have none. A script or an assistant needs one to act as you."));
}

onSubmit(byId("token"), async (given) => {
  const { token } = await send("POST", ["me", "tokens"], given);
  byId("token").reset();
  showSecret("Your new token", "Copy it now: it isn’t shown again. Send it as a bearer token.", token);
  await show();
});
onSubmit(byId("password"), async (given) => {
  await send("POST", ["me", "password"], given);
  byId("password").reset();
  await show();
  return "Your password is saved.";
});
byId("sign-out").addEventListener("click", () =>
  attempt(async () => {
    await send("DELETE", ["session"]);
    // Unsent text is this person's, and the next one at this computer may not be in the same companies.
    localStorage.clear();
    location.replace("signin");
  }),
);
byId("token").elements.role.append(...options(["assistant", ...ROLES].map((role) => [role, capital(role)]), "bookkeeper"));
byId("mcp").textContent = new URL("mcp", location.href);
loadPage(show);
