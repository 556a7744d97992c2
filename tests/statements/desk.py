"""A bookkeeper's thread on the built-in company, and that company's April as its banks would state it."""

from decimal import Decimal

from tests.schema import check_payload
from tests.shared import SHARED
from tests.statements.files import ofx, running_csv

OPENING = Decimal("75923.99")
# Check 2014, for 329.64, hasn't cleared.
APRIL = [
    (day, Decimal(amount), *rest)
    for day, amount, *rest in (
        ("2026-04-07", "-3200.00", "CHECK", "2012"),
        ("2026-04-10", "-975.55", "ONLINE TRANSFER TO VISA 4417"),
        ("2026-04-17", "450.00", "DEPOSIT"),
        ("2026-04-20", "2400.00", "DEPOSIT"),
        ("2026-04-20", "5250.00", "DEPOSIT"),
        ("2026-04-20", "3000.00", "DEPOSIT"),
        ("2026-04-21", "-2125.00", "CHECK", "2013"),
        ("2026-04-21", "4200.00", "DEPOSIT"),
        ("2026-04-28", "2850.00", "DEPOSIT"),
        ("2026-04-30", "-8840.00", "PAYROLL"),
    )
]


def rows(*more):
    return [(day, Decimal(amount), text) for day, amount, text in more]


def april(*more):
    return running_csv(sorted([*APRIL, *rows(*more)], key=lambda row: row[0]), OPENING)


def savings(*more):
    closing = 25000 + sum(amount for _, amount, _ in rows(*more))
    return ofx(rows(*more), closing, "2026-04-01", "2026-04-30", account="9090")


class Thread:
    """`replies` are those to the last message, and `text` is all that they say."""

    def __init__(self, service):
        self.service, self.id, self.replies = service, None, []

    def say(self, text, **files):
        """A file's name has `_` for its dot."""
        ids = [self.service.upload(name.replace("_", "."), content) for name, content in files.items()]
        said = self.service.say(text, self.id, ids)
        self.id, self.replies = said["thread"], said["replies"]
        assert all(reply["kind"] != "error" for reply in self.replies), self.replies
        for write in (write for card in self.cards if not card["view"]["is_kept_here"] for write in card["writes"]):
            if SHARED.is_dir():
                check_payload(write["entity"], write["payload"], write["operation"])
        return self

    @property
    def cards(self):
        return [reply for reply in self.replies if reply["kind"] == "card"]

    @property
    def text(self):
        cells = (
            " | ".join(cell or "" for cell in row["cells"])
            for reply in self.replies
            for table in reply.get("tables", ())
            for row in table["rows"]
        )
        return "\n".join([*(reply["text"] for reply in self.replies), *cells])

    def post(self):
        """Confirms the last message's cards."""
        assert self.cards, self.text
        for card in self.cards:
            posted = self.service.confirm(card)
            assert posted["status"] == "posted", posted["outcome"]
        return self.cards
