// Where Intuit sends the browser back.

import { send } from "../api.js";
import { byId } from "../dom.js";
import { showProblem, whoIsHere } from "../shell.js";

const { state, code, realmId: realm, error } = Object.fromEntries(new URLSearchParams(location.search));
history.replaceState(null, "", location.pathname);

try {
  await whoIsHere();
  if (error === "access_denied") throw new Error("You chose not to connect at Intuit, so nothing changed.");
  if (!(state && code && realm)) throw new Error("Intuit didn’t authorize a company. Start again from Companies.");
  const { company } = await send("POST", ["connections", "finish"], { state, code, realm });
  location.replace(`companies#${new URLSearchParams({ company })}`);
} catch (problem) {
  byId("progress").textContent = "QuickBooks wasn’t connected";
  showProblem(problem);
}
