"""The general ledger, and the balances on accounts, parties and stock that follow from it."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from connectors.sandbox.company import Company, name_of, parent_id
from connectors.sandbox.errors import broken_rule
from connectors.sandbox.kinds import BALANCE_SHEET
from connectors.sandbox.links import PAYABLES, RECEIVABLES
from connectors.sandbox.postings import postings_of
from connectors.sandbox.values import ZERO, Record, total

ENTRIES = "_entries"
BALANCES = "_balances"
OPENING = "Opening"

# The field for a record's own balance, and the one that includes its children.
BALANCE_FIELDS = {
    "Account": ("CurrentBalance", "CurrentBalanceWithSubAccounts"),
    "Customer": ("Balance", "BalanceWithJobs"),
    "Vendor": ("Balance", ""),
    "Item": ("QtyOnHand", ""),
}
_SIDE_OF_TYPE = {side.account_type: side for side in (RECEIVABLES, PAYABLES)}


def post(company: Company, entity: str, record: Record) -> None:
    postings = postings_of(company, entity, record)
    for account in (company.get("Account", posting["account"]) for posting in postings):
        if company.currency_of(account) not in (company.home_currency, company.currency_of(record)):
            raise broken_rule(f"{name_of(account)} is in neither the home currency nor that of the transaction.")
    enter(company, entity, record["Id"], record["TxnDate"], postings)


def enter(company: Company, entity: str, record_id: str, day: str, postings: list[Record]) -> None:
    """Replaces a transaction's entry, and moves every balance by the difference."""
    key = f"{entity}:{record_id}"
    moves = movements(company, postings)
    for holder, amount in movements(company, postings_under(company, key)).items():
        moves[holder] -= amount
    company.put(ENTRIES, key, entry(entity, record_id, day, postings) if postings else None)
    for holder, amount in moves.items():
        if amount:
            company.put(BALANCES, holder, balance_of(company, holder) + amount)
            show_balance(company, *holder.split(":"))


def entry(entity: str, record_id: str, day: str, postings: list[Record]) -> Record:
    return {"entity": entity, "id": record_id, "date": day, "postings": postings}


def postings_under(company: Company, key: str) -> list[Record]:
    postings: list[Record] = company.rows(ENTRIES).get(key, {}).get("postings", [])
    return postings


def against_equity(company: Company, account: str, amount: Decimal, **labels: object) -> list[Record]:
    """The two postings of an opening balance."""
    equity = company.own_account("OpeningBalanceEquity")["Id"]
    posting: Record = {"account": account, "amount": amount, "native": amount, "memo": "Opening Balance"} | labels
    offset = -posting["amount"]
    return [posting, {"account": equity, "amount": offset, "native": offset, "memo": posting["memo"]}]


def movements(company: Company, postings: Iterable[Record]) -> defaultdict[str, Decimal]:
    """By holder, such as "Account:4", "Customer:3" or "Item:9", each in its own currency or unit."""
    moves: defaultdict[str, Decimal] = defaultdict(Decimal)
    accounts, home = company.rows("Account"), company.home_currency
    for posting in postings:
        account = accounts[posting["account"]]
        if account["Classification"] in BALANCE_SHEET:
            is_home = account.get("CurrencyRef", {}).get("value", home) == home
            moves[f"Account:{account['Id']}"] += posting["amount" if is_home else "native"]
        side = _SIDE_OF_TYPE.get(account["AccountType"])
        if side and posting.get("party", "").startswith(side.party):
            moves[posting["party"]] += side.sign * posting["native"]
        if "quantity" in posting:
            moves[f"Item:{posting['item']}"] += posting["quantity"]
    return moves


def balance_of(company: Company, holder: str) -> Decimal:
    return Decimal(company.rows(BALANCES).get(holder, ZERO))


def show_balance(company: Company, entity: str, record_id: str) -> None:
    """Writes a balance on its record and its parents. As in QuickBooks, their SyncTokens stay."""
    own_field, family_field = BALANCE_FIELDS[entity]
    while record := company.find(entity, record_id):
        shown = {own_field: balance_of(company, f"{entity}:{record_id}")}
        if family_field:
            shown[family_field] = _family_balance(company, entity, record_id)
        company.revise(entity, record | shown, new_token=False)
        record_id = parent_id(record) if family_field else ""


def _family_balance(company: Company, entity: str, record_id: str) -> Decimal:
    children = company.having(entity, parent_id, record_id)
    own = balance_of(company, f"{entity}:{record_id}")
    return own + total(_family_balance(company, entity, child["Id"]) for child in children)
