"""Columns that aren't mapped, yet change what a row means: its status, tax, shipping, discount and total."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from intents.vocabulary.headings import NO_ENTRY, plain_heading
from payload_builders.form import Form
from payload_builders.postings.ledger import ZERO, Totals
from payload_builders.sheets.documents import Document, amount_of
from payload_builders.sheets.grid import Cell, Grid, as_text, cell_at, quoted, spell_rows
from payload_builders.sheets.layouts import Layout
from payload_builders.sheets.mapping import Columns, columns_beside
from payload_builders.sheets.notation import NOTHING, BadCell, Notation
from payload_builders.tax import System, system_of
from payload_builders.wording import capitalized, listed, spell_number

_EXTRAS = ("tax", "shipping", "discount")
_CENT = Decimal("0.01")


@dataclass
class Beside:
    form: Form
    grid: Grid
    layout: Layout
    columns: Columns
    notation: Notation

    def apply(self, documents: Sequence[Document]) -> None:
        """Makes each document what its whole rows say, or holds it."""
        self._ask_about_amounts(documents)
        roles = columns_beside(self.grid, self.layout, self.columns)
        cells = dict(self.grid.rows) if roles else {}
        for document in documents if roles else ():
            stated: dict[str, list[Decimal]] = {}
            for at, role in roles.items():
                for row, number in enumerate(document.rows):
                    if figure := self._read(document, number, at, role, cell_at(cells[number], at)):
                        stated.setdefault(role, [ZERO] * len(document.rows))[row] += abs(figure)
                    elif figure == 0 and role == "tax":
                        document.tax = ZERO
            if stated and not document.fault:
                self._reckon(document, stated, [self.grid.headings[at] for at in roles if roles[at] in _EXTRAS])

    def _read(self, document: Document, number: int, at: int, role: str, cell: Cell) -> Decimal | None:
        if role == "status":
            if as_text(cell).casefold() in NO_ENTRY:
                document.hold(f"Row {number} has {quoted(cell)} under {quoted(self.grid.headings[at])}.")
        elif cell not in NOTHING and cell != "0%":
            try:
                return self.notation.figure(cell)[0]
            except BadCell:
                document.hold(
                    f"Row {number} has {quoted(cell)} under {quoted(self.grid.headings[at])}, which isn't an amount."
                )
        return None

    def _reckon(self, document: Document, stated: dict[str, list[Decimal]], extras_headings: list[str]) -> None:
        """A figure that is the same on all of a document's rows may be the whole document's."""
        own = document.amount
        totals = stated.pop("total", [])
        document.totals = _readings(totals)
        if not stated:
            return
        once = {role: _readings(figures)[-1] for role, figures in stated.items()}
        ways = [{role: sum(figures, ZERO) for role, figures in stated.items()}, once]
        fitting = [way for way in ways if own + _net(way) in document.totals]
        is_included = not fitting and (own in document.totals or (not totals and self._includes(extras_headings)))
        is_tax_a_cost = self.layout.intent != "invoice" and system_of(self.form.books) is not System.CODES
        if is_included and (is_tax_a_cost or "tax" not in stated):
            return
        if not fitting and ways[0] != once:
            document.hold("Its rows repeat one figure for tax, shipping or discount. Leave it on the first row only.")
        extras = (fitting or ways)[0]
        if not is_tax_a_cost:
            document.tax = extras.pop("tax", document.tax)
        if is_included and self.layout.intent != "invoice":
            document.totals, document.includes_tax = [own], True
        elif is_included and len(document.lines) == 1 and "rate" not in document.lines[0]:
            document.totals = [own]
            document.lines[0]["amount"] -= document.tax or ZERO
        elif is_included or (extras and not is_tax_a_cost) or (extras and len(_accounts(document)) > 1):
            what = listed(list(extras) or ["tax included in its amounts"])
            document.hold(f"It has {what}, which can't be placed from a column. Type it by itself.")
        elif "discount" in extras and (len(document.lines) > 1 or "rate" in document.lines[0]):
            document.hold("It has a discount, which can't be placed from a column. Type it by itself.")
        else:
            first = document.lines[0]
            first |= {"amount": first["amount"] - extras.pop("discount")} if "discount" in extras else {}
            placed = {name: first[name] for name in ("account", "class") if name in first}
            document.extras = [
                placed | {"amount": one, "description": capitalized(role)} for role, one in extras.items()
            ]

    def _includes(self, extras_headings: list[str]) -> bool:
        if "amount" not in self.columns:
            return False
        heading = self.grid.headings[self.columns["amount"]]
        words = set(plain_heading(heading).split())
        if words & {"net", "subtotal"} or plain_heading(heading) in ("total", "total amount", "gross"):
            return not words & {"net", "subtotal"}
        question = f"Does {quoted(heading)} already take in {listed([quoted(one) for one in extras_headings])}?"
        return self.form.choose(question, {"Yes, it is the whole amount": True, "No, it is before that": False})

    def _ask_about_amounts(self, documents: Sequence[Document]) -> None:
        if "amount" not in self.columns or not self.layout.party:
            return
        form, heading = self.form, self.grid.headings[self.columns["amount"]]
        priced = [line for one in documents for line in one.lines if line.get("amount")]
        if self.layout.intent != "invoice" and 2 * sum(line["amount"] < 0 for line in priced) >= len(priced) > 0:
            question = f"Many figures under {quoted(heading)} are negative. Which are the costs?"
            if form.choose(question, {"The negative ones": True, "The positive ones": False}):
                for line in priced:
                    line["amount"] *= -1
        if "rate" in self.columns:
            return
        counted = [line for line in priced if line.get("quantity", 1) != 1]
        if counted and plain_heading(heading) in ("cost", "fee"):
            question = f"Is {quoted(heading)} for each unit, or for the whole row?"
            for line in counted if form.choose(question, {"Each unit": True, "The whole row": False}) else ():
                line["rate"] = line.pop("amount")
        alike = [one for one in documents if len(one.lines) > 1 and len({amount_of(line) for line in one.lines}) == 1]
        if alike and "total" in plain_heading(heading) and "line" not in plain_heading(heading):
            question = f"{capitalized(spell_rows(alike[0].rows))} have the same {quoted(heading)}. Whose is it?"
            options = {"Each row's own": False, f"The whole {self.layout.noun}'s": True}
            for one in alike if form.choose(question, options) else ():
                one.hold(f"Its rows repeat its {quoted(heading)}. Give each row its own amount.")


def disagreement(document: Document, totals: Totals) -> str:
    """How the entry would differ from the tax and total that its rows state."""
    slack = _CENT * len(document.lines)
    if document.tax is not None and not totals.is_tax_pending and abs(totals.tax - document.tax) > slack:
        return f"Its tax is {spell_number(document.tax)}, and QuickBooks' rates give {spell_number(totals.tax)}."
    total = totals.total + ((document.tax or ZERO) if totals.is_tax_pending else ZERO)
    if document.totals and all(abs(total - one) > slack for one in document.totals):
        return f"Its total is {spell_number(document.totals[-1])}, and it would come to {spell_number(total)}."
    return ""


def _accounts(document: Document) -> set[str | None]:
    return {line.get("account") for line in document.lines}


def _net(extras: dict[str, Decimal]) -> Decimal:
    return sum((-one if role == "discount" else one for role, one in extras.items()), ZERO)


def _readings(figures: Sequence[Decimal]) -> list[Decimal]:
    """Their sum, and then the one figure that they repeat."""
    return [sum(figures, ZERO), *(figures[:1] if len(set(figures)) == 1 else ())] if figures else []
