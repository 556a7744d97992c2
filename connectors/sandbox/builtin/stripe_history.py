"""The built-in company's Stripe account: subscriptions, a small shop, and invoices paid by card."""

from datetime import UTC, date, datetime, time, timedelta
from random import Random

from dateutil.relativedelta import relativedelta

from connectors.sandbox.stripe.account import StripeAccount, stamp
from connectors.sandbox.values import Record

_MONTHS = 3
_PAYOUT_WEEKDAYS = (1, 4)
_TAX_PER_10000 = 775
# Day of the month, customer, plan and price in cents.
_SUBSCRIBERS = (
    (2, "Bluth Company", "Reporting Portal, Team", 24900),
    (5, "Halcyon Pilates", "Reporting Portal, Solo", 7900),
    (9, "Northstar Tutoring", "Reporting Portal, Team", 24900),
    (14, "Juniper Dental", "Reporting Portal, Solo", 7900),
    (21, "Pacific Grove Vets", "Reporting Portal, Team", 24900),
    (27, "Ember & Oak Catering", "Reporting Portal, Solo", 7900),
)
# The product, its price in cents, and whether it is taxed.
_SHOP = (("Planning workbook", 3500, True), ("Workshop seat", 19500, False), ("Template pack", 8900, True))
_SHOPPERS = ("Maya Lindgren", "Tomás Ferreira", "Priya Raman", "Owen Castellano", "Hana Sato", "Dele Akande")


class _Shop:
    def __init__(self, start: date) -> None:
        self.account = StripeAccount(seed=start.isoformat())
        self.sales: list[Record] = []
        self._start = _at(start, 0)
        self._random = Random(0)
        self._customers: dict[str, Record] = {}
        self._subscriptions: dict[str, Record] = {}
        self._invoices = 0

    def customer(self, name: str) -> Record:
        if name not in self._customers:
            email = f"billing@{name.split()[0].lower()}.example.com"
            self._customers[name] = self.account.customer(self._start, name, email)
        return self._customers[name]

    def renew(self, day: date, name: str, plan: str, price: int, months: int = 1) -> None:
        at, customer = _at(day, 16), self.customer(name)
        if name not in self._subscriptions:
            interval = "month" if months == 1 else "year"
            self._subscriptions[name] = self.account.subscription(at, customer, plan, price, interval)
        end = at + relativedelta(months=months)
        self._subscriptions[name]["items"]["data"][0]["current_period_end"] = stamp(end)
        self._invoices += 1
        invoice = self.account.invoice(at, customer, f"LARK-{self._invoices:04}", [(plan, price, at, end)])
        self.account.pay(at + timedelta(hours=1), invoice, description="Subscription update")

    def trade(self, day: date) -> None:
        for hour in self._random.sample(range(15, 23), self._random.choice((1, 1, 2))):
            product, price, is_taxed = self._random.choice(_SHOP)
            tax = (price * _TAX_PER_10000 + 5000) // 10000 if is_taxed else 0
            buyer = self.customer(self._random.choice(_SHOPPERS))
            self.sales.append(self.account.checkout(_at(day, hour), price, tax, buyer, description=product))


def stripe_history(books: Record, today: date) -> Record:
    """Payouts arrive on Tuesdays and Fridays, and yesterday. None is booked."""
    start, yesterday = today + relativedelta(months=-_MONTHS, day=1), today - timedelta(days=1)
    shop = _Shop(start)
    account = shop.account
    for day in (start + timedelta(days=days) for days in range((today - start).days)):
        days_ago = (today - day).days
        if (arrival := day + timedelta(days=2)) == yesterday or (
            arrival.weekday() in _PAYOUT_WEEKDAYS and days_ago not in (4, 5)
        ):
            account.payout(_at(day, 1), arrival, status="paid" if arrival <= today else "in_transit")
        shop.trade(day)
        for renewal_day, name, plan, price in _SUBSCRIBERS:
            if day.day == renewal_day:
                shop.renew(day, name, plan, price)
        if day.day == 1:
            account.movement(_at(day, 9), -1140, "fee", type="stripe_fee", description="Billing usage fee")
        if days_ago % 19 == 5 and len(shop.sales) > 3:
            account.refund(_at(day, 23), shop.sales[-4])
        if days_ago == 35:
            shop.renew(day, "Sitwell Enterprises", "Reporting Portal, Annual", 480000, months=12)
        if days_ago == 27:
            account.dispute(_at(day, 12), shop.sales[-10])["status"] = "under_review"
        if days_ago == 4 and (invoice := _open_invoice(books, day)):
            payer, number = shop.customer(invoice["CustomerRef"]["name"]), invoice["DocNumber"]
            account.charge(_at(day, 18), int(invoice["Balance"] * 100), payer, description=f"Invoice {number}")
    return account.data


def _open_invoice(books: Record, day: date) -> Record | None:
    unpaid = (one for one in books["Invoice"] if one["Balance"] and one["TxnDate"] < day.isoformat())
    return next((one for one in unpaid if one["CustomerRef"]["name"] == "Copperline Brewing"), None)


def _at(day: date, hour: int) -> datetime:
    return datetime.combine(day, time(hour), UTC)
