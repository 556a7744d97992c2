// Going to another company or thread by typing part of its name.

import { find } from "./finder.js";
import { moment } from "./format.js";

const RECENT = "ledgerhand.recent";

const recent = () => JSON.parse(localStorage.getItem(RECENT) ?? "[]");

export function noteVisit(company) {
  localStorage.setItem(RECENT, JSON.stringify([...new Set([company.id, ...recent()])]));
}

/** The last one visited comes first, so that Enter alone goes back to it, and the open one comes last. */
export function switchCompany(companies, current, go) {
  const visited = recent();
  const place = ({ id }) => (id === current.id ? Infinity : visited.includes(id) ? visited.indexOf(id) : visited.length);
  const note = ({ id, role, currency, connection }) =>
    [id === current.id && "open now", connection !== "connected" && "needs reconnecting", currency, role].filter(Boolean).join(" · ");
  const ordered = companies.toSorted((one, other) => place(one) - place(other) || one.name.localeCompare(other.name));
  const items = ordered.map((company) => ({ label: company.name, note: note(company), go: () => go(company.id) }));
  find({ title: "Companies", prompt: "Switch company", none: "None of your companies has that name.", items });
}

export function switchThread(api, go) {
  const item = ({ id, title, updated }) => ({ label: title, note: moment(updated), go: () => go(id) });
  const items = api.threads().then((threads) => threads.map(item));
  find({ title: "Threads", prompt: "Open an earlier thread", none: "No thread of yours in this company fits.", items });
}
