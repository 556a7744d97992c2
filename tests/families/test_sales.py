"""Estimates, sales receipts, sending and copying."""

import pytest

from tests.chat import Chat
from tests.families.selling import held, kinds, lines, manual_tax_company, newest, post, practice


@pytest.mark.parametrize("said", ["expires 7/15", "valid for 30 days", "good until july 15", "valid 1 month"])
def test_an_estimates_expiry(said):
    (write,) = Chat().card(f"quote kestrel 10 hrs cfo advisory, {said}").writes
    assert (write.entity, write.payload["TxnDate"]) == ("Estimate", "2026-06-15")
    assert write.payload["ExpirationDate"] == "2026-07-15"


@pytest.mark.parametrize(
    "text",
    [
        "invoice estimate Q-301",
        "convert Q-301 to an invoice",
        "turn marlow's quote into an invoice",
        "marlow accepted the estimate, invoice it",
    ],
)
def test_an_estimate_becomes_a_linked_invoice(text):
    payload = Chat("thames").payload(text)
    assert payload["LinkedTxn"] == [{"TxnId": "104", "TxnType": "Estimate"}]
    assert lines(payload) == [("Repairs", 20, 1200, "3")]


@pytest.mark.parametrize("text", ["invoice 50% of estimate Q-301", "invoice estimate Q-301 for 600"])
def test_part_of_an_estimate_is_never_billed_as_all_of_it(text):
    assert Chat("thames").stages_nothing(text)


def test_an_estimate_is_invoiced_once():
    with practice(manual_tax_company()) as client:
        post(client, "estimate kestrel 1 scanner, 4 hrs consulting, 10% off")
        post(client, "invoice kestrel's estimate")
        estimate = newest(client, "Estimate")
        assert (estimate["TxnStatus"], estimate["TotalAmt"]) == ("Closed", newest(client, "Invoice")["TotalAmt"])
        assert "already been invoiced" in client.say("invoice kestrel's estimate")["replies"][0]["text"]


@pytest.mark.parametrize(
    ("text", "customer", "method", "account"),
    [
        ("sold 2 label printers cash", None, "Cash", "Undeposited Funds"),
        ("sold a scanner to priya, visa", "Priya Raman", "Visa", "Undeposited Funds"),
        ("sr marchetti 3 hrs bookkeeping ach checking", "Marchetti Bakery", "ACH", "Operating Checking"),
        ("sold priya 650 tax prep, check 4411, deposit to savings", "Priya Raman", "Check", "Business Savings"),
    ],
)
def test_sales_receipts(text, customer, method, account):
    payload = Chat().payload(text)
    assert payload.get("CustomerRef", {}).get("name") == customer
    assert (payload["PaymentMethodRef"]["name"], payload["DepositToAccountRef"]["name"]) == (method, account)


def test_a_checks_number_is_not_taken_for_the_amount():
    chat = Chat()
    chat.question("sold a scanner to priya, paid by check 4411")
    payload = chat.payload("1")
    assert (payload["PaymentRefNum"], payload["Line"][0]["Amount"]) == ("4411", 320)


@pytest.mark.parametrize(
    "text", ["sold 2 scanners to bob jones", "sold priya 650 tax prep net 30", "sold priya 650 tax prep 6/20"]
)
def test_a_sale_to_a_stranger_on_credit_or_in_the_future_is_asked_about(text):
    assert Chat().stages_nothing(text)


def test_a_receipt_that_may_be_a_payment_warns():
    assert any("invoice 1017" in one for one in Chat().card("sold back bay 1800 consulting").warnings)


def test_sending_is_irreversible_and_says_why():
    plan = Chat().card("resend kestrel's last invoice")
    assert [(write.operation, write.target, write.payload) for write in plan.writes] == [("send", "171", {})]
    assert "payables.kestrel@example.com" in plan.title
    assert "can't be taken back" in plan.irreversible
    assert [write.target for write in Chat().card("send 1029 and 1030").writes] == ["171", "176"]
    assert kinds(Chat("thames").card("send marlow the estimate")) == ["send Estimate"]


@pytest.mark.parametrize(
    "text", ["send kestrel an invoice", "send kestrel 3850", "send 1029 to zephyr", "send bluth invoice", "send 1008"]
)
def test_nothing_is_sent_on_a_guess(text):
    assert Chat().stages_nothing(text)


@pytest.mark.parametrize(
    ("text", "customer", "day", "line"),
    [
        ("copy 1029", "13", "2026-06-15", ("CFO Advisory", 14, 3850)),
        ("copy 1029 to zephyr dated 7/1", "22", "2026-07-01", ("CFO Advisory", 14, 3850)),
        ("inv zephyr same as kestrel's last invoice", "22", "2026-06-15", ("CFO Advisory", 14, 3850)),
        ("copy 1029 but make it 2750", "13", "2026-06-15", ("CFO Advisory", 10, 2750)),
        ("same as last invoice for zephyr dated 7/1", "22", "2026-07-01", ("Recurring Services", 1, 4200)),
        ("bill zephyr the same as last month", "22", "2026-06-15", ("Recurring Services", 1, 4200)),
    ],
)
def test_copies(text, customer, day, line):
    payload = Chat().payload(text)
    assert (payload["CustomerRef"]["value"], payload["TxnDate"]) == (customer, day)
    assert [one[:3] for one in lines(payload)] == [line]
    assert payload["DueDate"] > day
    assert not {"Id", "DocNumber", "LinkedTxn"} & (payload.keys() | payload["Line"][0].keys())


def test_a_copys_service_period_is_replaced_or_warned_of():
    assert Chat().payload("copy 1016 for july")["Line"][0]["Description"] == "July"
    assert "still says “May”" in Chat().card("copy 1016").warnings[0]


def test_a_copy_for_another_customer_takes_their_tax_and_email_and_no_notes():
    payload = Chat().payload("copy 1025 for st brigids")
    assert {line[3] for line in lines(payload)} == {"NON"}
    assert payload["BillEmail"] == {"Address": "stbrigids@example.com"}
    assert "PrivateNote" not in payload


@pytest.mark.parametrize(
    ("books", "text"),
    [("harbor", "copy 1026 for 2000"), ("harbor", "copy JE-3"), ("thames", "copy TB-2002 for putney")],
)
def test_a_copy_that_needs_a_guess_stages_nothing(books, text):
    assert Chat(books).stages_nothing(text)


@pytest.mark.parametrize(
    "text", ["1030 is a duplicate", "there is a duplicate invoice for pemberton", "same for zephyr"]
)
def test_words_that_do_not_ask_for_a_copy_make_none(text):
    assert "operation='create'" not in str(Chat().say(text))


def test_receipts_sends_and_copies_land():
    with practice("harbor") as client:
        before = held(client, "Account", "1")["CurrentBalance"]
        post(client, "sold priya 650 tax prep, check 4411, into checking")
        assert held(client, "Account", "1")["CurrentBalance"] == before + 650

        post(client, "send 1008", "quill@example.com")
        sent = held(client, "Invoice", "115")
        assert (sent["EmailStatus"], sent["BillEmail"]["Address"]) == ("EmailSent", "quill@example.com")

        post(client, "copy 1025 dated 7/1")
        assert newest(client, "Invoice")["TotalAmt"] == held(client, "Invoice", "152")["TotalAmt"]
        for text, entity in (
            ("repeat last bill from beacon 7/1", "Bill"),
            ("copy last staples expense", "Purchase"),
            ("copy JE-3 6/30", "JournalEntry"),
            ("copy the $1,500 transfer", "Transfer"),
        ):
            count = len(client.records(entity))
            post(client, text)
            assert len(client.records(entity)) == count + 1
