// What every signed-in page does first: finds out who is there, or sends them to sign in and back again.

import { get } from "./api.js";
import { CHORD, byId, el } from "./dom.js";
import { startLive } from "./live.js";

const RETURN_TO = "ledgerhand.return";
export const LAST_PLACE = "ledgerhand.place";
export const ROLES = ["viewer", "bookkeeper", "reviewer", "admin"];

export const may = (company, role) => ROLES.indexOf(company.role) >= ROLES.indexOf(role);

export function goSignIn() {
  sessionStorage.setItem(RETURN_TO, location.href);
  location.replace("signin");
}

export function goBack() {
  const place = sessionStorage.getItem(RETURN_TO) ?? "./";
  sessionStorage.removeItem(RETURN_TO);
  location.replace(place);
}

/** Shows an error, or with none clears it. */
export function showProblem(error) {
  Object.assign(byId("problem"), { hidden: !error, textContent: error?.message ?? "" });
}

/** Runs something that calls the service, and shows what went wrong. */
export async function attempt(work) {
  showProblem(null);
  try {
    await work();
  } catch (error) {
    if (error.status === 401) return goSignIn();
    showProblem(error);
    byId("problem").scrollIntoView({ block: "nearest" });
  }
}

/** Each company also gets `personId`, so that it says all that decides what can be done with a card. */
export async function whoIsHere() {
  const [me, { companies }] = await Promise.all([get(["me"]), get(["companies"])]);
  startLive();
  byId("to-people").hidden = !me.is_firm_admin;
  byId("to-account").title = `Signed in as ${me.name}`;
  for (const key of document.querySelectorAll("[data-chord]")) key.textContent = CHORD;
  return { me, companies: companies.map((company) => ({ ...company, personId: me.id })) };
}

export const options = (pairs, chosen) => pairs.map(([value, label]) => el("option", { value, selected: value === chosen }, label));

export const threadLink = (company, thread) => `./#${new URLSearchParams({ company, ...(thread && { thread }) })}`;
