"""Changing, renaming, deactivating and reactivating a customer, vendor, item or account."""

from collections.abc import Sequence

from intents.request import Value
from intents.tokens import words_of
from intents.vocabulary import lists as words
from payload_builders.catalog import ENTITIES
from payload_builders.families.lists.list_fields import (
    CHILD_FLAGS,
    account_number,
    contact,
    placed_under,
    price,
    taxability,
    typed_name,
)
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find
from payload_builders.naming import among, fits, listed_values, words_between
from payload_builders.new_records import INACTIVE_SUFFIX, check_name, name_field
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import dig, money, name_of
from payload_builders.wording import listed

_FIELDS = {"phone": words.PHONE, "code": words.CODE, "price": words.PRICE, "cost": words.COST, "top": words.NO_PARENT}
_ACTIVATING = ("reactivate", "re activate", "activate", "unarchive", "make active", "active")
_KEPT_BY_QUICKBOOKS = frozenset({"receivable", "payable", "undeposited", "sales_tax"})
_KEPT_SUBTYPES = ("RetainedEarnings", "OpeningBalanceEquity")
_HOW = "Say what to change, as in `change acme email to …` or `change design price to 175`."


def change_record(form: Form) -> Plan:
    cues = [f" {value.cue} " for value in (*form.verbs, *form.values("field"))]
    said = {
        field for field, spelled in _FIELDS.items() for phrase in spelled if any(f" {phrase} " in cue for cue in cues)
    }
    tax = form.cue("taxable") or next(("exempt" for cue in cues if " exempt " in cue), None)
    catalogs = _catalogs_with(form, said, tax)
    if not form.peek("record") or not catalogs:
        raise Misread(_HOW)
    named = _record(form, form.peek("record")[0], catalogs)
    entity, number = named.entity, form.value("number")
    is_party = entity in ("Customer", "Vendor")
    fields = contact(form, entity, number if is_party else None) | taxability(form, entity, named.name, tax)
    if number and not is_party:
        if "code" not in said:
            raise Misread(_HOW)
        fields |= account_number(form, number.quote, named.id) if entity == "Account" else {"Sku": number.quote}
    fields |= _prices(form, named, said) | _parent(form, named, said)
    if account := find(form, "account"):
        fields["IncomeAccountRef"] = account.ref
        form.note("Sales that are already posted stay on the account that they have.")
    if not fields:
        raise Misread(_HOW)
    if all(_is_same(named.record.get(key), value) for key, value in fields.items()):
        raise Refuse(f"{named.name} already has that, so there is nothing to change.")
    if is_party and fields.keys() & {"PrimaryEmailAddr", "SalesTermRef", "TermRef", "Taxable"}:
        form.note("This is for documents made from now on. Those already posted don't change.")
    _update(form, named, fields)
    return form.plan(f"Change {entity.lower()} {named.name}")


def rename(form: Form) -> Plan:
    is_bare = all(verb.cue == "name" for verb in form.verbs)
    if is_bare and {"change", "changed", "update", "now"}.isdisjoint(words_between(form, None, None)):
        raise Misread("Type it as `rename` the old name `to` the new one.")
    if not form.peek("record"):
        form.ask("What should be renamed?", "record")
    old = form.peek("record")[0]
    for new in form.peek("name"):
        between = {*words_between(form, old, new), new.cue}
        if new.span.message == old.span.message and (
            new.span < old.span or between.isdisjoint(("to", "as", "called", "now"))
        ):
            raise Misread("Type it as `rename` the old name `to` the new one.")
    named = _record(form, old, form.intent.slot["record"].catalogs)
    kind, name = named.entity.lower(), typed_name(form, f"What should {named.name} be called?")
    if name == named.record[name_field(kind)]:
        raise Refuse(f"It is already called {name}.")
    check_name(form, kind, name, dig(named.record, "ParentRef", "value"), named.id)
    fields = {name_field(kind): name}
    # These print on documents and checks, and were only ever copies of the old name.
    fields |= {
        key: name
        for key in ("CompanyName", "PrintOnCheckName")
        if named.record.get(key) == named.record[name_field(kind)]
    }
    _update(form, named, fields)
    return form.plan(f"Rename {kind} {named.name} to {name}")


def set_active(form: Form) -> Plan:
    wanted = {verb.cue in _ACTIVATING for verb in form.verbs}
    is_bare = all(verb.cue in ("active", "inactive") for verb in form.verbs)
    if len(wanted) > 1 or (is_bare and {"make", "mark", "set", "now"}.isdisjoint(words_between(form, None, None))):
        raise Misread("Type `deactivate` or `reactivate`, and the name.")
    is_active, catalogs = wanted.pop(), form.intent.slot["record"].catalogs
    verb = "Reactivate" if is_active else "Deactivate"
    if not form.peek("record"):
        form.ask(f"{verb} which customer, vendor, item or account?", "record")
    found = [_record(form, value, catalogs, is_active) for value in listed_values(form, "record")]
    names = list({(one.entity, one.id): one for one in found}.values())
    # Children go inactive before their parents, and come back after them.
    names.sort(key=lambda one: one.name.count(":"), reverse=not is_active)
    for named in names:
        others = {one.id for one in names if one.entity == named.entity}
        if named.record.get("Active", True) == is_active:
            raise Refuse(f"{_plain(named)} is already {'active' if is_active else 'inactive'}.")
        (_check_can_return if is_active else _check_can_go)(form, named, others)
        _update(form, named, {"Active": is_active})
    if not is_active:
        form.note("Its history stays. QuickBooks adds “(deleted)” to the name until it is reactivated.")
    return form.plan(f"{verb} {listed([f'{one.entity.lower()} {_plain(one)}' for one in names])}")


def _record(form: Form, value: Value, catalogs: Sequence[str], prefers_inactive: bool = False) -> Named:
    spoken = [form.cue("kind") or "", *(verb.cue.split()[-1] for verb in form.verbs)]
    kinds = [words.KINDS[word] for word in spoken if word in words.KINDS]
    # People also call a customer's record its "account".
    if kinds and kinds[0] in catalogs and (kinds[0] != "account" or fits(form, value, ["account"])):
        catalogs = kinds[:1]
    elif not fits(form, value, catalogs) and fits(form, value, form.intent.slot["record"].catalogs):
        holders = listed([f"{kind}s" for kind in catalogs])
        raise Misread(f"That can be changed on {holders}, and “{value.quote}” isn't one.")
    if prefers_inactive and not value.picked and (inactive := _inactive(form, value, catalogs)):
        form.work.read.add(value)
        return inactive
    return among(form, value, catalogs, may_be_inactive=form.intent.name == "set_active")


def _inactive(form: Form, value: Value, catalogs: Sequence[str]) -> Named | None:
    """Matching prefers active records, which is the wrong way round here."""
    match = form.books.catalog.match(catalogs, words_of(value.quote), lambda entry: not entry.is_active)
    if match is None:
        return None
    options = {f"{entry.name} ({entry.kind})": entry for entry in match.entries[:MOST_CHOICES]}
    entry = form.choose(f"Which is “{value.quote}”?", options) if len(match.entries) > 1 else match.entries[0]
    return Named(ENTITIES[entry.kind], form.books.get(ENTITIES[entry.kind], entry.id) or {})


def _catalogs_with(form: Form, said: set[str], tax: str | None) -> list[str]:
    """The kinds of record that have everything that is being changed. Empty if nothing is."""
    parties = {"customer", "vendor"}
    needs = [
        kinds
        for kinds, is_typed in (
            (parties, "phone" in said or any(form.peek(slot) for slot in ("email", "terms", "named_terms"))),
            ({"vendor"}, form.peek("form_1099")),
            ({"customer", "item"}, tax),
            ({"item"}, said & {"price", "cost"} or form.peek("account")),
            ({"customer", "account"}, "top" in said or form.peek("parent")),
            ({"account", "item", *parties}, "code" in said),
        )
        if is_typed
    ]
    return sorted(set.intersection(*needs)) if needs else []


def _prices(form: Form, named: Named, said: set[str]) -> Record:
    values = form.values("price")
    new = [value for value in values if "from" not in (value.cue, *words_between(form, None, value)[-1:])]
    if not values:
        return {}
    if named.entity != "Item" or len(new) != 1 or len(said & {"price", "cost"}) != 1:
        raise Misread(_HOW)
    if "by" in words_between(form, None, new[0])[-1:]:
        raise Refuse(f"Type the new price itself, as in `change {named.name} price to 175`.")
    field = "UnitPrice" if "price" in said else "PurchaseCost"
    now = money(named.record.get(field))
    for old in values:
        if old is not new[0] and price(form, old) != now:
            form.agree(f"{named.name} is at {form.spell(now)} now, not {old.quote}. Change it anyway?", "Yes")
    return {field: price(form, new[0])}


def _parent(form: Form, named: Named, said: set[str]) -> Record:
    kind, value = named.entity.lower(), form.value("parent")
    if value is None and "top" not in said:
        return {}
    parent = among(form, value, [kind]) if value else None
    fields = placed_under(form, named.entity, parent, named.record) if parent else {CHILD_FLAGS[named.entity]: False}
    check_name(form, kind, named.record[name_field(kind)], parent.id if parent else None, named.id)
    return fields


def _is_same(old: object, new: object) -> bool:
    if isinstance(new, dict) and isinstance(old, dict):
        return all(old.get(key) == value for key, value in new.items() if key != "name")
    return old == new


def _check_can_go(form: Form, named: Named, also_going: set[str]) -> None:
    record, books = named.record, form.books
    if held := money(record.get("Balance") or record.get("CurrentBalance")):
        raise Refuse(f"{named.name} has a balance of {form.spell(abs(held))}. Clear that before deactivating it.")
    if record.get("QtyOnHand"):
        raise Refuse(
            f"{named.name} has {record['QtyOnHand']} on hand, which QuickBooks would write off. Adjust that first."
        )
    if named.traits & _KEPT_BY_QUICKBOOKS or record.get("AccountSubType") in _KEPT_SUBTYPES:
        raise Refuse(f"QuickBooks posts to {named.name} by itself, so it must stay active.")
    children = [one for one in books.active(named.entity) if dig(one, "ParentRef", "value") == named.id]
    if staying := [name_of(one) for one in children if one["Id"] not in also_going]:
        raise Refuse(f"{named.name} has {listed(staying[:5])} under it. Deactivate or move what is under it first.")
    roles = ("IncomeAccountRef", "ExpenseAccountRef", "AssetAccountRef") if named.entity == "Account" else ()
    if users := [
        one["Name"] for one in books.active("Item") if any(dig(one, role, "value") == named.id for role in roles)
    ]:
        raise Refuse(f"{named.name} is the account of {listed(users[:5])}. Change or deactivate those items first.")
    if any(one.balance for one in books.of_party(named.entity, named.id)):
        form.warn(
            f"{named.name} has open documents that offset each other. They can't be applied while it is inactive."
        )


def _check_can_return(form: Form, named: Named, also_returning: set[str]) -> None:
    kind, parent = named.entity.lower(), dig(named.record, "ParentRef", "value")
    above = form.books.get(named.entity, parent)
    if above and not above.get("Active", True) and parent not in also_returning:
        raise Refuse(f"Reactivate {name_of(above).removesuffix(INACTIVE_SUFFIX)} first, since this is under it.")
    check_name(form, kind, named.record[name_field(kind)].removesuffix(INACTIVE_SUFFIX), parent, named.id)


def _plain(named: Named) -> str:
    return named.name.replace(INACTIVE_SUFFIX, "")


def _update(form: Form, named: Named, fields: Record) -> None:
    head = {"Id": named.id, "SyncToken": named.record["SyncToken"], "sparse": True}
    if named.entity == "Item":
        head["Type"] = named.record["Type"]
    form.add(Write(named.entity, "update", head | fields, named.id))


BUILDERS = {"change_record": change_record, "rename": rename, "set_active": set_active}
