// Wires the page together. The address holds the company and the thread, so a reload or a link comes back to them.

import { companyApi } from "../api.js";
import { Composer } from "../composer.js";
import { button, byId, el } from "../dom.js";
import { figure, goSignIn, may, showProblem as showText, whoIsHere } from "../shell.js";
import { Thread } from "../thread.js";

const LAST_PLACE = "ledgerhand.place";
const REFRESH_MS = 15_000;

let company = null;
let thread = null;
let openings = 0;
const composer = new Composer({ sent: onSent, problem: showProblem });

const placeOf = (companyId, threadId) => `#${new URLSearchParams({ company: companyId, ...(threadId && { thread: threadId }) })}`;

function showProblem(error) {
  if (error?.status === 401) document.body.dataset.screen = "signed-out";
  showText(error);
}

function rememberPlace() {
  const place = placeOf(company.id, thread.id);
  history.replaceState(null, "", place);
  localStorage.setItem(LAST_PLACE, place);
}

function onSent() {
  rememberPlace();
  if (byId("threads").value !== thread.id) listThreads();
}

async function listThreads() {
  const listed = thread;
  const threads = await listed.api.threads().catch(() => []);
  if (listed !== thread) return;
  const options = threads.map(({ id, title }) => el("option", { value: id, selected: id === thread.id }, title));
  byId("threads").replaceChildren(el("option", { value: "", hidden: true }, "Earlier threads"), ...options);
  byId("threads").hidden = threads.length === 0;
}

async function listExamples() {
  const listed = thread;
  const examples = await listed.api.examples().catch(() => []);
  const item = ({ kind, text }) => el("li", button("", () => composer.fill(text), el("span", kind), " ", text));
  if (listed === thread) byId("examples").replaceChildren(...examples.map(item));
}

async function open() {
  const opening = ++openings;
  const place = new URLSearchParams((location.hash || localStorage.getItem(LAST_PLACE) || "").slice(1));
  try {
    const { companies } = await whoIsHere();
    const named = companies.find(({ id }) => id === place.get("company"));
    if (companies.length === 0) return location.replace("companies");
    const opened = await loadThread(named ?? companies[0], named ? place.get("thread") : null);
    if (opening === openings) showThread(companies, named ?? companies[0], opened);
  } catch (error) {
    if (error.status === 401 && !thread) return goSignIn();
    byId("unavailable-reason").textContent = error.message;
    document.body.dataset.screen = error.status === 401 ? "signed-out" : "unavailable";
  }
}

async function loadThread(chosen, threadId) {
  const on = { answer: (text) => composer.answer(text), changed: () => composer.showHint(), problem: showProblem };
  const loaded = new Thread(companyApi(chosen.id), chosen, threadId, on);
  try {
    await loaded.load();
  } catch (error) {
    if (error.status !== 404) throw error;
    loaded.id = null;
  }
  return loaded;
}

function showThread(companies, chosen, opened) {
  [company, thread] = [chosen, opened];
  document.title = `${company.name} · Ledgerhand`;
  document.body.dataset.screen = "thread";
  const options = companies.map(({ id, name }) => el("option", { value: id, selected: id === company.id }, name));
  byId("company").replaceChildren(...options);
  byId("thread").replaceChildren(thread.node);
  byId("promise").textContent = promiseTo(company);
  byId("disconnected").hidden = company.connection === "connected";
  byId("to-connection").href = `companies${placeOf(company.id)}`;
  showProblem(null);
  rememberPlace();
  composer.attach(thread, company.id);
  byId("scroller").scrollTop = byId("scroller").scrollHeight;
  listThreads();
  byId("examples").replaceChildren();
  if (!thread.id) listExamples();
}

function promiseTo({ settings: { auto_approve_up_to: cap }, currency, ...seat }) {
  if (!may(seat, "bookkeeper")) return "As a viewer, you can ask questions about the books.";
  if (cap !== null) return `Type it as you’d jot it down. Auto-approve is on: a plain card of up to ${figure(cap)} ${currency} posts at once.`;
  return `Type it as you’d jot it down. You get a card to check, and nothing reaches QuickBooks until ${may(seat, "reviewer") ? "you confirm" : "a reviewer confirms"} it.`;
}

function confirmByChord() {
  if (composer.box.value.trim()) return "Send or clear what you’ve typed before confirming.";
  if (thread.isSending) return "Wait for the reply before confirming.";
  if (thread.question) return "Answer the question first, or use the card’s Confirm button.";
  return thread.cards.confirmByChord();
}

document.addEventListener("keydown", (event) => {
  if (document.body.dataset.screen !== "thread" || document.querySelector("dialog")) return;
  const isChord = event.ctrlKey || event.metaKey;
  if (isChord && event.key === "Enter") {
    event.preventDefault();
    if (!event.repeat) composer.showHint(confirmByChord());
  } else if (!isChord && !event.altKey && /^\S$/u.test(event.key) && !event.target.matches("select")) {
    composer.box.focus();
  }
});

byId("company").addEventListener("change", ({ target }) => (location.hash = placeOf(target.value)));
byId("threads").addEventListener("change", ({ target }) => (location.hash = placeOf(company.id, target.value)));
byId("new-thread").addEventListener("click", () => {
  location.hash = placeOf(company.id);
  composer.box.focus();
});
byId("retry").addEventListener("click", open);
addEventListener("hashchange", open);
addEventListener("focus", () => (document.body.dataset.screen === "signed-out" ? open() : thread?.refresh()));
// A reviewer may confirm or reject a waiting card at any time.
setInterval(() => !document.hidden && thread?.cards.isAnyStaged && thread.refresh(), REFRESH_MS);
addEventListener("offline", () => showProblem(new Error("You’re offline. What you type is kept.")));
addEventListener("online", () => showProblem(null));
open();
