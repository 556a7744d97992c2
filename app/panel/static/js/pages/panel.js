// Wires the page together. The address holds the company and the thread, so a reload or a link comes back to them.

import { companyApi } from "../api.js";
import { Composer } from "../composer.js";
import { ALT, CHORD, COMMAND, announce, button, byId, el, isAlt } from "../dom.js";
import { figure } from "../format.js";
import { PICKED_EXAMPLE, listKeys, takeExamples } from "../help.js";
import { followThread, onLive } from "../live.js";
import { LAST_PLACE, goSignIn, may, showProblem as showText, whoIsHere } from "../shell.js";
import { noteVisit, switchCompany, switchThread } from "../switcher.js";
import { Thread } from "../thread.js";

const KEYS = [
  ["Enter", "Sends what is in the box. In an empty box, takes a question’s preselected choice."],
  ["Shift Enter", "Starts a new line"],
  ["Tab", "Completes a name. ↑ ↓ choose another, and Esc closes the list."],
  ["↑ ↓", "Steps through what you have sent, or those that hold what you’ve typed"],
  [`${ALT} 1–9`, "Picks a question’s choice. So does its digit, then Enter."],
  [CHORD, "Confirms the waiting card"],
  ["Shift Tab", "Goes back to the card’s buttons and values; Enter on a value changes it. Any letter returns to the box."],
  ["PgUp PgDn", "Scrolls the thread"],
  ["undo", "Typed and sent, discards the waiting card, or undoes the posted one"],
  [`${COMMAND} K`, "Switches company"],
  [`${ALT} T`, "Opens an earlier thread"],
  [`${ALT} N`, "Starts a new thread"],
];

let [companies, company, thread, examples, openings] = [[], null, null, [], 0];
const composer = new Composer({ sent: rememberPlace, problem: showProblem });

const placeOf = (companyId, threadId) => `#${new URLSearchParams({ company: companyId, ...(threadId && { thread: threadId }) })}`;
const showScreen = (name) => (document.body.dataset.screen = name);
const isShowing = (name) => document.body.dataset.screen === name;

function showProblem(error) {
  if (error?.status === 401) showScreen("signed-out");
  showText(error);
}

function rememberPlace() {
  const place = placeOf(company.id, thread.id);
  history.replaceState(null, "", place);
  localStorage.setItem(LAST_PLACE, place);
}

async function listExamples() {
  const listed = thread;
  const found = await listed.api.examples().catch(() => []);
  const item = ({ kind, text }) => el("li", button("", () => composer.fill(text), el("span", kind), " ", text));
  if (listed !== thread) return;
  examples = found;
  byId("examples").replaceChildren(...examples.map(item));
}

/** An empty thread needs nothing from the service, so the very next key is typed in the company that was picked. */
function go(companyId, threadId) {
  history.pushState(null, "", placeOf(companyId, threadId));
  if (threadId) return open();
  const chosen = companies.find(({ id }) => id === companyId);
  const opening = ++openings;
  showThread(chosen, newThread(chosen, null));
  announce(`New thread in ${chosen.name}.`);
  whoIsHere().then((here) => opening === openings && showSeat(here.companies), () => {});
}

async function open() {
  const opening = ++openings;
  const place = new URLSearchParams((location.hash || localStorage.getItem(LAST_PLACE) || "").slice(1));
  showScreen("loading");
  try {
    ({ companies } = await whoIsHere());
    if (companies.length === 0) return location.replace("companies");
    const named = companies.find(({ id }) => id === place.get("company"));
    const opened = newThread(named ?? companies[0], named ? place.get("thread") : null);
    const isFound = await opened.load();
    if (opening !== openings) return;
    showThread(named ?? companies[0], opened);
    if (place.has("company") && !(named && isFound)) showText(new Error(`That ${named ? "thread" : "company"} isn’t one that you can open. This is a new thread in ${company.name}.`));
  } catch (error) {
    if (opening !== openings) return;
    if (error.status === 401 && !thread) return goSignIn();
    byId("unavailable-reason").textContent = error.message;
    showScreen(error.status === 401 ? "signed-out" : "unavailable");
    byId(error.status === 401 ? "sign-in" : "retry").focus();
  }
}

function newThread(chosen, threadId) {
  const on = { answer: (text) => composer.answer(text), changed: () => composer.threadChanged(), problem: showProblem };
  return new Thread(companyApi(chosen.id), chosen, threadId, on);
}

function showThread(chosen, opened) {
  [company, thread, examples] = [chosen, opened, []];
  showScreen("thread");
  showSeat(companies);
  byId("thread").replaceChildren(thread.node);
  showProblem(null);
  rememberPlace();
  noteVisit(company);
  composer.attach(thread, company);
  byId("scroller").scrollTop = byId("scroller").scrollHeight;
  byId("examples").replaceChildren();
  listExamples();
  const picked = sessionStorage.getItem(PICKED_EXAMPLE);
  sessionStorage.removeItem(PICKED_EXAMPLE);
  if (picked) composer.fill(picked);
}

/** The company's settings and the person's role in it can change while the page is open. */
function showSeat(latest) {
  companies = latest;
  Object.assign(company, companies.find(({ id }) => id === company.id));
  document.title = `${company.name} · Ledgerhand`;
  byId("company-name").textContent = company.name;
  byId("promise").textContent = promiseTo(company);
  byId("disconnected").hidden = company.connection === "connected";
  byId("to-connection").href = `companies${placeOf(company.id)}`;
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

const MOVES = {
  company: () => switchCompany(companies, company, (id) => (id === company.id ? composer.box.focus() : go(id))),
  threads: () => switchThread(thread.api, (id) => go(company.id, id)),
  "new-thread": () => go(company.id),
};

document.addEventListener("keydown", (event) => {
  if (!isShowing("thread") || document.querySelector("dialog")) return;
  const isChord = (event.ctrlKey || event.metaKey) && !event.altKey;
  const move = (isChord && event.code === "KeyK" && "company") || (isAlt(event) && { KeyT: "threads", KeyN: "new-thread" }[event.code]);
  if (move && !event.shiftKey) {
    event.preventDefault();
    MOVES[move]();
  } else if (isChord && event.key === "Enter") {
    event.preventDefault();
    if (!event.repeat) composer.notify(confirmByChord());
  } else if (!isChord && !event.altKey && /^\S$/u.test(event.key) && !event.defaultPrevented && !event.target.matches("select, input, textarea")) {
    composer.box.focus();
  }
});

/** `trouble` is what last went wrong in reaching the service, or null. */
function showConnection(trouble) {
  if (trouble?.status === 401) return showScreen("signed-out");
  const cause = !navigator.onLine ? "You’re offline." : trouble && "Ledgerhand can’t be reached. Trying again…";
  const text = cause ? `${cause} What you type is kept.` : "";
  if (text !== byId("offline").textContent) Object.assign(byId("offline"), { hidden: !cause, textContent: text });
  if (cause) return;
  if (isShowing("unavailable")) open();
  else thread?.refresh();
}

/** The preview takes room from the thread, whose end should stay in view if it was. */
function keepEndInView(scroller) {
  let height = scroller.clientHeight;
  new ResizeObserver(() => {
    const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - height < 40;
    height = scroller.clientHeight;
    if (wasAtEnd && scroller.querySelector(".turn")) scroller.scrollTop = scroller.scrollHeight;
  }).observe(scroller);
}

for (const [id, move] of Object.entries(MOVES)) byId(id).addEventListener("click", move);
for (const key of document.querySelectorAll("[data-command]")) key.textContent = `${COMMAND} ${key.dataset.command}`;
byId("retry").addEventListener("click", open);
addEventListener("hashchange", open);
addEventListener("focus", () => (isShowing("signed-out") ? open() : thread?.refresh()));
// A reviewer may confirm, reject or change a waiting card at any time.
followThread(() => thread?.id);
onLive("thread", () => thread?.refresh());
for (const type of ["online", "offline"]) addEventListener(type, () => showConnection(null));
onLive("trouble", showConnection);
listKeys(KEYS);
takeExamples(() => examples, (text) => composer.fill(text));
keepEndInView(byId("scroller"));
showConnection(null);
open();
