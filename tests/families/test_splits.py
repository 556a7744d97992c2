"""Totals split by name, item or month, and the register that searches read."""

from dataclasses import replace
from decimal import Decimal

import pytest

from tests.chat import Chat, company


def cells(answer):
    return [row.cells for row in answer.tables[0].rows]


def test_months_with_nothing_are_kept_and_the_total_is_the_sentences():
    data = company("harbor")
    next(one for one in data["Invoice"] if one["DocNumber"] == "1028")["TxnDate"] = "2025-11-03"
    answer = Chat(data).answer("sales to bluth by month")
    assert cells(answer)[:2] == [("Nov 2025", 675), ("Dec 2025", 0)]
    assert cells(answer)[-1] == ("Total", 8175)
    assert sum(answer.tables[0].chart.series[0].values) == 8175


def test_items_add_up_to_the_sales_before_tax():
    data = company("harbor")
    tax = sum(one.get("TxnTaxDetail", {}).get("TotalTax", 0) for one in data["Invoice"])
    discounts = sum(line["Amount"] for one in data["Invoice"] for line in one["Line"] if "DiscountLineDetail" in line)
    by_item, by_name = (cells(Chat().answer(f"sales by {what}")) for what in ("product", "customer"))
    assert sum(total for _, total in by_item) + tax - discounts == sum(total for _, total in by_name)
    assert cells(Chat().answer("top 3 products")) == by_item[:3]


def test_a_customer_is_large_or_small_by_its_sales():
    by_name = cells(Chat().answer("sales by customer"))
    assert cells(Chat().answer("biggest customer"))[0] == by_name[0]
    assert cells(Chat().answer("smallest customers"))[0][1] == by_name[-1][1]


def test_two_currencies_get_a_column_each_and_no_chart():
    data = company("harbor")
    next(one for one in data["Invoice"] if one["DocNumber"] == "1028")["CurrencyRef"] = {"value": "EUR"}
    months, names = (Chat(data).answer(f"open invoices by {what}").tables[0] for what in ("month", "customer"))
    assert (months.columns, months.rows[-1].cells[2]) == (("Month", "USD", "EUR"), 675)
    assert months.chart is names.chart is None


@pytest.mark.parametrize(
    "text", ["sales by customer by month", "open invoices by item", "checking by month", "sales by customer over 500"]
)
def test_a_split_that_cant_be_made_is_not_dropped(text):
    assert Chat().refusal(text)


def test_searches_follow_changes_to_the_books():
    chat = Chat(company("harbor"))
    before = chat.context.books
    asked = ("open invoices", "list invoices memo rush", "invoices in june")
    old = [chat.answer(text).text for text in asked]
    edited, deleted = (before.numbered(number)[0].record for number in ("1028", "1027"))
    edited = edited | {"Balance": Decimal(5), "PrivateNote": "Rush job", "TxnDate": "2026-02-01"}
    data = company("harbor")
    data["Invoice"] = [edited, *(one for one in data["Invoice"] if one["Id"] not in (edited["Id"], deleted["Id"]))]

    chat.context = replace(chat.context, books=before.with_changes({"Invoice": [edited]}, {"Invoice": [deleted["Id"]]}))
    new = [chat.answer(text) for text in asked]
    assert new == [Chat(data).answer(text) for text in asked]
    assert not {one.text for one in new} & set(old)
    chat.context = replace(chat.context, books=before)
    assert [chat.answer(text).text for text in asked] == old
