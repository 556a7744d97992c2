import random
from decimal import Decimal

import pytest

from tests.chat import Chat, company


def lines_of(payload):
    """Such as "Dr Rent 900 West"."""
    spelled = []
    for line in payload["Line"]:
        detail = line["JournalEntryLineDetail"]
        refs = (detail.get("ClassRef"), detail.get("DepartmentRef"), detail.get("Entity", {}).get("EntityRef"))
        side = {"Debit": "Dr", "Credit": "Cr"}[detail["PostingType"]]
        amount = f"{Decimal(line['Amount']).normalize():f}"
        spelled.append(" ".join((side, detail["AccountRef"]["name"], amount, *(ref["name"] for ref in refs if ref))))
    return "; ".join(spelled)


RENT = "Dr Rent 900; Cr Operating Checking 900"
THREE = "Dr Rent 900; Dr Utilities 50; Cr Operating Checking 950"
LEGAL = "Dr Legal Fees 500; Cr Accrued Liabilities 500"
SUPPLIES = "Dr Software 240; Cr Office Supplies 240"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("dr rent cr checking 900 5/31", RENT),
        ("5/31 rent 900 dr, checking 900 cr", RENT),
        ("5/31 rent dr 900 checking cr 900", RENT),
        ("5/31 dr 900 rent cr 900 checking", RENT),
        ("Dr. Rent expense 900, Cr. Checking 900, 5/31", RENT),
        ("je for may: dr 6500 cr 1000 900", RENT),
        ("je 5/31 dr rent 900 not 800 cr checking", RENT),
        ("je 5/31 dr rent 900 utilities 50 cr checking 950", THREE),
        ("je 5/31\nrent 900 dr\nutilities 50 dr\nchecking 950 cr", THREE),
        ("je 5/31 debits: rent 900, utilities 50; credits: checking 950", THREE),
        ("je 5/31 dr rent 1000 cr savings 1000", "Dr Rent 1000; Cr Business Savings 1000"),
        (
            "je 5/31 dr 6400 5000 dr 6410 400 cr 2400 1400 cr 1000 4000",
            "Dr Wages 5000; Dr Payroll Taxes 400; Cr Payroll Liabilities 1400; Cr Operating Checking 4000",
        ),
        ("je 5/31 dr rent 900 class west cr checking 900", "Dr Rent 900 West; Cr Operating Checking 900"),
        ("je 5/31 dr rent cr checking 900, class west", "Dr Rent 900 West; Cr Operating Checking 900 West"),
        (
            "je 5/31 dr subs 480 cr a/p 480 lindqvist",
            "Dr Subcontractors 480; Cr Accounts Payable (A/P) 480 Lindqvist Design LLC",
        ),
        ("je dr def rev 500 cr consulting rev 5/31", "Dr Deferred Revenue 500; Cr Consulting Revenue 500"),
        ("accrue 500 to accrued liabilities for legal fees 5/31", LEGAL),
        ("accrue 500 legal accrued liab last month", LEGAL),
        ("accrue 500 dr legal fees cr accrued liabilities 5/31", LEGAL),
        ("accrue 500 interest to accrued interest 5/31", "Dr Interest Expense 500; Cr Accrued Interest 500"),
        (
            "accrue 500 legal and 300 utilities to accrued liabilities 5/31",
            "Dr Legal Fees 500; Dr Utilities 300; Cr Accrued Liabilities 800",
        ),
        ("reverse the 500 legal accrual to accrued liabilities 5/31", "Dr Accrued Liabilities 500; Cr Legal Fees 500"),
        ("reclass 240 to software from office supplies 5/31", SUPPLIES),
        ("reclass 240 office supplies -> software 5/31", SUPPLIES),
        ("reclass 240 from 6350 to 6550 5/31", SUPPLIES),
        ("reclass 300 from amex to chase visa 5/31", "Dr Amex 300; Cr Chase Visa 300"),
        ("reclass 900 rent from admin to west 5/31", "Dr Rent 900 West; Cr Rent 900 Admin"),
        ("reclass 900 from rent class admin to rent class west 5/31", "Dr Rent 900 West; Cr Rent 900 Admin"),
        ("amortize 600 insurance from prepaid ins may", "Dr Insurance 600; Cr Prepaid Insurance 600"),
        ("defer 600 from insurance to prepaid insurance 5/31", "Dr Prepaid Insurance 600; Cr Insurance 600"),
    ],
)
def test_an_entry_has_the_lines_that_were_typed(text, lines):
    payload = Chat().payload(text)
    assert (payload["TxnDate"], lines_of(payload)) == ("2026-05-31", lines)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("dr rent cr checking 900", "What date"),
        ("dr rent cr checking 900 eom", "just ended"),
        ("je 5/31 dr rent 900 cr checking 890", "$10.00 apart"),
        ("je 5/31 rent 900, checking 900", "debited or credited"),
        ("je 5/31 dr rent 900", "two sides"),
        ("je 5/31 dr rent 1000 cr 1000", "the account Operating Checking"),
        ("je 5/31 dr subs 480 cr a/p 480", "needs a vendor"),
        ("je 5/31 dr subs 480 cr a/p 480 bluth", "No vendor"),
        ("je 5/31 dr bank fees 25 cr bank", "Which bank"),
        ("je 5/31 dr consulting expense 900 cr checking", "isn't an expense"),
        ("je 5/31 dr legal cr accrued liab 500, reversing", "When does it reverse"),
        ("accrue 500 legal to accrued liab 5/31 reverse 5/1", "isn't after"),
        ("accrue 500 legal to accrued liab for Q2", "one a month"),
        ("accrue payroll 4000 to accrued payroll 5/31", "Which account"),
        ("accrue 500 legal to checking 5/31", "Which is debited"),
        ("reclass 240 from meals to consulting 5/31", "Which is debited"),
        ("reclass 300 from owners draw to owners contributions 5/31", "Which is debited"),
        ("recognize 4k from recurring rev to deferred rev 5/31", "Which is debited"),
        ("recognize 4k consulting rev 5/31", "other side of Consulting Revenue"),
        ("depreciate computer equipment 375 5/31", "Which account is credited"),
        ("reverse JE-3", "When is it reversed"),
    ],
)
def test_what_the_words_leave_open_is_asked(text, asked):
    assert asked in Chat().question(text).text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("je 6/5 dr 6500 cr rent 450", "cancels out"),
        ("reclass 500 from rent to rent 5/31", "cancels out"),
        ("je 5/31 dr rent 900 dr meals 900", "Every line is a debit"),
        ("je 12/31/25 dr rent cr checking 900", "closed"),
    ],
)
def test_an_entry_that_cannot_stand_is_refused(text, reason):
    assert reason in Chat().refusal(text)


def test_the_balancing_figure_is_offered_and_not_assumed():
    chat = Chat()
    assert chat.question("je 5/31 dr rent 900 dr utilities 50 cr checking").choices == ("$950.00",)
    assert lines_of(chat.payload("y")) == THREE


def test_a_reversal_is_on_the_same_card():
    writes = Chat().card("je #A-7 5/31 dr legal 500 cr accrued liab 500 rev 6/1").writes
    assert [(one.payload["TxnDate"], one.payload.get("DocNumber"), lines_of(one.payload)) for one in writes] == [
        ("2026-05-31", "A-7", LEGAL),
        ("2026-06-01", None, "Cr Legal Fees 500; Dr Accrued Liabilities 500"),
    ]


@pytest.mark.parametrize("turns", [["reverse JE-3 6/1"], ["reverse je-3", "1"], ["reverse the $1,875 je on 6/1"]])
def test_a_posted_entry_is_reversed_by_a_new_one(turns):
    chat = Chat()
    for text in turns[:-1]:
        chat.say(text)
    payload = chat.payload(turns[-1])
    assert payload["TxnDate"] == "2026-06-01"
    assert lines_of(payload) == "Cr Depreciation Expense 1875; Dr Accumulated Depreciation 1875"


def test_an_entry_in_a_closed_period_is_reversed_in_an_open_one():
    chat = Chat()
    assert chat.question("reverse JE-1").choices[0] == "Jan 1, 2026"
    assert chat.payload("1")["TxnDate"] == "2026-01-01"


def test_bug_17_a_memo_is_the_private_note_and_a_description_stays_on_its_line():
    payload = Chat().payload("je 5/31 dr rent 900 desc june share, cr checking 900, memo per lease")
    assert payload["PrivateNote"] == "per lease"
    assert [line.get("Description") for line in payload["Line"]] == ["june share", None]


def test_a_location_goes_on_the_lines():
    data = company("harbor")
    data["Preferences"]["AccountingInfoPrefs"]["TrackDepartments"] = True
    data["Department"] = [{"Id": "1", "Name": "Boston"}, {"Id": "2", "Name": "Salem"}]
    payload = Chat(data).payload("je 5/31 dr rent 900 location boston cr rent 900 location salem")
    assert lines_of(payload) == "Dr Rent 900 Boston; Cr Rent 900 Salem"
    assert "DepartmentRef" not in payload


def test_long_entries_keep_every_line_in_any_layout():
    chance = random.Random(7)
    debited = ["Rent", "Meals", "Wages", "Utilities", "Software", "Legal Fees", "Office Supplies", "Bank Fees"]
    credited = ["Amex", "Operating Checking", "Accrued Liabilities"]
    for _ in range(20):
        lines = [("Dr", name, Decimal(chance.randrange(100, 900000)) / 100) for name in chance.sample(debited, 6)]
        total, part = sum(amount for *_, amount in lines), lines[0][2]
        lines += zip(("Cr", "Cr"), chance.sample(credited, 2), (total - part, part), strict=True)
        layout = chance.choice(["{0} {1} {2:,.2f}", "{0} ${2:.2f} {1}", "{1} {2:.2f} {0}"])
        text = "je 5/31 " + chance.choice([" ", ", ", "\n"]).join(layout.format(*line) for line in lines)
        expected = "; ".join(f"{side} {name} {amount.normalize():f}" for side, name, amount in lines)
        assert lines_of(Chat().payload(text)) == expected, text


PAYROLL = "payroll 6/15 gross 12,000 employer taxes 918 withholding 3,100 net 8,900"


def saved_payroll():
    chat = Chat()
    chat.question(PAYROLL)
    for _ in range(4):
        chat.question("1")
    chat.card("1")
    chat.say("remember that")
    return chat


def test_payroll_asks_for_each_account_once():
    chat = saved_payroll()
    assert [rule.kind for rule in chat.context.rules] == ["payroll"]
    plan = chat.card("payroll 6/30 13k gross, 990 er tax, 3k withheld")
    assert lines_of(plan.writes[0].payload) == (
        "Dr Wages 13000; Dr Payroll Taxes 990; Cr Payroll Liabilities:Federal Withholding 3000; "
        "Cr Payroll Liabilities 990; Cr Operating Checking 10000"
    )
    assert any("saved payroll rule" in note for note in plan.notes)


def test_payroll_asks_only_for_an_account_that_the_rule_lacks():
    assert "state withholding" in saved_payroll().question("payroll 6/30 gross 9k wh 2k state withholding 400").text


def test_payroll_accounts_that_were_typed_can_be_saved():
    chat = Chat()
    for text in ("payroll 6/15 gross 12,000 withholding 3,100 from checking", "6400", "2410", "y", "remember"):
        chat.say(text)
    assert "Cr Operating Checking 700" in lines_of(chat.payload("payroll 6/30 gross 1,000 withholding 300"))


@pytest.mark.parametrize("text", ["payroll 6/30 gross 12,000 withholding 3,100 net 9,818", "payroll 6/30 gross 12k"])
def test_payroll_that_does_not_add_up_is_asked_about(text):
    assert "withheld" in saved_payroll().question(text).text
