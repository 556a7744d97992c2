"""Creates a customer, vendor, item or account, whether asked for by itself or as the first step of another request."""

from rapidfuzz import fuzz

from intents.declaration import Slot
from intents.names import PARTIES, Entry, Tier
from intents.tokens import words_of
from payload_builders.catalog import ENTITIES, traits_of
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record, Write
from payload_builders.records import dig, name_of, ref
from payload_builders.wording import listed, with_article

MAKEABLE = ("customer", "vendor", "item", "account")
INACTIVE_SUFFIX = " (deleted)"
ACCOUNT_TYPES = (
    *("Expense", "Cost of Goods Sold", "Income", "Other Current Asset", "Fixed Asset", "Other Current Liability"),
    *("Equity", "Bank", "Credit Card", "Long Term Liability", "Other Asset", "Other Income", "Other Expense"),
)
_ALIKE = 85
_MOST_LOOKALIKES = 3


def make(form: Form, kind: str, typed: str, slot: Slot) -> Record:
    """Adds the write, once for each name, and returns the record as later writes should see it."""
    name = proper_name(typed)
    if (kind, name) not in form.work.made:
        check_name(form, kind, name)
        payload = {name_field(kind): name}
        fields = _least_fields(form, kind, name, slot)
        form.work.made[kind, name] = (
            payload | fields | {"Id": form.add(Write(ENTITIES[kind], "create", payload | fields))}
        )
    return form.work.made[kind, name]


def name_field(kind: str) -> str:
    return "DisplayName" if kind in PARTIES else "Name"


def proper_name(typed: str) -> str:
    """As typed, unless it was all in lower case."""
    name = " ".join(typed.split())
    if ":" in name:
        raise Refuse(f"QuickBooks doesn't allow a colon in a name, as in “{name}”. Type it without one.")
    return " ".join(word[:1].upper() + word[1:] for word in name.split()) if name.islower() else name


def check_name(form: Form, kind: str, name: str, parent: str | None = None, own_id: str | None = None) -> None:
    """Refuses a name that QuickBooks would, and warns of one that looks like another."""
    if kind == "account" and '"' in name:
        raise Refuse("QuickBooks doesn't allow a double quote in an account's name. Type it without one.")
    rivals = PARTIES if kind in PARTIES else (kind,)
    for rival in rivals:
        for record in form.books.active(ENTITIES[rival]):
            is_same = str(record.get(name_field(rival), "")).casefold() == name.casefold()
            if is_same and dig(record, "ParentRef", "value") == parent and (rival, record["Id"]) != (kind, own_id):
                raise Refuse(_taken(kind, rival, name_of(record)))
    alike = [one for rival in rivals for one in _lookalikes(form, rival, name) if (one.kind, one.id) != (kind, own_id)]
    if alike:
        names = listed([_describe(one) for one in alike[:_MOST_LOOKALIKES]])
        form.warn(f"This may be a duplicate of {names.rstrip('.')}.")


def income_account(form: Form, item_name: str) -> Record:
    accounts = [one for one in form.books.active("Account") if "income" in traits_of("Account", one)]
    if not accounts:
        raise Refuse("A new item needs an income account, and this company has none. Add one first.")
    return form.choose(f"Which income account do sales of {item_name} go to?", {name_of(one): one for one in accounts})


def account_type(form: Form, name: str, types: tuple[str, ...] = ACCOUNT_TYPES) -> str:
    return types[0] if len(types) == 1 else form.choose(f"What type of account is {name}?", {one: one for one in types})


def _least_fields(form: Form, kind: str, name: str, slot: Slot) -> Record:
    if kind == "item":
        return {"Type": "Service", "IncomeAccountRef": ref(income_account(form, name))}
    if kind == "account":
        fitting = tuple(one for one in ACCOUNT_TYPES if slot.allows(traits_of("Account", {"AccountType": one})))
        return {"AccountType": account_type(form, name, fitting)}
    return {}


def _taken(kind: str, rival: str, name: str) -> str:
    if kind == rival:
        return f"There is already {with_article(kind)} called {name}. Use that one, or type another name."
    return (
        f"{name} is already {with_article(rival)}, and QuickBooks allows a name only once among customers, vendors "
        f'and employees. Type another in quotes, such as "{name} ({kind})".'
    )


def _lookalikes(form: Form, kind: str, name: str) -> list[Entry]:
    """Entries that hold all of the name's words, whose words it holds, or that are spelled nearly the same."""
    index, words = form.books.catalog.indexes[kind], words_of(name)
    match = index.match(words) if words else None
    found = list(match.entries) if match and match.tier is not Tier.PREFIX else []
    for entry in index.nearest(words):
        own = words_of(entry.own_name)
        if set(own) <= set(words) or fuzz.token_sort_ratio(" ".join(own), " ".join(words)) >= _ALIKE:
            found.append(entry)
    return list(dict.fromkeys(found))


def _describe(entry: Entry) -> str:
    return f"the {'' if entry.is_active else 'inactive '}{entry.kind} {entry.name.removesuffix(INACTIVE_SUFFIX)}"
