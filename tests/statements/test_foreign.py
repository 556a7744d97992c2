"""An account in another currency ties out in that currency."""

from tests.app.running import running
from tests.chat import HARBOR_TODAY, company_file
from tests.statements.desk import Thread

EUROS = b"""Date,Description,Amount (EUR),Balance
2026-05-22,SEINE BATEAUX,500.00,500.00
2026-05-29,ACCOUNT FEE,-12.00,488.00
"""


def test_its_rows_are_booked_in_its_currency_and_then_tie():
    with running(company_file("thames"), HARBOR_TODAY) as service:
        chat = Thread(service)
        assert "is in EUR, and Current Account in GBP" in chat.say("current account statement", a_csv=EUROS).text
        assert "out on the books by €488.00" in chat.say("euro account statement", a_csv=EUROS).text
        cards = [*chat.say("1").post(), *chat.say("bank charges").say("Exempt").post()]
        assert [card["text"] for card in cards] == [
            "Payment from Seine Bateaux SARL, €500.00",
            "ACCOUNT FEE, May 29, 2026: €12.00 to Bank Charges",
        ]
        assert {card["writes"][0]["payload"]["CurrencyRef"]["value"] for card in cards} == {"EUR"}
        assert "2 of 2 rows match the books. Ties." in chat.say("tie out").text
        assert "of which 1 tie" in chat.say("does the euro account tie?").text
        assert "closes at €488.00" in str(chat.say("close may").cards[0]["view"])
