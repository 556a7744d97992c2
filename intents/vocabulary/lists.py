"""The words for kinds of list record and their settings."""

from intents.declaration import phrases


def _meaning(words: dict[str, str]) -> dict[str, str]:
    return {phrase: meaning for meaning, listed in words.items() for phrase in phrases(listed)}


KINDS = _meaning(
    {
        "customer": "customer, customers",
        "vendor": "vendor, vendors",
        "item": "item, items, product, products",
        "account": "account, accounts",
    }
)
SUB_CUSTOMERS = phrases("sub customer, subcustomer")
ITEM_TYPES = _meaning(
    {
        "Service": "service, service item",
        "NonInventory": "product, non inventory item, noninventory item",
        "Inventory": "inventory item, stock item",
    }
)
# Said before "account", or after "type".
ACCOUNT_TYPES = _meaning(
    {
        "Expense": "expense",
        "Other Expense": "other expense",
        "Cost of Goods Sold": "cogs, cost of goods sold, cost of goods, cost of sales",
        "Income": "income, revenue",
        "Other Income": "other income",
        "Bank": "bank, checking, savings",
        "Credit Card": "credit card, card",
        "Other Current Asset": "current asset, other current asset",
        "Fixed Asset": "fixed asset",
        "Other Asset": "other asset",
        "Other Current Liability": "current liability, other current liability",
        "Long Term Liability": "long term liability",
        "Equity": "equity",
        "asset": "asset",
        "liability": "liability",
    }
)
EXEMPT = phrases("tax exempt, exempt, non taxable, nontaxable, not taxable, no tax, tax free, no longer taxable")
TAXABLE = phrases("taxable, not exempt, not tax exempt, no longer exempt, no longer tax exempt")
NOT_1099 = phrases("not 1099, no 1099")
TRACKS_1099 = phrases("1099, track 1099, track for 1099, 1099 contractor, 1099 vendor")
PHONE = phrases("phone, phone number, tel, ph, cell, mobile")
CODE = phrases("number, no, #, numbered, account number, sku, code")
PRICE = phrases("price, prices, rate, list price, sales price, unit price, hourly rate, default price, sells for")
COST = phrases("cost, purchase cost")
UNDER = phrases("under, parent, sub of, sub customer of, subcustomer of, sub account of, subaccount of")
NO_PARENT = phrases("top level, no parent")
