"""In `inv acme 500 rec`, the last word may say that it was received, or begin an item's name."""

from dataclasses import replace

from intents.request import VERB, Kind, Value
from intents.tokens import words_of
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES
from payload_builders.outcomes import Choice, TwoWays

_QUESTION = "Is that an invoice or a payment? You can also type the item's name in full, or `paid` after the customer."
_ON_BOTH = (VERB, "customer", "amount", "date", "memo", "tag")


def check_not_an_item(form: Form, verb: Value) -> None:
    request = form.request
    if _QUESTION in request.answers:
        return
    is_plain = all(one.slot in _ON_BOTH for one in request.values)
    kept = [replace(one, line=0) if one.slot == "amount" else one for one in request.values if one.slot != VERB]
    invoices = [
        Choice(
            f"An invoice for {item.name}",
            replace(
                request,
                intent="invoice",
                values=(*kept, Value(Kind.NAME, verb.quote, verb.span, "item", line=0, picked=("item", item.id))),
            ),
        )
        for item in form.books.catalog.indexes["item"].entries
        if is_plain and item.is_active and any(word.startswith(verb.quote.lower()) for word in words_of(item.own_name))
    ]
    payment = Choice("A payment received", request.answering(_QUESTION, "payment"))
    raise TwoWays(_QUESTION, *invoices[: MOST_CHOICES - 1], payment)
