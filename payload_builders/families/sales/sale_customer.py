"""Who a sale is to: a customer in the books, or one that the same card adds."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from intents.names import Tier
from intents.request import Value
from intents.tokens import words_of
from payload_builders.catalog import ENTITIES
from payload_builders.families.sales.stray_figures import question_number_in_name
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find, need
from payload_builders.new_records import proper_name
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Record, Write
from payload_builders.records import name_of

_ALIKE = 80
_WALK_IN_NAMES = tuple(
    (*name, *noun)
    for noun in ((), ("customer",), ("customers",), ("client",), ("sales",))
    for name in (("walk", "in"), ("walkin",))
)


def need_customer(form: Form, noun: str) -> Named:
    return customer_of(form) or need(form, "customer", f"Which customer is the {noun} for?")


def customer_of(form: Form) -> Named | None:
    new = form.value("new_customer")
    if new is None:
        if form.peek("adding"):
            raise Misread("To add to a document, give its number. For a new one, start with what it is, such as `inv`.")
        new = next((typed for typed in form.peek("customer") if _is_called_new(form, typed)), None)
        return _newcomer(form, new) if new else _known(form)
    if form.peek("customer"):
        raise Misread("That names two customers. Put the new one's name in quotes.")
    form.value("adding")
    form.value("walk_in")
    return _newcomer(form, new)


def walk_in_customer(form: Form) -> Named | None:
    """The customer that the books keep for walk-ins, if the request says "walk-in" and there is one."""
    said = [value for value in form.values("walk_in") if value.cue.startswith("walk")]
    for words in _WALK_IN_NAMES if said else ():
        match = form.books.catalog.match(("customer",), words, lambda entry: entry.is_active)
        if match and match.tier is Tier.EXACT:
            return Named("Customer", form.books.get("Customer", match.entries[0].id) or {})
    return None


def _known(form: Form) -> Named | None:
    walk_in, customer = walk_in_customer(form), find(form, "customer")
    typed = form.value("customer")
    if not customer or not typed or any(one.span.message > typed.span.message for one in form.peek("walk_in")):
        return walk_in
    question_number_in_name(form, typed, customer)
    return customer


def _is_called_new(form: Form, typed: Value) -> bool:
    """Whether this is "new customer acme", where an Acme Supplies is in the books."""
    before = form.request.messages[typed.span.message][: typed.span.start]
    return not typed.picked and " ".join(words_of(before)[-2:]) in ("new customer", "new client", "new cust")


def _newcomer(form: Form, typed: Value) -> Named:
    form.work.read.add(typed)
    name, words, books = proper_name(typed.quote), words_of(typed.quote), form.books
    match = books.catalog.match(("customer",), words)
    nearest = books.catalog.indexes["customer"].nearest(words, lambda entry: entry.is_active)
    near = [entry for entry in nearest if _is_alike(words, words_of(entry.own_name))]
    alike = [entry for entry in (match.entries if match else near) if entry.is_active]
    known = {
        entry.name: Named("Customer", books.get("Customer", entry.id) or {}) for entry in alike[: MOST_CHOICES - 1]
    }
    if match and match.tier is Tier.EXACT and len(known) == 1:
        (existing,) = known.values()
        form.agree(f"{existing.name} is already a customer. Use that one?", f"Yes, use {existing.name}", about=typed)
        return existing
    if known:
        options: dict[str, Named | str] = {**known, f"Create customer “{name}”": name}
        chosen = form.choose(f"Is “{typed.quote}” already in QuickBooks?", options, about=typed)
        if isinstance(chosen, Named):
            return chosen
    for kind in ("vendor", "employee"):
        if any(name_of(one).casefold() == name.casefold() for one in books.active(ENTITIES[kind])):
            raise Refuse(f"{name} is already a {kind}'s name, and QuickBooks allows a name once. Vary the customer's.")
    address = form.text("email")
    payload: Record = {"DisplayName": name} | ({"PrimaryEmailAddr": {"Address": address}} if address else {})
    return Named("Customer", payload | {"Id": form.add(Write("Customer", "create", payload))})


def _is_alike(typed: Sequence[str], held: Sequence[str]) -> bool:
    """Whether one name, give or take some letters, is the start of the other."""
    shared = min(len(typed), len(held))
    return fuzz.ratio(" ".join(typed[:shared]), " ".join(held[:shared])) >= _ALIKE
