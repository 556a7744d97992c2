"""A loan payment is part principal and part interest, and the split is never assumed."""

from decimal import Decimal

from intents.menu.expenses import INTEREST_INCLUDED, LOAN
from intents.request import Value
from intents.scan.lexicon import standard
from intents.tokens import words_of
from payload_builders.families.money.cost_lines import Cost
from payload_builders.families.money.usual_accounts import accounts, the_account
from payload_builders.families.money.word_order import adjoins, word_after, word_before
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.outcomes import Misread
from payload_builders.records import dig

_LOAN_TYPES = ("NotesPayable", "LoanPayable", "LineOfCredit", "ShareholderNotesPayable", "BankLoans")
_PART_OF = "of interest part of"
_RECENT_PAYMENTS = 200
_LOAN_WORDS = frozenset({"loan", "loans", "mortgage"})


def is_loan(account: Named) -> bool:
    is_called_one = account.record.get("AccountSubType") in _LOAN_TYPES or _LOAN_WORDS & set(words_of(account.name))
    is_long_term = account.record.get("AccountType") == "Long Term Liability"
    return "liability" in account.traits and not _is_interest(account) and bool(is_called_one or is_long_term)


def rule_out_false_interest(form: Form) -> None:
    """Interest alone is a line like any other, and "principal" stands by its own figure."""
    if form.peek("interest") and not form.peek("amount") and not form.peek("total"):
        raise Misread("How much was the whole payment? Type it before the interest.")
    beside = [*form.peek("amount"), *form.peek("account")]
    for word in form.peek("principal") if form.peek("interest") else ():
        if not any(adjoins(form, word, one, ("to",)) or adjoins(form, one, word, ("to",)) for one in beside):
            raise Misread("Which figure is the principal? Type it beside that word.")


def with_interest(form: Form, costs: list[Cost]) -> list[Cost]:
    """The costs with the typed interest as a line of its own. A loan with no interest is asked about."""
    loans = [cost for cost in costs if is_loan(cost.bought)]
    typed = form.value("interest")
    if len(loans) != 1:
        if typed:
            raise Misread("Which loan is the interest on? Name its account.")
        return costs
    loan, is_principal = loans[0], form.cue("principal")
    whole = loan.priced.amount
    if typed is None:
        if not is_principal and not any(_is_interest(cost.bought) for cost in costs):
            none = form.adding("None, it is all principal", "interest", number=Decimal(0))
            form.ask(f"How much of the {form.spell(whole)} is interest?", "interest", [none])
        return costs
    if any(_is_interest(cost.bought) for cost in costs):
        raise Misread("That gives the interest twice. Type it once.")
    interest = form.money(typed, may_be_zero=True)
    if not interest:
        return costs
    principal = whole - interest if _is_included(form, typed, loan, interest) else whole
    if principal <= 0:
        form.ask_about(typed, f"{form.spell(interest)} of interest leaves no principal. How much is interest?")
    fitting = accounts(form, lambda account: "expense" in account.traits and _is_interest(account))
    split = [loan.of(principal), loan.of(interest, the_account(form, fitting, "interest"))]
    return [part for cost in costs for part in (split if cost is loan else [cost])]


def _is_interest(account: Named) -> bool:
    return "interest" in words_of(account.name)


def _is_included(form: Form, typed: Value, loan: Cost, interest: Decimal) -> bool:
    """Whether the loan's figure is the whole payment, or only its principal."""
    figure = next(iter(loan.line.peek("amount")), None)
    if figure is None or typed.cue in INTEREST_INCLUDED:
        return True
    if typed.span.message != figure.span.message:
        # A revised figure means what the first one did.
        said = {standard(word) for word in words_of(form.request.messages[0])}
        if said.isdisjoint(("interest", "int")) or not said.isdisjoint(("including", "which")):
            return True
    elif typed.cue not in ("interest", "int"):
        return True
    if stated := form.money("total"):
        return stated == loan.priced.amount
    names = [*loan.line.peek("account"), *form.peek("principal")]
    is_own = any(adjoins(form, *pair, ("to",)) for name in names for pair in ((figure, name), (name, figure)))
    is_own = is_own and not any(word_after(form, name) == "(" for name in (*names, figure))
    if is_own and (form.peek("principal") or not _may_be_the_payment(form, typed, figure, loan)):
        return False
    whole = loan.priced.amount
    options = {f"Yes, {form.spell(whole)} in all": True, f"No, {form.spell(whole + interest)} in all": False}
    return form.choose(f"Is the {form.spell(interest)} {_PART_OF} the {form.spell(whole)}?", options)


def _may_be_the_payment(form: Form, interest: Value, figure: Value, loan: Cost) -> bool:
    """Whether the two figures aren't plainly a list of lines, or the loan's is what a whole payment on it has been."""
    before = word_before(form, interest) if interest.span.message == figure.span.message else ""
    is_led = any(figure.span < name.span for name in loan.line.peek("account"))
    if before == "with" or (is_led and before in ("interest", "int")):
        return True
    if any(verb.cue in LOAN and adjoins(form, verb, figure, ("of",)) for verb in form.verbs):
        return True
    return any(_PART_OF in question for question in form.request.answers) or any(
        dig(line, "AccountBasedExpenseLineDetail", "AccountRef", "value") == loan.bought.id
        for one in form.books.latest("Purchase", _RECENT_PAYMENTS)
        if one.get("TotalAmt") == loan.priced.amount
        for line in one.get("Line") or ()
    )
