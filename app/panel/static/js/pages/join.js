// Where a one-time link leads: the first admin's, a new person's, or one for a new password.

import { send } from "../api.js";
import { byId } from "../dom.js";
import { onSubmit } from "../forms.js";
import { showProblem } from "../shell.js";

const [secret, form] = [location.hash.slice(1), byId("join")];

onSubmit(form, async (given) => {
  await send("POST", ["join"], { ...given, secret });
  location.replace("./");
});
byId("retry").addEventListener("click", () => location.reload());
addEventListener("hashchange", () => location.reload());

try {
  const { person } = await send("POST", ["join", "check"], { secret });
  if (person) {
    byId("greeting").textContent = "Choose a password";
    byId("next").hidden = true;
    form.elements.name.value = person.name;
    Object.assign(form.elements.email, { value: person.email, readOnly: true });
  }
  form.hidden = false;
  form.elements[person ? "password" : "name"].focus();
} catch (error) {
  const isUnanswered = error.status === 0 || error.status >= 429;
  byId("dead").hidden = false;
  byId("retry").hidden = !isUnanswered;
  if (isUnanswered) byId("dead").querySelector("h2").textContent = "This link couldn’t be checked";
  showProblem(error);
}
