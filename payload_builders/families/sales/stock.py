"""What a sale does to the stock on hand."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from payload_builders.form import Form
from payload_builders.plan import Record
from payload_builders.records import dig, money
from payload_builders.wording import spell_number


def item_lines(lines: Iterable[Record]) -> Iterator[Record]:
    """The lines that sell an item, with each bundle opened into its parts."""
    for line in lines:
        if "SalesItemLineDetail" in line:
            yield line
        yield from item_lines(dig(line, "GroupLineDetail", "Line") or ())


def warn_of_short_stock(form: Form, lines: Iterable[Record]) -> None:
    sold: defaultdict[str, Decimal] = defaultdict(Decimal)
    for line in item_lines(lines):
        detail = line["SalesItemLineDetail"]
        if isinstance(item_id := dig(detail, "ItemRef", "value"), str):
            sold[item_id] += money(detail.get("Qty"))
    for item_id, quantity in sold.items():
        item = form.books.get("Item", item_id) or {}
        if item.get("TrackQtyOnHand") and quantity > (held := money(item.get("QtyOnHand"))):
            form.warn(f"This sells {spell_number(quantity)} × {item['Name']}, and {spell_number(held)} are in stock.")
