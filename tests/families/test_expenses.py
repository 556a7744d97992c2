"""Expenses, checks, loan payments and vendors' refunds."""

import pytest

from payload_builders.plan import Rule
from tests.chat import Chat, company
from tests.families.money_books import booked, detail


@pytest.mark.parametrize(
    ("text", "account", "lines"),
    [
        ("spent 50 on meals amex", "Amex", [("Meals", 50)]),
        ("spent 42 at dunkin on meals with the visa", "Chase Visa", [("Meals", 42)]),
        ("charged 60 adobe software to amex", "Amex", [("Software", 60)]),
        ("Just bought $80 of office supplies at Staples on the Amex", "Amex", [("Office Supplies", 80)]),
        ("paid amazon 100 office supplies 50 software amex", "Amex", [("Office Supplies", 100), ("Software", 50)]),
        ("bought 3 document scanners from amazon 630 amex", "Amex", [("Document Scanner", 630)]),
        ("paid the verizon bill 112 telephone amex", "Amex", [("Telephone & Internet", 112)]),
        ("expense comcast 50 telephone amex", "Amex", [("Telephone & Internet", 50)]),
        ("bank fee 15 checking", "Operating Checking", [("Bank Fees", 15)]),
        ("owner draw 2500 from savings", "Business Savings", [("Owner's Draw", 2500)]),
        ("paid sales tax 49 from checking", "Operating Checking", [("Sales Tax Payable", 49)]),
    ],
)
def test_an_expense_books_its_lines(text, account, lines):
    (write,) = Chat().card(text).writes
    assert (write.entity, write.payload["AccountRef"]["name"], booked(write.payload)) == ("Purchase", account, lines)
    assert write.payload["PaymentType"] == ("CreditCard" if account in ("Amex", "Chase Visa") else "Cash")


@pytest.mark.parametrize(
    "text",
    [
        "wrote check 2048 to sparkle 120 office cleaning, checking",
        "ck #2048 sparkle 120 cleaning checking",
        "paid sparkle 120 cleaning from checking ck 2048",
    ],
)
def test_a_checks_number_is_not_its_amount(text):
    payload = Chat().payload(text)
    assert (payload["PaymentType"], payload["DocNumber"]) == ("Check", "2048")
    assert booked(payload) == [("Office Cleaning", 120)]


@pytest.mark.parametrize(
    "text",
    [
        "check 2047 to verizon telephone checking",
        "paid verizon telephone check 2047 from checking",
        "paid staples 45 office supplies",
        "paid staples 45 office supplies by check, amex",
        "paid amazon 160 amex: 100 office supplies, 50 software",
        "paid amazon 100 office supplies, 6.25 sales tax amex",
        "paid verizon 112 telephone for may from checking",
        "paid uber 20 travel amex for kestrel",
        "paid uber 20 travel amex billable",
        "paid delta 412 airfare, 60 meals amex billable to halvorsen",
        "paid bayline 950 equipment loan from checking",
        "loan payment bayline 950 from checking, 125 interest",
        "paid bayline 100 equipment loan incl 125 interest from checking",
        "refund lindqvist 80 advertising amex",
    ],
)
def test_a_doubtful_expense_stages_nothing(text):
    assert Chat().stages_nothing(text)


@pytest.mark.parametrize(
    "turns",
    [
        ["paid bayline 950 equipment loan incl 125 interest from checking"],
        ["paid bayline 825 equipment loan, 125 interest, checking"],
        ["paid bayline 950 from checking, principal 825 interest 125"],
        ["paid bayline 950 equipment loan from checking", "125"],
        ["loan payment bayline 950 from checking, 125 interest", "1"],
    ],
)
def test_a_loan_payment_is_split(turns):
    chat = Chat()
    for turn in turns[:-1]:
        chat.question(turn)
    assert booked(chat.payload(turns[-1])) == [("Equipment Loan", 825), ("Interest Expense", 125)]


def test_class_and_billable_customer_are_set():
    line = detail(Chat().payload("exp uber 27.40 travel amex class west billable to kestrel"))
    assert (line["ClassRef"]["name"], line["BillableStatus"]) == ("West", "Billable")
    assert line["CustomerRef"]["name"] == "Kestrel Robotics, Inc."


def test_sales_tax_paid_never_goes_to_an_expense_account_unasked():
    data = company("harbor")
    data["Account"].append({"Id": "901", "Name": "Sales Tax", "AccountType": "Expense"})
    assert booked(Chat(data).payload("paid sales tax 49 from checking")) == [("Sales Tax Payable", 49)]


def test_a_vendors_paying_rule_beats_the_companys_and_typed_words_beat_both():
    uber = next(one["Id"] for one in company("harbor")["Vendor"] if one["DisplayName"] == "Uber")
    rules = (Rule("paying_account", "", {"account": "1"}, ""), Rule("paying_account", uber, {"account": "12"}, ""))
    texts = (
        "paid adobe 20 software",
        "paid uber 20 travel",
        "paid uber 20 travel visa",
        "paid uber 20 travel by check",
    )
    paying = [Chat(rules=rules).payload(text)["AccountRef"]["name"] for text in texts]
    assert paying == ["Operating Checking", "Amex", "Chase Visa", "Operating Checking"]


def test_cash_is_not_taken_from_the_only_bank_unasked():
    assert Chat("yangon").payload("paid wages 2 lakh")["AccountRef"]["name"] == "KBZ Current"
    assert Chat("yangon").stages_nothing("paid wages 2 lakh cash")


def test_a_refund_is_a_credit_on_a_card_and_a_deposit_to_a_bank():
    assert Chat().payload("refund from staples 18 office supplies to amex")["Credit"] is True
    (write,) = Chat().card("staples refunded 18 office supplies to checking").writes
    assert (write.entity, booked(write.payload)) == ("Deposit", [("Office Supplies", 18)])


@pytest.mark.parametrize(
    ("text", "entity"),
    [
        ("မီတာခ ၄၅၀၀၀ ဘဏ်ကနေ ပေးထားတာ မှတ်ပေးပါ", "Purchase"),
        ("သယ်ယူပို့ဆောင်ခ ၂ သောင်း ကုန်တယ်", "Purchase"),
        ("မီတာခ ၄၅၀၀၀ ပေးရတယ်", "Purchase"),
        ("ayeyar ကို ၁၂ သိန်းခွဲ ဘဏ်ကနေ ပေးလိုက်တယ်", "BillPayment"),
        ("ရွှေနဂါး ဆန်စက်ဆီက goods for resale ၁၀ သိန်း အကြွေးဝယ်", "Bill"),
        ("ဒေါ်လှလှ က အကြွေး ၁ သိန်း လာဆပ်တယ်", "Payment"),
        ("ဦးအောင်မင်းဆီက ၃ သိန်း KBZPay နဲ့ ဝင်တယ်", "Payment"),
        ("owner's capital သိန်း ၅၀ ဘဏ်ထဲ သွင်းတယ်", "Deposit"),
        ("ဘဏ်ကနေ cash in hand ကို ၅ သိန်း လွှဲတယ်", "Transfer"),
    ],
)
def test_burmese_says_which_way_the_money_moved(text, entity):
    assert [write.entity for write in Chat("yangon").card(text).writes] == [entity]


@pytest.mark.parametrize(
    "text", ["ဒေါ်လှလှကို ၁ သိန်း ပေးလိုက်တယ်", "ဒေါ်လှလှ ၁ သိန်း ပေးစရာ ရှိတယ်", "မီတာခ ၄၅၀၀၀ ပေးဖို့ ရှိတယ်", "မီတာခ ၄၅၀၀၀ ပေးရမယ်"]
)
def test_burmese_money_that_is_owed_or_goes_to_a_customer_stages_nothing(text):
    assert Chat("yangon").stages_nothing(text)
