// Asks the service every second whether anything has changed, and keeps the count on the Review link.

import { get } from "./api.js";
import { byId, el, unseen } from "./dom.js";

const EVERY_MS = 1000;
const MOST_PAUSE_MS = 10_000;

const listeners = { version: [], queue: [], thread: [], trouble: [] };
let [last, failures, timer, isAsking, isStarted, threadOf] = [{}, 0, null, false, false, () => null];

/** Hears when `version` (anything in the person's companies), `queue` or `thread` changes. `trouble` gets an error, or null once it is over. */
export function onLive(what, listener) {
  listeners[what].push(listener);
}

/** `find()` gives the ID of the thread to watch. */
export function followThread(find) {
  threadOf = find;
}

export function startLive() {
  if (isStarted) return;
  isStarted = true;
  for (const type of ["online", "offline", "focus"]) addEventListener(type, ask);
  document.addEventListener("visibilitychange", ask);
  ask();
}

async function ask() {
  if (isAsking || document.hidden) return;
  clearTimeout(timer);
  isAsking = true;
  try {
    const id = threadOf();
    const now = await get(["live"], { since: (id === last.id && last.version) || "", ...(id && { thread: id }) });
    if (failures > 0) tell("trouble", null);
    failures = 0;
    if (now.counts) take({ ...now, id });
  } catch (error) {
    // Whatever a listener failed to load meanwhile is loaded again.
    [last, failures] = [{}, failures + 1];
    tell("trouble", error);
  }
  isAsking = false;
  timer = setTimeout(ask, Math.min(EVERY_MS * 2 ** failures, MOST_PAUSE_MS));
}

function take(now) {
  const before = last;
  last = now;
  showCount(now.counts);
  for (const what of ["version", "queue", "thread"]) if (now[what] && now[what] !== before[what]) tell(what);
}

const tell = (what, detail) => listeners[what].forEach((listener) => listener(detail));

function showCount({ waiting, attention }) {
  const link = byId("to-review");
  link.querySelector(".count")?.remove();
  const [number, tone] = waiting + attention > 0 ? [waiting + attention, attention > 0 ? "danger" : "good"] : [];
  if (number) link.append(el(`span.count.${tone}`, unseen(", "), number > 999 ? "999+" : `${number}`, unseen(" open")));
}
