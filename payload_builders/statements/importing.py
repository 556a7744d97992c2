"""From a file to a statement: its account, what the file leaves open, its period and its balances."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from hashlib import sha256

from payload_builders.families.money.usual_accounts import accounts, currency_of
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find
from payload_builders.outcomes import Refuse
from payload_builders.plan import Rule
from payload_builders.statements.proving import UNCONNECTED
from payload_builders.statements.statement import Reading, Statement, Unsettled
from payload_builders.uploads import Upload
from payload_builders.wording import spell_day

_ACCOUNT_NUMBER = "statement_account"
_HABIT = "statement_format"
_LONGEST_GAP = timedelta(31)


def statement_in(
    form: Form, file: Upload, imported: Sequence[Statement]
) -> tuple[Statement, list[Rule], Sequence[str]]:
    """Also gives the rules that will spare these questions next time, and what the reader left out."""
    rules: list[Rule] = []
    glance = form.fact("statement_file", UNCONNECTED, id=file.id, told="{}")
    told: dict[str, str] = {}
    if isinstance(glance, Unsettled) and glance.topic == "part":
        told["part"] = _ask(form, file, glance)
        glance = form.fact("statement_file", UNCONNECTED, id=file.id, told=json.dumps(told))
    account = _account(form, file, glance if isinstance(glance, Reading) else None, rules)
    reading = _settled(form, file, account, told, rules)
    kept_in = form.work.currency = currency_of(form, account.record)
    if reading.currency not in (None, kept_in):
        raise Refuse(
            f"{file.name} is in {reading.currency}, and {account.name} in {kept_in}. Check the file and the account."
        )
    first, last = _period(form, file, reading)
    earlier = [one for one in imported if one.account == account.id and one.last < first]
    previous = max(earlier, key=lambda one: one.last, default=None)
    reading = _with_card_balances(form, file, account, reading, rules)
    opening = _opening(form, account, reading, first, previous)
    closing = _closing(form, account, reading, last)
    # A file with no period of its own starts where the last one ended, if no money moved in between.
    if previous and not reading.first and opening == previous.closing and first - previous.last <= _LONGEST_GAP:
        first = previous.last + timedelta(1)
    statement = Statement("", account.id, first, last, opening, closing, reading.lines, file.id)
    return identified(statement), rules, reading.notes


def identified(statement: Statement) -> Statement:
    """The same figures for the same account have the same ID, whatever file they came in."""
    lines = [(str(line.day), f"{line.amount:.2f}", line.text) for line in statement.lines]
    figures = [statement.account, str(statement.last), f"{statement.opening:.2f}", f"{statement.closing:.2f}", lines]
    return replace(statement, id=sha256(json.dumps(figures).encode()).hexdigest()[:24])


def typed_balance(form: Form, slot: str, account: Named) -> Decimal | None:
    """It is typed as the statement prints it, so a card's is what is owed."""
    amount = form.number(slot)
    if amount is None:
        return None
    if abs(amount) >= 10**13 or amount != round(amount, 2):
        form.ask_about(form.values(slot)[0], f"That isn't an amount in whole cents. What is the {slot} balance?")
    return round(-amount if "card" in account.traits else amount, 2)


def _ask(form: Form, file: Upload, doubt: Unsettled) -> str:
    return form.choose(f"{file.name}: {doubt.question}", {label: value for value, label in doubt.options.items()})


def _account(form: Form, file: Upload, reading: Reading | None, rules: list[Rule]) -> Named:
    ending = "".join(filter(str.isalnum, reading.account_number or ""))[-4:] if reading else ""
    key = f"{'card' if reading and reading.is_card else 'bank'} {ending}"
    saved = form.rule(_ACCOUNT_NUMBER, key) if ending else None
    own = accounts(form, lambda one: not one.traits.isdisjoint(("bank", "card")))
    known = next((one for one in own if saved and one.id == saved.value["account"]), None)
    account = find(form, "account") or known
    if account is None:
        kinds = (
            ("bank", "card")
            if reading is None or reading.is_card is None
            else ("card",)
            if reading.is_card
            else ("bank",)
        )
        fitting = [one for one in own if not one.traits.isdisjoint(kinds) and "cash" not in one.traits] or own
        fitting.sort(key=lambda one: not ending or ending not in one.name)
        choices = [form.adding(one.name, "account", picked=("account", one.id)) for one in fitting[:MOST_CHOICES]]
        is_likely = len(fitting) == 1 or (fitting and ending and ending in fitting[0].name)
        number = f" Its number ends in {ending}." if ending else ""
        form.ask(f"Which account is {file.name} for?{number}", "account", choices, 0 if is_likely else None)
    if known and known.id != account.id:
        form.agree(f"Until now, the account ending in {ending} has been {known.name}. Is it {account.name}?", "Yes")
    if reading and reading.is_card and "card" not in account.traits:
        raise Refuse(f"{file.name} is a credit card's statement, and {account.name} is a bank account. Name the card.")
    if ending and account != known:
        rules.append(
            Rule(
                _ACCOUNT_NUMBER,
                key,
                {"account": account.id},
                f"Statements for the account ending in {ending} are for {account.name}.",
            )
        )
    return account


def _told(form: Form, file: Upload, account: Named, doubt: Unsettled, rules: list[Rule]) -> str:
    """Asked once for each account. A saved answer that doesn't fit this file is asked anew."""
    key = f"{account.id} {doubt.topic}"
    if (saved := form.rule(_HABIT, key)) and saved.value["answer"] in doubt.options:
        return str(saved.value["answer"])
    answer = _ask(form, file, doubt)
    if doubt.topic != "part":
        habit = _HABITS.get((doubt.topic, answer)) or doubt.options[answer].lower()
        rules.append(Rule(_HABIT, key, {"answer": answer}, f"Statements for {account.name} have {habit}."))
    return answer


_HABITS = {
    ("dates", "mdy"): "the month before the day",
    ("dates", "dmy"): "the day before the month",
    ("sign", "in"): "money in as positive",
    ("sign", "out"): "money out as positive",
    ("decimal", "point"): "a decimal point",
    ("decimal", "comma"): "a decimal comma",
    ("balance", "owed"): "what is owed as a positive balance",
    ("balance", "held"): "what is owed as a negative balance",
}


def _settled(form: Form, file: Upload, account: Named, told: dict[str, str], rules: list[Rule]) -> Reading:
    told = told | {"kind": "card" if "card" in account.traits else "bank"}
    while isinstance(found := form.fact("statement_file", UNCONNECTED, id=file.id, told=json.dumps(told)), Unsettled):
        told[found.topic] = _told(form, file, account, found, rules)
    assert isinstance(found, Reading)
    return found


def _period(form: Form, file: Upload, reading: Reading) -> tuple[date, date]:
    days = [line.day for line in reading.lines[:1] + reading.lines[-1:]]
    if typed := form.period("period"):
        if outside := next((day for day in days if not typed[0] <= day <= typed[1]), None):
            raise Refuse(
                f"{file.name} has a row dated {spell_day(outside)}, outside that period. Leave the period out."
            )
        return typed
    days += filter(None, (reading.first, reading.last))
    if not days:
        raise Refuse(f"{file.name} has no rows and no period. Send it with its month, as in `import march statement`.")
    if reading.lines and (latest := reading.lines[-1].day) > form.today + timedelta(1):
        raise Refuse(f"{file.name} has a row dated {spell_day(latest)}, which hasn't come yet. Check its dates.")
    return min(days), max(days)


def _with_card_balances(form: Form, file: Upload, account: Named, reading: Reading, rules: list[Rule]) -> Reading:
    """Issuers disagree on the sign of what is owed. Two balances that the rows join have settled it already."""
    if (
        "card" not in account.traits
        or reading.closing is None
        or reading.closing <= 0
        or reading.format in ("pdf", "scan")
    ):
        return reading
    if reading.opening is not None and len(reading.lines) > 1:
        return reading
    options = {"owed": "It is owed", "held": "It is a credit on the card"}
    doubt = Unsettled("balance", f"Its balance is {form.spell(reading.closing)}. Is that owed, or a credit?", options)
    is_owed = _told(form, file, account, doubt, rules) == "owed"
    return replace(reading, opening=None, closing=-reading.closing) if is_owed else reading


def _printed(form: Form, account: Named, held: Decimal) -> tuple[str, Decimal]:
    amount = -held if "card" in account.traits else held
    return form.spell(amount), amount


def _opening(form: Form, account: Named, reading: Reading, first: date, previous: Statement | None) -> Decimal:
    for known in (typed_balance(form, "opening", account), reading.opening):
        if known is not None:
            return known
    choices = []
    if previous:
        spelled, amount = _printed(form, account, previous.closing)
        choices = [form.adding(f"{spelled}, as the last statement closed", "opening", number=amount)]
    what = "was owed on" if "card" in account.traits else "was the balance of"
    question = (
        f"The file has no opening balance. What {what} {account.name} at the start of {spell_day(first)}, by the bank?"
    )
    return form.ask(question, "opening", choices, 0 if choices else None)


def _closing(form: Form, account: Named, reading: Reading, last: date) -> Decimal:
    if (typed := typed_balance(form, "closing", account)) is not None:
        return typed
    what = "was owed on" if "card" in account.traits else "was the balance of"
    question = f"What {what} {account.name} at the end of {spell_day(last)}, by the bank?"
    if reading.closing is None:
        return form.ask(f"The file has no closing balance. {question}", "closing")
    if reading.closing_day and reading.closing_day > last + timedelta(1):
        spelled, amount = _printed(form, account, reading.closing)
        choice = form.adding(f"{spelled}, the same", "closing", number=amount)
        form.ask(
            f"The file's balance is as of {spell_day(reading.closing_day)}, after its rows end. {question}",
            "closing",
            [choice],
        )
    return reading.closing
