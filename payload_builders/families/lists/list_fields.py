"""The fields of a customer, vendor, item or account, read the same way when it is added and when it is changed."""

from decimal import Decimal
from itertools import pairwise

from intents.declaration import phrases
from intents.menu import LEXICON
from intents.request import VERB, Kind, Value
from intents.scan.lexicon import standard
from intents.tokens import tokenize
from intents.vocabulary import lists as words
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.new_records import proper_name
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Record
from payload_builders.records import dig, name_of, ref
from payload_builders.terms import typed_terms
from payload_builders.wording import listed, with_article

CHILD_FLAGS = {"Customer": "Job", "Account": "SubAccount"}
_DEEPEST = 5
_LONGEST_US_ACCOUNT_NUMBER = 7
_PHONE_DIGITS = range(7, 16)
# QuickBooks' own IDs. Automated sales tax demands one.
_EXEMPTIONS = {
    "Resale": "9",
    "Charitable organization": "5",
    "Federal government": "1",
    "State government": "2",
    "Local government": "3",
    "Religious organization": "6",
    "Educational organization": "7",
    "Hospital": "8",
}
# Words beside a new name that are surely not part of it.
_ROUND_NAMES = frozenset(
    phrases("a, an, as, to, is, for, of, with, and, please, thanks, in, at, called, named, name, add, create, up, set")
)
# Details that can't be set here. In a name without quotes, they have most likely been swallowed by it.
_OTHER_FIELDS = frozenset(phrases("address, located, website, fax, currency, usd, eur, gbp, cad, aud, ein, notes"))


def typed_name(form: Form, question: str) -> str:
    """Filler is skipped in reading, so a word of it that touches the name may be part of it: "just us books"."""
    value = form.value("name") or form.ask(question, "name")
    if is_quoted(form, value):
        return proper_name(value.quote)
    _check_swallows_nothing(value)
    text = form.request.messages[value.span.message]
    taken = [one.span for one in form.request.values if one.span.message == value.span.message]
    free = [
        token
        for token in tokenize(text)
        if token.is_word and not any(span.start <= token.start < span.end for span in taken)
    ]
    apart = _ROUND_NAMES.union(*(one.cue.split() for one in form.request.values if one.slot != VERB))
    free = [token for token in free if standard(token.text) not in apart]
    start, end = value.span.start, value.span.end
    for token in reversed(free):
        if token.end <= start and not text[token.end : start].strip():
            start = token.start
    for token in free:
        if token.start >= end and not text[end : token.start].strip():
            end = token.end
    is_abbreviated = text[end : end + 1] == "." and text[start:end].lower().endswith((" inc", " co", " ltd", " corp"))
    short, long = proper_name(value.quote), proper_name(text[start : end + is_abbreviated])
    if (start, end) == value.span[1:]:
        return long
    return form.choose("What is the whole name?", {long: long, short: short}, preselected=0, about=value)


def _check_swallows_nothing(name: Value) -> None:
    for before, word in pairwise(name.quote.split()):
        if before in ("and", "then") and word.islower() and standard(word) in LEXICON.by_verb:
            raise Misread(f"Add the name first, and send “{word} …” as a message of its own.")
    for word in name.quote.split()[1:]:
        if word.lower() in _OTHER_FIELDS and not word.istitle():
            raise Refuse(f"I can't set “{word}” here. Leave it for QuickBooks, or put the whole name in quotes.")


def is_quoted(form: Form, value: Value) -> bool:
    return form.request.quote(value.span) != value.quote


def contact(form: Form, entity: str, phone: Value | None) -> Record:
    fields: Record = {}
    if email := form.text("email"):
        _only_for(entity, ("Customer", "Vendor"), "an email address")
        fields["PrimaryEmailAddr"] = {"Address": email}
    if phone:
        _only_for(entity, ("Customer", "Vendor"), "a phone number")
        if sum(map(str.isdigit, phone.quote)) not in _PHONE_DIGITS or any(map(str.isalpha, phone.quote)):
            raise Misread(f"“{phone.quote}” isn't a phone number. Type it like `phone 617-555-0101`.")
        fields["PrimaryPhone"] = {"FreeFormNumber": phone.quote}
    if term := typed_terms(form):
        _only_for(entity, ("Customer", "Vendor"), "terms")
        if "Id" not in term:
            known = listed([one["Name"] for one in form.books.active("Term")])
            raise Refuse(f"QuickBooks has no terms of {term['DueDays']} days. Add them there, or use one of: {known}.")
        fields["SalesTermRef" if entity == "Customer" else "TermRef"] = ref(term)
    if cue := form.cue("form_1099"):
        _only_for(entity, ("Vendor",), "1099 tracking")
        fields["Vendor1099"] = cue in words.TRACKS_1099
    return fields


def taxability(form: Form, entity: str, name: str, cue: str | None) -> Record:
    if cue is None:
        return {}
    _only_for(entity, ("Customer", "Item"), "a tax setting")
    if form.books.country not in ("US", "USA"):
        raise Refuse("Outside the US, tax goes by tax code. Set the code in QuickBooks, or on the document.")
    if cue in words.TAXABLE or entity == "Item" or not dig(form.books.preferences, "TaxPrefs", "PartnerTaxEnabled"):
        return {"Taxable": cue in words.TAXABLE}
    return {"Taxable": False, "TaxExemptionReasonId": form.choose(f"Why is {name} exempt from sales tax?", _EXEMPTIONS)}


def price(form: Form, value: Value) -> Decimal:
    """A price may have more places than cents, and may be zero."""
    number = form.number(value)
    if number is None or number < 0:
        form.ask_about(value, f"“{value.quote}” is less than zero. What is the price?")
    form.money(value, may_be_zero=True)
    if value.kind is Kind.RATE and value.unit not in ("", "hour"):
        form.note(f"QuickBooks keeps a price with no unit, so one of this item is one {value.unit}.")
    return number


def account_number(form: Form, number: str, own_id: str | None = None) -> Record:
    books = form.books
    if not dig(books.preferences, "AccountingInfoPrefs", "UseAccountNumbers"):
        form.warn("Account numbers are off in this company, so QuickBooks won't show the number.")
    if books.country in ("US", "USA") and len(number) > _LONGEST_US_ACCOUNT_NUMBER:
        raise Refuse(f"An account number has at most {_LONGEST_US_ACCOUNT_NUMBER} characters. Shorten “{number}”.")
    for account in books.active("Account"):
        if account.get("AcctNum") == number and account["Id"] != own_id:
            raise Refuse(f"{name_of(account)} already has the number {number}. Choose another.")
    return {"AcctNum": number}


def placed_under(form: Form, entity: str, parent: Named, own: Record) -> Record:
    _only_for(entity, tuple(CHILD_FLAGS), "a parent")
    above = form.books.parents(entity, parent.record)
    if own.get("Id") in [one["Id"] for one in above]:
        raise Refuse(f"{name_of(own)} can't go under itself, or under something that is under it.")
    if len(above) >= _DEEPEST:
        raise Refuse(f"QuickBooks nests at most {_DEEPEST} levels deep, and {parent.name} is at the last. Go higher.")
    if own.get("AccountType") != parent.record.get("AccountType"):
        kind = parent.record["AccountType"]
        raise Refuse(f"A sub-account must have its parent's type, and {parent.name} is {kind}. Name another parent.")
    return {"ParentRef": parent.ref, CHILD_FLAGS[entity]: True}


def _only_for(entity: str, entities: tuple[str, ...], what: str) -> None:
    if entity not in entities:
        raise Misread(f"QuickBooks doesn't keep {what} for {with_article(entity.lower())}. Leave that out.")
