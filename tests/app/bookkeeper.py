"""Works a running service as a person would: types, takes each question's first choice, confirms and undoes."""

from decimal import Decimal

_MOST_QUESTIONS = 4


class Bookkeeper:
    def __init__(self, client):
        self.client = client

    def stage(self, text):
        """The last reply to the text, in a thread of its own."""
        said = self.client.say(text)
        for _ in range(_MOST_QUESTIONS):
            if said["replies"][-1]["kind"] != "question" or not said["replies"][-1]["choices"]:
                break
            said = self.client.say("1", said["thread"])
        return said["replies"][-1]

    def confirm(self, reply):
        assert reply["kind"] == "card", reply
        card = self.client.confirm(reply)
        assert card["status"] == "posted", (reply["text"], card["outcome"])
        return card

    def post(self, text):
        return self.confirm(self.stage(text))

    def undo(self, card):
        return self.confirm(self.client.undo(card))

    def balances(self):
        """Debits less credits by account ID, from the practice company's trial balance, which must balance."""
        report = self.client.quickbooks.report("TrialBalance", start_date="2000-01-01", end_date="2026-12-31")
        rows = [row["ColData"] for row in report["Rows"]["Row"] if "ColData" in row]
        net = {name["id"]: Decimal(debit["value"] or 0) - Decimal(credit["value"] or 0) for name, debit, credit in rows}
        assert sum(net.values()) == 0
        return {account: amount for account, amount in net.items() if amount}
