"""What banks call things. Each role's headings are listed best first."""

import re
import unicodedata

from payload_builders.statements.reading.figures import CODES

_HEADINGS = {
    "date": """post date, posting date, posted date, date posted, posted, booking date, completed date, date processed,
        processed date, cleared date, clearing date, buchungstag, buchungsdatum, date, transaction date, trans date,
        txn date, tran date, date time, effective date, value date, datum, fecha, data""",
    "amount": """net, net amount, amount, transaction amount, billing amount, amt, value, betrag, montant, importe,
        bedrag, valor""",
    "out": """debit, debits, debit amount, amount debit, withdrawal, withdrawals, withdrawal amount, withdrawal amt,
        money out, paid out, out, outflow, spent, charges, withdrawals debits, withdrawals subtractions, dr, soll""",
    "in": """credit, credits, credit amount, amount credit, deposit, deposits, deposit amount, deposit amt, money in,
        paid in, in, inflow, received, deposits credits, deposits additions, cr, haben""",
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
    "currency": "currency, ccy",
    "fee": "fee, fees",
    "account": "account number, account no, account name",
}
# By heading with its spaces taken out: the role, and the heading's rank in it.
_ROLES = {
    "".join(heading.split()): (role, rank)
    for role, listed in _HEADINGS.items()
    for rank, heading in enumerate(listed.split(","))
}
CURRENCY_CODE = re.compile(rf"\b(?:{CODES})\b")

OPENING = re.compile(
    r"\b(?:(?:opening|beginning|starting|start|previous|prior)(?: statement| ledger)? balance"
    r"|balance (?:brought forward|forward|b/f))\b",
    re.IGNORECASE,
)
CLOSING = re.compile(
    r"\b(?:(?:closing|ending|end|new|final|ledger|statement) balance|balance (?:carried forward|c/f))\b", re.IGNORECASE
)
SUMMARY = re.compile(r"\W*(?:(?:sub|grand)[ -]?)?(?:totals?|sum|summe)\b", re.IGNORECASE)
NOT_POSTED = re.compile(r"pending|authori[sz]ed|declined|reverted|failed|cancell?ed|denied", re.IGNORECASE)
PAYS_A_CARD = re.compile(r"payment\b.{0,20}\bthank|\bautopay payment", re.IGNORECASE)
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
