// How a settings page loads, offers another try if that fails, and draws itself again after a change.

import { button, byId, el } from "./dom.js";
import { attempt } from "./shell.js";

/** The page's sheets stay hidden until `show` has filled them. It runs again when the address's # part changes. */
export function loadPage(show) {
  const waiting = el("p.quiet.loading", { role: "status" }, "Loading…");
  const retry = el("div.loading", button("", load, "Try again"));

  async function load() {
    document.body.dataset.screen = "loading";
    retry.remove();
    byId("problem").after(waiting);
    await attempt(async () => {
      await show();
      document.body.dataset.screen = "ready";
    });
    waiting.remove();
    if (document.body.dataset.screen === "ready" || byId("problem").hidden) return;
    byId("problem").after(retry);
    retry.firstChild.focus();
  }

  addEventListener("hashchange", load);
  addEventListener("online", () => retry.isConnected && load());
  load();
}

/** Makes a change and shows the page again, whether or not it worked, with the keyboard where it was. */
export function redrawing(work, show) {
  const controls = () => [...document.querySelectorAll("main :is(a, button, input, select)")];
  const place = controls().indexOf(document.activeElement);
  return attempt(() => work().finally(show)).then(() => document.activeElement === document.body && controls()[place]?.focus());
}
