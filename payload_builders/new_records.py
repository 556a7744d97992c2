"""Creates a customer, vendor, item or account as the first step of the request that named it."""

from intents.declaration import Slot
from payload_builders.catalog import ENTITIES, traits_of
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record, Write
from payload_builders.records import name_of, ref

MAKEABLE = ("customer", "vendor", "item", "account")
_ACCOUNT_TYPES = (
    "Expense",
    "Cost of Goods Sold",
    "Income",
    "Other Current Asset",
    "Fixed Asset",
    "Other Current Liability",
    "Equity",
    "Bank",
    "Credit Card",
)


def make(form: Form, kind: str, typed: str, slot: Slot) -> Record:
    """Adds the write, once for each name, and returns the record as later writes should see it."""
    name = proper_name(typed)
    if (kind, name) not in form.work.made:
        payload = _payload(form, kind, name, slot)
        form.work.made[kind, name] = payload | {"Id": form.add(Write(ENTITIES[kind], "create", payload))}
    return form.work.made[kind, name]


def proper_name(typed: str) -> str:
    """As typed, unless it was all in lower case."""
    name = " ".join(typed.split())
    if ":" in name:
        raise Refuse(f"QuickBooks doesn't allow a colon in a name, as in “{name}”. Type it without one.")
    return " ".join(word[:1].upper() + word[1:] for word in name.split()) if name.islower() else name


def _payload(form: Form, kind: str, name: str, slot: Slot) -> Record:
    if kind == "item":
        accounts = [one for one in form.books.active("Account") if "income" in traits_of("Account", one)]
        if not accounts:
            raise Refuse("A new item needs an income account, and this company has none. Add one first.")
        account = form.choose(
            f"Which income account do sales of {name} go to?", {name_of(one): one for one in accounts}
        )
        return {"Name": name, "Type": "Service", "IncomeAccountRef": ref(account)}
    if kind == "account":
        fitting = [one for one in _ACCOUNT_TYPES if slot.allows(traits_of("Account", {"AccountType": one}))]
        return {
            "Name": name,
            "AccountType": form.choose(f"What type of account is {name}?", {one: one for one in fitting}),
        }
    return {"DisplayName": name}
