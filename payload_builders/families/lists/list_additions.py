"""A new customer, vendor, item or account."""

from intents.tokens import words_of
from intents.vocabulary import lists as words
from payload_builders.catalog import ENTITIES, traits_of
from payload_builders.families.lists.list_fields import (
    account_number,
    contact,
    is_quoted,
    placed_under,
    price,
    taxability,
    typed_name,
)
from payload_builders.form import Form
from payload_builders.lookup import Named, find, need
from payload_builders.naming import fits, words_between
from payload_builders.new_records import (
    ACCOUNT_TYPES,
    account_type,
    check_name,
    income_account,
    name_field,
    proper_name,
)
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import ref

_LONGEST_PARTICLE = 3


def add_party(form: Form) -> Plan:
    kinds = {"vendor" if "vendor" in verb.cue else "customer" for verb in form.verbs}
    if len(kinds) != 1:
        raise Refuse("QuickBooks needs a different name for the customer and the vendor. Add them one at a time.")
    kind = kinds.pop()
    name = _name(form, kind)
    is_sub = any(verb.cue.endswith(words.SUB_CUSTOMERS) for verb in form.verbs)
    above = form.peek("parent")
    if above and above[0].cue in ("for", "of") and not fits(form, above[0], ["customer"]):
        raise Misread(
            f'If that is all one name, put it in quotes: `new {kind} "{name} {above[0].cue} {above[0].quote}"`.'
        )
    if is_sub and not above and _ends_in_parent(form, name):
        raise Misread("Type it as `new customer`, its name, `under`, and its parent.")
    parent = need(form, "parent", f"Which customer is {name} under?") if is_sub else find(form, "parent")
    if parent and not is_sub and form.cue("parent") in ("for", "of"):
        form.agree(f"Make {name} a sub-customer of {parent.name}?", "Yes", otherwise="No, I'll put the name in quotes")
    check_name(form, kind, name, parent.id if parent else None)
    entity = ENTITIES[kind]
    _check_all_one_name(form, name)
    fields = contact(form, entity, form.value("phone")) | taxability(form, entity, name, form.cue("taxable"))
    if person := form.text("contact"):
        given, _, family = proper_name(person).partition(" ")
        fields |= {"CompanyName": name, "GivenName": given} | ({"FamilyName": family} if family else {})
    return _plan(form, kind, name, parent, fields | (placed_under(form, entity, parent, {}) if parent else {}))


def add_item(form: Form) -> Plan:
    name, said = _name(form, "item"), _longest_in_verb(form, words.ITEM_TYPES)
    if said == "Inventory":
        raise Refuse("A stocked item needs an opening count, cost and date. Add it in QuickBooks.")
    check_name(form, "item", name)
    fields: Record = {"Type": said or "Service"} | taxability(form, "Item", name, form.cue("taxable"))
    if not said:
        form.source("Type", "default", "no type was typed")
    for slot, field in (("price", "UnitPrice"), ("cost", "PurchaseCost")):
        if value := form.value(slot):
            fields[field] = price(form, value)
    if "UnitPrice" in fields and _touches_name(form, "price"):
        form.agree(
            f"Is it {name}, at a price of {form.spell(fields['UnitPrice'])}?",
            "Yes",
            otherwise="No, I'll put the name in quotes",
        )
    if sku := form.text("number"):
        fields["Sku"] = sku
    account = find(form, "account")
    return _plan(
        form,
        "item",
        name,
        None,
        fields | {"IncomeAccountRef": account.ref if account else ref(income_account(form, name))},
    )


def add_account(form: Form) -> Plan:
    name, number = _name_and_number(form, _name(form, "account"))
    is_sub = any(verb.cue.endswith(("sub account", "subaccount")) for verb in form.verbs)
    parent = need(form, "parent", f"Which account is {name} under?") if is_sub else find(form, "parent")
    check_name(form, "account", name, parent.id if parent else None)
    flag = form.cue("type")
    said = words.ACCOUNT_TYPES[flag.split(" ", 1)[1]] if flag else _longest_in_verb(form, words.ACCOUNT_TYPES)
    fitting = tuple(one for one in ACCOUNT_TYPES if said in (None, one, *traits_of("Account", {"AccountType": one})))
    if parent and (said is None or parent.record["AccountType"] in fitting):
        fitting = (parent.record["AccountType"],)
        form.source("AccountType", "record", "its parent's type")
    fields: Record = {"AccountType": account_type(form, name, fitting)}
    for subtype in ("Checking", "Savings"):
        if fields["AccountType"] == "Bank" and any(subtype.lower() in one.cue for one in form.request.values):
            fields["AccountSubType"] = subtype
    if number:
        fields |= account_number(form, number)
    return _plan(
        form, "account", name, parent, fields | (placed_under(form, "Account", parent, fields) if parent else {})
    )


def _name(form: Form, kind: str) -> str:
    """A verb that follows the name ("as a customer") needs an "add" before it, or it may only describe someone."""
    if form.peek("amount"):
        raise Refuse(
            f"Add the {kind} with no balance. Then enter what makes it up, as an invoice, a bill or a journal."
        )
    makers = {"add", "create", "set", "setup", "new", "make", "open", "enter", "put"}
    if makers.isdisjoint(words_between(form, None, None)):
        raise Misread(f"To add one, type `new {kind}` and its name.")
    return typed_name(form, f"What is the new {kind} called?")


def _check_all_one_name(form: Form, name: str) -> None:
    """Small letters after capitals are often a remark on the name: "Acme Tools starting next month"."""
    typed, (first, *rest) = form.peek("name")[0], name.split()
    is_mixed = first[0].isupper() and any(word.islower() and len(word) > _LONGEST_PARTICLE for word in rest)
    if is_mixed and not is_quoted(form, typed):
        form.agree(f"Is all of “{name}” the name?", "Yes", about=typed)


def _ends_in_parent(form: Form, name: str) -> bool:
    tail = words_of(name.lower().rpartition(" of ")[2])
    return " of " in name.lower() and form.books.catalog.match(["customer"], tail) is not None


def _name_and_number(form: Form, name: str) -> tuple[str, str | None]:
    """The digits of "Chase 4421" may be its account number, or the end of a card's."""
    number, typed = form.text("number"), form.peek("name")[0]
    parts, whole = name.split(), name
    ends = [at for at in (-1, 0) if len(parts) > 1 and parts[at].isdecimal() and len(parts[at]) > 2]
    if number is None and ends and not is_quoted(form, typed):
        number = parts.pop(ends[0])
    elif number and _touches_name(form, "number") and typed.span < form.peek("number")[0].span:
        whole = f"{name} {number}"
    else:
        return name, number
    options = {"Its account number": (" ".join(parts), number), "Part of its name": (whole, None)}
    return form.choose(f"What is “{number}”?", options, preselected=0)


def _touches_name(form: Form, slot: str) -> bool:
    """Whether a whole number could be the name's last word, as in "Office 365"."""
    name, figure = form.peek("name")[0], form.peek(slot)[0]
    is_plain = figure.quote.isdecimal() and not figure.cue and name.span.message == figure.span.message
    return is_plain and not words_between(form, *sorted((name, figure), key=lambda value: value.span))


def _longest_in_verb(form: Form, meanings: dict[str, str]) -> str | None:
    found = [phrase for phrase in meanings for verb in form.verbs if f" {phrase} " in f" {verb.cue} "]
    return meanings[max(found, key=len)] if found else None


def _plan(form: Form, kind: str, name: str, parent: Named | None, fields: Record) -> Plan:
    form.add(Write(ENTITIES[kind], "create", {name_field(kind): name} | fields))
    return form.plan(f"New {kind}: {name}" + (f", under {parent.name}" if parent else ""))


BUILDERS = {"add_party": add_party, "add_item": add_item, "add_account": add_account}
