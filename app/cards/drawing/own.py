"""The writes that aren't QuickBooks records with fields and lines: an attachment, and what Ledgerhand keeps itself."""

from collections.abc import Iterator
from decimal import Decimal

from app.cards.drawing.section import Drawn
from app.cards.drawing.values import name, spelled
from app.cards.drawing.view import Field, Section
from payload_builders.documents.attaching import ATTACHABLE
from payload_builders.plan import Write
from payload_builders.postings.ledger import Ledger, ref_id
from payload_builders.statements.keeping import REOPENING, SIGN_OFF, STATEMENT
from payload_builders.statements.register import kept_in
from payload_builders.wording import spell_money

HEADINGS = {ATTACHABLE: "Attach the file", SIGN_OFF: "Sign-off", REOPENING: "Reopening", STATEMENT: "Statement"}


def draw_own(ledger: Ledger, step: int) -> Drawn:
    write, currency = ledger.writes[step], ledger.books.home_currency
    fields: list[Field] = [{"key": label, "label": label, "text": text} for label, text in _facts(ledger, write)]
    section: Section = {
        "heading": HEADINGS[write.entity],
        "operation": write.operation,
        "steps": [step + 1],
        "fields": fields,
        "kept": [],
        "table": None,
        "totals": [],
    }
    return Drawn(section, None, currency, "")


def _facts(ledger: Ledger, write: Write) -> Iterator[tuple[str, str]]:
    def spell(amount: Decimal) -> str:
        return spell_money(amount, currency, ledger.books.home_currency)

    payload = write.payload
    if write.entity == ATTACHABLE:
        link = payload["AttachableRef"][0]
        yield "File", payload["FileName"]
        yield "To", name(ledger, link["EntityRef"]["type"], ref_id(link, "EntityRef"))
    elif write.entity == SIGN_OFF:
        yield "Through", spelled(payload["Through"])
        for one in payload["Statements"]:
            currency = one.get("Currency", ledger.books.home_currency)
            outstanding = f", with {spell(one['Outstanding'])} outstanding" if one["Outstanding"] else ""
            yield "Ties", f"{one['Statement']}: closes at {spell(one['Closing'])}{outstanding}"
    elif write.entity == REOPENING:
        yield "Reason", payload["Reason"]
    elif new := payload["Adds"]:
        currency = kept_in(ledger.books, new["account"])
        yield "Period", f"{spelled(new['first'])} to {spelled(new['last'])}"
        yield "Rows", f"{len(new['lines']):,}"
