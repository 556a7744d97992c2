"""The company's tie-outs, and how they are shown."""

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

from payload_builders.answers.tables import cut
from payload_builders.books import Books
from payload_builders.catalog import traits_of
from payload_builders.form import Form
from payload_builders.outcomes import Fact
from payload_builders.plan import Row, Table
from payload_builders.statements.causes import causes
from payload_builders.statements.matching import CHECK_DAYS
from payload_builders.statements.register import Register, is_card, kept_in
from payload_builders.statements.statement import Statement, total
from payload_builders.statements.tie_out import TieOut, tie_out
from payload_builders.wording import listed, spell_day, spell_money

UNCONNECTED = "Statements are kept by the service, and this conversation has none."
OUTSTANDING = "outstanding"
# A request hands this on to those that follow from it, so that each needn't match every line again.
TIE_OUTS = Fact("tie_outs", ())
_CHECKS = ("rows", "opening balance", "books")
_DAYS_PAST = 31


def statements_of(form: Form) -> list[Statement]:
    return list(form.fact("statements", UNCONNECTED))


def own_accounts(books: Books) -> set[str]:
    return {one["Id"] for one in books.all("Account") if not traits_of("Account", one).isdisjoint(("bank", "card"))}


def tie_outs(form: Form, statements: Sequence[Statement] | None = None) -> list[TieOut]:
    """Of every imported statement, or of these. Each account's are together, oldest first."""
    if statements is None and TIE_OUTS in form.work.facts:
        return list(form.work.facts[TIE_OUTS])
    ordered = sorted(statements_of(form) if statements is None else statements, key=lambda one: one.first)
    if not ordered:
        return []
    accounts = sorted({one.account for one in ordered})
    registers: dict[str, Register] = form.fact(
        "registers",
        UNCONNECTED,
        accounts=",".join(accounts),
        first=str(ordered[0].first - timedelta(CHECK_DAYS)),
        last=str(max(one.last for one in ordered) + timedelta(_DAYS_PAST)),
    )
    own, results = own_accounts(form.books), []
    for account in accounts:
        vouched = {
            rule.value["entry"] for rule in form.rules if rule.kind == OUTSTANDING and rule.value["account"] == account
        }
        results += tie_out([one for one in ordered if one.account == account], registers[account], own, vouched)
    return results


def name_of(statement: Statement, books: Books) -> str:
    return f"{books.name('Account', statement.account)}, {spell_day(statement.first)} to {spell_day(statement.last)}"


def verdict(tie: TieOut, books: Books) -> str:
    """Names each check that fails, with its difference."""
    failed = [
        f"the {check} by {spell_money(abs(difference), kept_in(books, tie.statement.account), books.home_currency)}"
        for check, difference in zip(_CHECKS, tie.differences, strict=True)
        if difference
    ]
    if failed:
        return f"Doesn't tie: it is out on {listed(failed)}."
    return "Ties." if tie.ties else "Doesn't tie: the balances agree only because mistakes cancel out."


def tables_of(tie: TieOut, books: Books) -> list[Table]:
    statement = tie.statement
    # A card's statement prints what is owed as positive.
    sign = -1 if is_card(books, statement.account) else 1
    carried = tie.previous.closing if tie.previous else None
    checks = (
        (f"Opening plus {len(statement.lines):,} rows", statement.opening + tie.moved, statement.closing),
        ("Previous close" if tie.previous else "No earlier statement", carried, statement.opening),
        ("Books, less outstanding" if tie.outstanding else "Books", tie.cleared, statement.closing),
    )
    rows = tuple(
        Row(
            (
                label,
                None if ours is None else sign * ours,
                sign * theirs,
                None if ours is None else sign * (theirs - ours),
            )
        )
        for label, ours, theirs in checks
    )
    currency = kept_in(books, statement.account)
    title = name_of(statement, books) + f", in {currency}" * (currency != books.home_currency)
    title += " (amounts owed)" if sign < 0 else ""
    return [Table(("Check", "Comes to", "Statement", "Difference"), rows, title), *findings_of(tie, books)]


def findings_of(tie: TieOut, books: Books) -> list[Table]:
    account = books.name("Account", tie.statement.account)
    waiting = [Row((one.day, one.label, one.amount), one.record) for one in tie.outstanding]
    waiting += [Row((one.day, f"{one.label}, dated after it cleared", -one.amount), one.record) for one in tie.late]
    net: Decimal = total(one.amount for one in tie.outstanding) - total(one.amount for one in tie.late)
    tables = [
        cut(Table(("Date", "Likely cause", "Amount"), tuple(causes(tie, books)), f"What to look at in {account}")),
        cut(
            Table(("Date", "Entry", "Amount"), tuple(waiting), f"Outstanding in {account}"),
            [Row((None, "Total", net), style="total")] if waiting else (),
        ),
    ]
    return [table for table in tables if table.rows]
