"""OFX 1 and 2, which QFX and QBO files also are. Version 1 doesn't close its fields, so this reads tags, not a tree."""

import html
import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading.days import written
from payload_builders.statements.reading.figures import decimal_mark, figure
from payload_builders.statements.statement import Line, Reading, Told, Unsettled

_OPENS = re.compile(r"<OFX[\s>]", re.IGNORECASE)
_COMMENT = re.compile(r"<!--[^<]*?-->")
_CDATA = re.compile(r"<!\[CDATA\[(.{0,1000}?)\]\]>", re.DOTALL)
_TAG = re.compile(r"<(/?)([A-Za-z][\w.]*)\s*/?>")
_ENTITY = re.compile(r"&#?\w{1,8};")
_STATEMENTS = ("STMTRS", "CCSTMTRS")
# Their fields have the same names as those that are wanted.
_SET_APART = ("AVAILBAL", "BALLIST", "BANKTRANLISTP", "BANKACCTTO", "CCACCTTO", "ORIGCURRENCY")
_MONEY_OUT = ("DEBIT", "CHECK", "FEE", "SRVCHG", "DIRECTDEBIT")

_Fields = dict[str, str]


@dataclass
class _Account:
    is_card: bool
    fields: _Fields = field(default_factory=dict)
    transactions: list[_Fields] = field(default_factory=list)


def is_ofx(text: str) -> bool:
    return bool(_OPENS.search(text, 0, 5000))


def read_ofx(text: str, told: Told) -> Reading:
    account = _chosen(_accounts(text), told)
    fields, transactions = account.fields, account.transactions
    printed = [fields.get("BALAMT"), *(one.get("TRNAMT") for one in transactions)]
    mark = decimal_mark(filter(None, map(figure, printed)), told)
    currencies = {one.get("CURSYM") for one in transactions} - {None, fields.get("CURDEF")}
    if currencies and any(one.get("CURRATE", "1").rstrip("0.,") != "1" for one in transactions):
        raise Refuse("Some of the file's amounts aren't in the account's currency. Download it as CSV or PDF.")
    lines = [_line(place, one, mark) for place, one in enumerate(transactions, 1)]
    spent = [
        line for line, one in zip(lines, transactions, strict=True) if one.get("TRNTYPE", "").upper() in _MONEY_OUT
    ]
    if any(line.amount > 0 for line in spent) and not any(line.amount < 0 for line in spent):
        lines = _with_signs_settled(lines, spent, told)
    return Reading(
        "ofx",
        tuple(sorted(lines, key=lambda line: line.day)),
        closing=_amount(fields["BALAMT"], mark, "The balance") if "BALAMT" in fields else None,
        first=_day(fields.get("DTSTART", "")),
        last=_day(fields.get("DTEND", "")),
        closing_day=_day(fields.get("DTASOF", "")),
        currency=fields.get("CURDEF", "").upper() or None,
        account_number=fields.get("ACCTID"),
        is_card=account.is_card,
    )


def _accounts(text: str) -> list[_Account]:
    parts = _TAG.split(_CDATA.sub(lambda found: html.escape(found[1]), _COMMENT.sub("", text)))
    accounts: list[_Account] = []
    into: _Fields = {}
    outer: _Fields = {}
    is_whole = False
    for closes, tag, value in zip(parts[1::3], map(str.upper, parts[2::3]), parts[3::3], strict=True):
        if tag in _STATEMENTS and closes:
            into = {}
        elif tag in _STATEMENTS:
            accounts.append(_Account(tag == "CCSTMTRS"))
            into = accounts[-1].fields
        elif tag == "STMTTRN" and accounts and not closes:
            accounts[-1].transactions.append(into := {})
        elif tag in ("STMTTRN", "BANKTRANLIST", "LEDGERBAL") and accounts:
            into = accounts[-1].fields
        elif tag in _SET_APART:
            into, outer = (outer, {}) if closes else ({}, into)
        elif tag == "OFX":
            is_whole = bool(closes)
        elif not closes and (words := " ".join(value.split())):
            into.setdefault(tag, _ENTITY.sub(lambda found: html.unescape(found[0]), words))
    if not is_whole:
        raise Refuse("The OFX file was cut short: it has no closing </OFX>. Download it again.")
    if not accounts:
        raise Refuse("The OFX file holds no bank or card statement. Download the account's transactions again.")
    return accounts


def _chosen(accounts: list[_Account], told: Told) -> _Account:
    if len(accounts) == 1:
        return accounts[0]
    options = {
        str(at): f"Account ending {one.fields.get('ACCTID', '')[-4:]}, {len(one.transactions)} rows (part {at})"
        for at, one in enumerate(accounts, 1)
    }
    if told.get("part") not in options:
        raise Unsettled("part", f"The file holds {len(accounts)} statements. Which one is to be read?", options)
    return accounts[int(told["part"]) - 1]


def _with_signs_settled(lines: list[Line], spent: list[Line], told: Told) -> list[Line]:
    """OFX has debits negative, and some banks write them positive."""
    if "sign" not in told:
        options = {"in": "Money in", "out": "Money out"}
        question = f"“{spent[0].text}” is marked as a debit, but its sign is positive. Is it money in or out?"
        raise Unsettled("sign", question, options)
    debits = {line.place for line in spent}
    is_unsigned = all(line.amount >= 0 for line in lines)
    return [
        line._replace(amount=-line.amount)
        if told["sign"] == "out" and (line.place in debits or not is_unsigned)
        else line
        for line in lines
    ]


def _line(place: int, fields: _Fields, mark: str) -> Line:
    where = f"Transaction {place}"
    day = _day(fields.get("DTPOSTED", ""))
    if day is None:
        raise Refuse(f"{where} has “{fields.get('DTPOSTED', '')}” for its date, DTPOSTED. Download the file again.")
    name, memo = fields.get("NAME", ""), fields.get("MEMO", "")
    text = memo if name in memo else name if memo in name else f"{name} {memo}"
    check = fields.get("CHECKNUM", "").lstrip("0")
    return Line(place, day, _amount(fields.get("TRNAMT", ""), mark, where), text or fields.get("TRNTYPE", ""), check)


def _amount(text: str, mark: str, where: str) -> Decimal:
    found = figure(text)
    if found is None or found.side:
        raise Refuse(f"{where} has “{text}” for its amount. Download the file again.")
    return found.amount(mark, where)


def _day(stamp: str) -> date | None:
    """The bank's own day. Converting its time to another zone could move it into another month."""
    found = written(stamp[:8]) if stamp[:8].isdecimal() else None
    return found.month_first if found else None
