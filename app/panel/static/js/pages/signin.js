import { send } from "../api.js";
import { byId } from "../dom.js";
import { onSubmit } from "../forms.js";
import { goBack } from "../shell.js";

if (byId("signin")) onSubmit(byId("signin"), (given) => send("POST", ["session"], given).then(goBack));
