"""What banks call things. Each role's headings are listed best first."""

import re
import unicodedata
from typing import TypeVar

from payload_builders.statements.reading.figures import CODES

_HEADINGS = {
    "date": """post date, posting date, posted date, date posted, posted, booking date, completed date, date processed,
        processed date, cleared date, clearing date, buchungstag, buchungsdatum, date, transaction date, trans date,
        txn date, tran date, date time, effective date, value date, datum, fecha, data""",
    "amount": """net, net amount, billing amount, billed amount, amount, transaction amount, amt,
        value, betrag, montant, importe, bedrag, valor""",
    "out": """debit, debits, debit amount, amount debit, withdrawal, withdrawals, withdrawal amount, withdrawal amt,
        money out, paid out, out, outflow, spent, charges, withdrawals debits, withdrawals subtractions, dr, soll""",
    "in": """credit, credits, credit amount, amount credit, deposit, deposits, deposit amount, deposit amt, money in,
        paid in, in, inflow, received, deposits credits, deposits additions, receipts, cr, haben""",
    "payments": "payments, payment",
    "balance": """balance, running balance, running bal, ledger balance, closing balance, account balance,
        ending daily balance, bal, saldo, solde""",
    "text": """description, transaction description, payee, merchant, merchant name, name, counter party, counterparty,
        narrative, narration, particulars, transaction details, details, transaction, memo, reference,
        verwendungszweck, libelle, concepto, omschrijving""",
    "check": """check number, check no, check, check or slip, cheque number, cheque no, cheque, chq no, check num,
        serial number""",
    "side": """debit credit, credit debit, dr cr, cr dr, credit debit indicator, debit or credit, d c, direction,
        transaction type, type, af bij""",
    "status": "status, state",
    "impact": "balance impact",
    "currency": "billing currency, currency, ccy",
    "fee": "fee, fees",
    "account": "account number, account no, account name, source account",
}
_Place = TypeVar("_Place")
# By heading with its spaces taken out: the role, and the heading's rank in it.
_ROLES = {
    "".join(heading.split()): (role, rank)
    for role, listed in _HEADINGS.items()
    for rank, heading in enumerate(listed.split(","))
}
CURRENCY_CODE = re.compile(rf"\b(?:{CODES})\b")

OPENING = re.compile(
    r"\b(?:(?:opening|beginning|starting|start|previous|prior)(?: statement| ledger)? balance"
    r"|(?:balance )?brought forward|balance (?:forward|b/f))\b",
    re.IGNORECASE,
)
CLOSING = re.compile(
    r"\b(?:(?:closing|ending|end|new|final|ledger|statement) balance|(?:balance )?carried forward|balance c/f)\b",
    re.IGNORECASE,
)
CARRIED = re.compile(r"forward|[bc]/f", re.IGNORECASE)
SUMMARY = re.compile(r"\W*(?:(?:sub|grand)[ -]?)?(?:totals?|sum|summe)\b", re.IGNORECASE)
# Unlike `SUMMARY`, this fits no payee's name.
TOTAL = re.compile(
    rf"{SUMMARY.pattern}(?:\W+(?:for|of|debits?|credits?|deposits?|withdrawals?|payments?|charges?|checks?|cheques?"
    r"|fees?|interest|purchases?|amounts?|money|paid|in|out|transactions?|pending|posted|other|electronic)\b.*)?\W*",
    re.IGNORECASE,
)
# A bank may charge a period's fees as one row under this name.
TOTAL_FEES = re.compile(r"total(?: \w+){0,2} (?:fees?|service charges?)\b.*", re.IGNORECASE)
_SECTIONS = {
    1: re.compile(r"deposits|credits|additions|money in|interest (?:paid|earned)", re.IGNORECASE),
    -1: re.compile(
        r"withdrawals|debits|checks|cheques|fees|charge[sd]|purchases|subtractions|deductions|money out", re.IGNORECASE
    ),
}
NOT_POSTED = re.compile(
    r"pending|authori[sz]ed|declined|reverted|failed|cancell?ed|denied"
    r"|processing|scheduled|void(?:ed)?|rejected",
    re.IGNORECASE,
)
PAYS_A_CARD = re.compile(r"payment\b.{0,20}\bthank|\bautopay (?:payment|pymt)|\bdirectpay full", re.IGNORECASE)
MONEY_IN = re.compile(
    r"\b(?:deposit|refund|return|reversal|interest (?:paid|earned)|dividend|payout|salary|payment received"
    r"|(?:transfer|payment) from)\b",
    re.IGNORECASE,
)
MONEY_OUT = re.compile(
    r"\b(?:purchase|withdrawal|fees?|charge|pos|atm|debit|rent|(?:check|cheque)\W+\d+|(?:transfer|payment) to)\b",
    re.IGNORECASE,
)
SIDES = {
    **dict.fromkeys(("credit", "cr", "c", "deposit", "in", "bij", "refund", "return"), 1),
    **dict.fromkeys(("debit", "dr", "d", "withdrawal", "out", "af", "sale", "purchase", "fee", "check"), -1),
}


def role_of(heading: object) -> tuple[str, int] | None:
    bare = CURRENCY_CODE.sub("", unicodedata.normalize("NFKD", str(heading)).upper()).lower()
    return _ROLES.get(re.sub(r"[^a-z]", "", bare)) or _ROLES.get(re.sub(r"\(.*|[^a-z]", "", bare))


def with_payments_placed(columns: dict[str, _Place]) -> dict[str, _Place]:
    """Payments are money in beside a card's charges, and money out beside a bank's receipts."""
    lacking = {"in", "out"} - columns.keys()
    return columns | {lacking.pop(): columns["payments"]} if "payments" in columns and len(lacking) == 1 else columns


def section_of(title: str) -> int | None:
    """1 for a section of money in, -1 for one of money out, 0 for one of both, and None if it says neither."""
    ways = [way for way, pattern in _SECTIONS.items() if pattern.search(title)]
    return sum(ways) if ways else None
