"""The words of a question about the books, and what each stands for."""

import re

from intents.declaration import phrases
from intents.vocabulary.english import ACCOUNT_KINDS


def _meaning(**words: str) -> dict[str, str]:
    return {phrase: meaning for meaning, listed in words.items() for phrase in phrases(listed)}


# A plural can only be asked for, so it is a verb. Its singular is in `menu.selector.NOUNS`.
PLURALS = {
    f"{noun}s": noun
    for noun in phrases("""
    invoice, estimate, quote, sales receipt, receipt, credit memo, credit note, refund, payment, check, deposit, bill,
    bill payment, vendor credit, charge, purchase, transfer, journal, je, transaction
    """)
} | {"journal entries": "journal entry"}
PLURALS |= dict.fromkeys(phrases("txns, activity, history"), "transaction")

TOPICS = _meaning(
    open="open, o/s, unpaid, outstanding, owing, owed, owe, owes, left, remaining, open balance,"
    "balance due, amount due",
    overdue="overdue, over due, past due, late, behind, pastdue, delinquent",
    due="due, coming due, due soon, payable",
    paid="paid, pay, settled, paid off, paid in full, paid up, get paid, got paid, paid out",
    received="received, receive, collected, collect, come in, came in,come through, came through, money in",
    spent="spent, spend, spending, expenses, bought, buy",
    sold="sold, sell, sales",
    invoiced="invoiced, invoicing, billed, charged",
    deposited="deposited, banked",
    undeposited="undeposited payments, undeposited checks, waiting to be deposited, not deposited, not yet deposited",
    sent="sent, send, emailed",
    unsent="unsent",
    voided="voided",
    negation="not, hasnt, havent, didnt, isnt, arent, wasnt",
    customers="customer, customers",
    vendors="vendor, vendors",
    grouped="by customer, per customer, by vendor, per vendor, top customers, biggest customers, best customers,"
    "top vendors, biggest vendors, revenue by customer, income by customer",
    monthly="by month, month by month, monthly",
    itemized="by item, by product, by service, per item, top items, top products, top services, best sellers,"
    "best selling items, best selling products, revenue by item, revenue by product",
    categorized="by category, by account, by type of expense, where did the money go, where does the money go,"
    "income by category, income by account, revenue by category, revenue by account",
    items="products",
)
# Those that ask by themselves. The rest also tell of something that happened, so they need a question round them.
ASKING_TOPICS = phrases("""
    o/s, spend, unpaid, outstanding,
    overdue, over due, past due, pastdue, coming due, unsent, undeposited payments,
    undeposited checks, spending, expenses, sales, by customer, by vendor, top customers, biggest customers,
    best customers, top vendors, biggest vendors, revenue by customer, income by customer, by month, by item,
    by product, top items, top products, top services, best sellers, best selling items, best selling products,
    revenue by item, revenue by product, by category, where did the money go, where does the money go,
    income by category, income by account, revenue by category, revenue by account
    """)
LISTING = phrases("show, list, find, search, look up, lookup, pull up, view, display, see, bring up, get me")
SUMMING = phrases("how much, how many, total spent, total spend, total sales, total paid, total invoiced, total billed")

ORDERS = _meaning(
    latest="last, latest, most recent, newest",
    earliest="first, oldest, earliest",
    largest="biggest, largest, highest, top",
    smallest="smallest, lowest",
    recent="recent, recently, lately",
)
BOUNDS = _meaning(
    above="over, above, more than, greater than, bigger than, larger than, >",
    at_least="at least, between",
    below="under, below, less than, smaller than, <",
    at_most="at most, up to",
)
EDGES = _meaning(
    since="since, starting, between",
    after="after",
    before="before, prior to",
    until="to, through, until, till, by, up to, ending, ended",
    as_of="as of, as at",
)

REPORTS = _meaning(
    ProfitAndLoss="p&l, p/l, pl, pnl, p and l, profit and loss, profit loss, income statement, profit, net profit,"
    "net income, gross profit, gross margin, total income, total revenue, total expenses, profitable, did we make, "
    "have we made, did we earn, bottom line, how are we doing, income, revenue, revenues, earnings",
    BalanceSheet="balance sheet, b/s, bs, total assets, total liabilities, net worth",
    CashFlow="cash flow, cashflow, cash flows, statement of cash flows",
    TrialBalance="trial balance, tb",
    GeneralLedger="general ledger, gl, ledger, register",
    Aged="aging, ageing, aged, agings, open ar, open ap, open a/r, open a/p, ar summary, ap summary,"
    "a/r summary, a/p summary",
)
AGING_SIDES = _meaning(
    AgedReceivables="a/r, ar, receivables, receivable, accounts receivable, debtors, customer",
    AgedPayables="a/p, ap, payables, payable, accounts payable, creditors, vendor",
)
COLUMNS = _meaning(
    Month="by month, monthly, month by month, per month",
    Customers="by customer, per customer",
    Vendors="by vendor, per vendor",
    Classes="by class, per class",
    Departments="by location, by department",
)
BASES = _meaning(Cash="cash basis, cash", Accrual="accrual basis, accrual")
COMPARING = phrases("vs, versus, compared to, compared with, against")

YEAR = re.compile(r"20[0-4][0-9]")
# These open a question that changes one part of the last.
FOLLOWING = phrases("""
    and, what about, how about, same for, same thing for, now, also, too, as well, what was it, what is it,
    what was that, how much was it, how much was that, and how much
    """)
UNPAID_WORDS = phrases("open, unpaid, outstanding, overdue, past due")
CLOSING_DATE = phrases("books closed through, books are closed through, closed through, closing date")
OWING = phrases("owe, owes, owed, owing")
# Each names a group of accounts by the trait that they share.
ACCOUNT_GROUPS = _meaning(
    bank="bank accounts, bank balances, cash balance, cash balances, cash position, cash on hand,"
    "how much cash, how much money",
    card="credit cards, cards, card balances, credit card balances",
    income="income accounts, revenue accounts",
    expense="expense accounts",
    asset="asset accounts",
    liability="liability accounts",
    equity="equity accounts",
)
ACCOUNT_WORDS = ACCOUNT_GROUPS | ACCOUNT_KINDS
SIDES = _meaning(
    customer="customer, customers, receivables, debtors",
    vendor="vendor, vendors, payables, creditors",
    account="account, accounts",
)
LISTS = _meaning(
    customer="customers, customer list",
    vendor="vendors, vendor list",
    item="items, item list, products, price list, products and services, list services, our services",
    account="accounts, account list, chart of accounts, coa",
)
DETAILS = phrases("""
    email, email address, emails, phone number, address, terms, payment terms, price, prices, rate, details, info,
    contact, contact info, contact details, taxable, tax exempt, account number, in stock, on hand
    """)
