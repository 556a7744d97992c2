"""Invented statements in the shapes that banks and spreadsheets give them, with their rows, sum and closing balance."""

from datetime import date

import pytest

from app.statements.files import read_statement
from app.statements.recognizing import is_statement
from payload_builders.outcomes import Refuse
from payload_builders.statements.statement import Unsettled
from tests.statements.files import pdf, workbook

TABLES = {
    "sections with a refund": (
        "Date,Description,Amount\n,Deposits (1),\n4/15/2026,A,500\n,Withdrawals,\n"
        "4/16/2026,B,45\n4/16/2026,C,9\n4/17/2026,B,-5",
        (4, "451.00", None),
    ),
    "payees that sound like totals and balances": (
        "Date,Description,Debit,Credit\n4/15/2026,TOTAL WINE,10\n4/16/2026,TOTAL WINE,10\n4/17/2026,TOTAL WINE,20\n"
        "4/18/2026,Statement balance payment to Visa,5",
        (4, "-45.00", None),
    ),
    "a dated total": (
        """
Date,Description,Debit,Credit
4/15/2026,Deposit,,500.00
4/20/2026,Check 1044,45.00,
4/28/2026,Gusto,1200.00,
4/30/2026,Totals,1245.00,500.00
""",
        (3, "-745.00", None),
    ),
    "a total beside a payee called Total": (
        """
Date,Description,Amount
4/15/2026,Deposit,500.00
4/16/2026,TOTAL WINE,-10.00
4/20/2026,Check 1044,-45.00
4/28/2026,Gusto,-1200.00
4/30/2026,Total for April,-755.00
""",
        (4, "-755.00", None),
    ),
    "a total with no label": (
        """
Date,Description,Debit,Credit
4/15/2026,Deposit,,500.00
4/20/2026,Check 1044,45.00,
4/28/2026,Gusto,1200.00,
,,1245.00,500.00
""",
        (3, "-745.00", None),
    ),
    "a date only on its first row": (
        """
Date,Description,Paid out,Paid in,Balance
15 Apr 2026,Deposit,,500.00,
,Shop,45.00,,5455.00
28 Apr 2026,Gusto,1200.00,,4255.00
""",
        (3, "-745.00", "4255.00"),
    ),
    "fees as one undated row, last": (
        "Date,Description,Debit,Credit,Balance\n4/15/2026,A,,500,600\n4/20/2026,B,45,,555\n,Total fees,15,,540",
        (3, "440.00", "540.00"),
    ),
    "fees as one undated row, among others with no date": (
        "Date,Description,Amount,Balance\n4/15/2026,Deposit,500,600\n,Total fees,-15,585\n,Shop,-45,540",
        (3, "440.00", "540.00"),
    ),
    "fees as one undated row, with no running balance": (
        "Date,Description,Amount\n,Opening balance,100\n4/15/2026,Deposit,500\n4/20/2026,Shop,-45\n,Total fees,-15\n"
        ",Closing balance,540",
        (3, "440.00", "540.00"),
    ),
    "a total of the fees above": (
        "Date,Description,Amount,Balance\n4/15/2026,Deposit,500,600\n4/20/2026,Fee,-15,585\n,Total fees,-15,585",
        (2, "485.00", "585.00"),
    ),
    "a total of fees that no balance proves": (
        "Date,Description,Amount\n4/15/2026,Deposit,500\n4/20/2026,Fee,-15\n,Total fees,-15",
        (2, "485.00", None),
    ),
    "sections for in and out": (
        """
Deposits and credits
Date,Description,Amount
04/15/2026,Acme,500.00
04/18/2026,Zed,100.00
Total deposits,,600.00

Withdrawals and debits
Date,Description,Amount
04/20/2026,Staples purchase,45.00
04/21/2026,Service fee,5.00
04/28/2026,Gusto,1200.00
Total withdrawals,,1250.00
""",
        (5, "-650.00", None),
    ),
    "a section of pending rows": (
        """
Pending Transactions
Date,Description,Amount
04/29/2026,Staples,-10.00
Posted Transactions
Date,Description,Amount
04/28/2026,Gusto,-1200.00
04/20/2026,Shop,-45.00
04/15/2026,Deposit,500.00
""",
        (3, "-745.00", None),
    ),
    "balances carried over a page": (
        """
Date,Description,Debit,Credit,Balance
01/04/2026,Balance b/f,,,5000.00
15/04/2026,Deposit,,500.00,5500.00
15/04/2026,Carried forward,,,5500.00
15/04/2026,Brought forward,,,5500.00
20/04/2026,Shop,45.00,,5455.00
""",
        (2, "455.00", "5455.00"),
    ),
    "undated carried balances": (
        """
Date,Description,Debit,Credit,Balance
01/04/2026,Balance brought forward,,,5000.00
15/04/2026,Deposit,,500.00,5500.00
,Balance carried forward,,,5500.00
,Balance brought forward,,,5500.00
20/04/2026,Shop,45.00,,5455.00
""",
        (2, "455.00", "5455.00"),
    ),
    "an opening balance among the credits": (
        """
Date,Description,Debit,Credit,Balance
01/04/2026,Brought Forward,,5000.00,5000.00
15/04/2026,Deposit,,500.00,5500.00
20/04/2026,Shop,45.00,,5455.00
""",
        (2, "455.00", "5455.00"),
    ),
    "daily balances, newest first": (
        """
Date,Description,Amount,Balance
04/28/2026,Closing balance,,4255.00
04/28/2026,Gusto,-1200.00,
04/20/2026,Closing balance,,5455.00
04/20/2026,Shop,-45.00,
""",
        (2, "-1245.00", "4255.00"),
    ),
    "overdrawn": (
        """
Date,Description,Debit,Credit,Balance
15/04/2026,Deposit,,500.00,400.00
20/04/2026,Shop,450.00,,50.00 OD
""",
        (2, "50.00", "-50.00"),
    ),
    "a column for the balance's side": (
        """
Date,Description,Debit,Credit,Balance,Dr/Cr
15/04/2026,Deposit,,500.00,400.00,CR
20/04/2026,Shop,450.00,,50.00,DR
""",
        (2, "50.00", "-50.00"),
    ),
    "a reversal as the only credit": (
        """
Date,Description,Debit,Credit,Balance
15/04/2026,Shop,45.00,,4955.00
20/04/2026,Returned cheque,,-500.00,4455.00
""",
        (2, "-545.00", "4455.00"),
    ),
    "charges and payments": (
        """
Date,Description,Charges,Payments,Balance
04/15/2026,Shop,45.00,,145.00
04/20/2026,Payment,,100.00,45.00
""",
        (2, "55.00", "-45.00"),
    ),
    "like rows, newest first": (
        """
Date,Description,Amount,Balance
04/28/2026,B,-10.00,80.00
04/28/2026,A,-10.00,90.00
""",
        (2, "-20.00", "80.00"),
    ),
    "a foreign and a billed amount": (
        """
Date,Description,Amount,Currency,Billing Amount,Billing Currency
04/15/2026,HOTEL PARIS,-100.00,EUR,-112.00,USD
04/20/2026,CAFE PARIS,-10.00,EUR,-11.20,USD
""",
        (2, "-123.20", None),
    ),
    "a card with no headings": (
        """
04/15/2026,STAPLES,45.00,,145.00
04/20/2026,PAYMENT - THANK YOU,,100.00,45.00
04/21/2026,SHELL,10.00,,55.00
""",
        (3, "45.00", "-55.00"),
    ),
}
PDFS = {
    "sections, and checks with marks": (
        [
            """
Example Bank|| April 01, 2026 through April 30, 2026
Account Number: 000000123454417
CHECKING SUMMARY
|  |INSTANCES|AMOUNT
Beginning Balance||| $5,000.00
Deposits and Additions||2|1,500.00
Checks Paid||2|-145.00
Electronic Withdrawals||1|-1,200.00
Fees||1|-15.00
Ending Balance||6|$5,140.00
DEPOSITS AND ADDITIONS
DATE|DESCRIPTION||AMOUNT
04/03|Orig CO Name:Stripe Orig ID:4270465600||$1,000.00
|Desc Date: CO Entry Descr:Transfer Sec:CCD
04/15|Remote Online Deposit 1||500.00
Total Deposits and Additions|||$1,500.00
CHECKS PAID
CHECK NO.|DESCRIPTION|DATE PAID|AMOUNT
1044 ^||04/20|$45.00
1046 * ^||04/22|100.00
Total Checks Paid|||$145.00
Page 1 of 2
""",
            """
April 01, 2026 through April 30, 2026
ELECTRONIC WITHDRAWALS
DATE|DESCRIPTION||AMOUNT
04/28|04/28 Online Payment 123 To Gusto||$1,200.00
Total Electronic Withdrawals|||$1,200.00
FEES
DATE|DESCRIPTION||AMOUNT
04/30|Monthly Service Fee||$15.00
Total Fees|||$15.00
DAILY ENDING BALANCE
DATE|AMOUNT|DATE|AMOUNT
04/03|$6,000.00|04/20|6,455.00
04/15|6,500.00|04/30|5,140.00
""",
        ],
        (6, "140.00", "5140.00"),
    ),
    "fees as one undated row": (
        [
            """
April 01, 2026 through April 30, 2026
Beginning Balance|||$100.00
Ending Balance|||$540.00
Date|Description|Withdrawals|Deposits|Balance
04/15|Deposit||500.00|600.00
|Total fees|15.00||585.00
04/20|Shop|45.00||540.00
"""
        ],
        (3, "440.00", "540.00"),
    ),
    "headings on two lines": (
        [
            """
Example Bank
April 30, 2026  Page 1 of 2
Statement period activity summary
Beginning balance on 4/1|||$5,000.00
Deposits/Credits|||1,500.00
Withdrawals/Debits|||- 1,245.00
Ending balance on 4/30|||$5,255.00
Transaction history
|Check|Deposits/|Withdrawals/|Ending daily
Date|Number Description|Credits|Debits|balance
4/3|Stripe Transfer St-X|1,000.00||6,000.00
4/15|Mobile Deposit : Ref Number|500.00||
4/15|Purchase authorized on 04/14 Staples||45.00|6,455.00
|Irvine CA S386 Card 1234
""",
            """
April 30, 2026  Page 2 of 2
Transaction history (continued)
|Check|Deposits/|Withdrawals/|Ending daily
Date|Number Description|Credits|Debits|balance
4/28|Gusto Net||1,200.00|5,255.00
Ending balance on 4/30||||5,255.00
Totals||$1,500.00|$1,245.00
Summary of checks written (checks listed are also displayed in the preceding Transaction history)
Fee period 04/01/2026 - 04/30/2026|||Standard monthly service fee $10.00
""",
        ],
        (4, "255.00", "5255.00"),
    ),
    "the amount on a row's last line": (
        [
            """
Your Statement
1 April to 30 April 2026
Opening Balance|||5,000.00
Payments In|||500.00
Payments Out|||1,245.00
Closing Balance|||4,255.00
Date|Payment type and details|Paid out|Paid in|Balance
31 Mar 26|BALANCE BROUGHT FORWARD|||5,000.00
15 Apr 26|CR ACME LTD
|INV 1001||500.00|
|VIS STAPLES
|LONDON|45.00||5,455.00
|BALANCE CARRIED FORWARD|||5,455.00
""",
            """
1 April to 30 April 2026
Date|Payment type and details|Paid out|Paid in|Balance
|BALANCE BROUGHT FORWARD|||5,455.00
28 Apr 26|BP HMRC PAYE
|123PA000|1,200.00||4,255.00
30 Apr 26|BALANCE CARRIED FORWARD|||4,255.00
""",
        ],
        (3, "-745.00", "4255.00"),
    ),
    "foreign amounts and footnote marks": (
        [
            """
Example Bank
Closing Date 04/30/26||Account Ending 4-41007
New Balance|||$482.20
Minimum Payment Due|||$35.00
Payment Due Date 05/25/26
Previous Balance|||$900.00
Payments/Credits|||-$900.00
Payments and Credits
Payments||| Amount
04/20/26*|AUTOPAY PAYMENT - THANK YOU||-$900.00
New Charges
|||Amount
04/03/26|STAPLES IRVINE CA||$20.00 t
|OFFICE SUPPLIES
04/27/26|HOTEL LUTETIA PARIS|400.00|$450.20
Interest Charged
04/30/26|Interest Charge on Purchases||$12.00
"""
        ],
        (4, "417.80", "-482.20"),
    ),
    "interest with no date": (
        [
            """
Apr 01, 2026 - Apr 30, 2026   30 days in Billing Cycle
Minimum Payment Due $25.00
Previous Balance|||$900.00
New Balance|||= $482.20
JO SMITH #4417: Payments, Credits and Adjustments
Trans Date|Post Date  Description||Amount
Apr 20|Apr 20  AUTOPAY PYMT||- $900.00
JO SMITH #4417: Transactions
Trans Date|Post Date  Description||Amount
Apr 2|Apr 3  STAPLES||$20.00
Apr 26|Apr 27  HOTEL||$450.20
JO SMITH #4417: Total Transactions|||$470.20
Interest Charged
Interest Charge on Purchases|||$12.00
Interest Charge on Cash Advances|||$0.00
Total Interest for This Period|||$12.00
"""
        ],
        (4, "417.80", "-482.20"),
    ),
    "the amount before the text": (
        [
            """
For the period 04/01/2026 to 04/30/2026
Balance Summary
Beginning balance|Deposits|Checks|Ending balance
5,000.00|500.00|1,245.00|4,255.00
Deposits and Other Additions
Date posted|Amount   Transaction description||Reference number
04/15|500.00   Mobile Deposit||086123456
ACH Deductions
Date posted|Amount   Transaction description||Reference number
04/20|45.00   Corporate ACH Staples||000123
04/28|1,200.00   Corporate ACH Gusto||000124
"""
        ],
        (3, "-745.00", "4255.00"),
    ),
    "only carried balances": (
        [
            """
Statement period 1 Apr 2026 to 30 Apr 2026
Date|Description|Money out|Money in|Balance
1 Apr|Brought forward|||5,000.00
15 Apr|Acme||500.00|5,500.00
|Carried forward|||5,500.00
""",
            """
Date|Description|Money out|Money in|Balance
|Brought forward|||5,500.00
20 Apr|Shop|45.00||5,455.00
|Carried forward|||5,455.00
""",
        ],
        (2, "455.00", "5455.00"),
    ),
}


def figures(content, **told):
    read = read_statement(content.encode() if isinstance(content, str) else content, told)
    return len(read.lines), str(sum(line.amount for line in read.lines)), read.closing and str(read.closing)


@pytest.mark.parametrize("shape", TABLES)
def test_a_table(shape):
    text, expected = TABLES[shape]
    assert figures(text) == expected


@pytest.mark.parametrize("shape", PDFS)
def test_a_pdf(shape):
    pages, expected = PDFS[shape]
    assert is_statement(content := pdf(*pages))
    assert figures(content) == expected


@pytest.mark.parametrize(
    ("rows", "kind"),
    [
        ("HOTEL DEPOSIT,450.20\n04/20/2026,TAX RETURN FILING,100.00", "card"),
        ("UNIT 1 RENT,900.00\n04/20/2026,CONSULTING FEE,100.00", "bank"),
    ],
)
def test_the_wording_of_positive_rows_doesnt_settle_the_sign(rows, kind):
    with pytest.raises(Unsettled, match="sign"):
        figures(f"Date,Description,Amount\n04/15/2026,{rows}", kind=kind)


def test_a_bank_balance_that_rises_with_debits_is_asked_about():
    text = "Date,Description,Debit,Credit,Balance\n04/15/2026,A,500.00,,5500.00\n04/20/2026,B,,45.00,5455.00"
    with pytest.raises(Unsettled, match="rises with each debit"):
        figures(text, kind="bank")
    assert figures(text, kind="bank", sign="in") == (2, "455.00", "5455.00")


def test_a_combined_pdf_is_read_one_account_at_a_time():
    account = "Account number: {}\nBeginning balance|||{}\nDate|Description||Amount\n04/15|Deposit||50.00\n"
    account += "Ending balance|||{}\n"
    text = account.format(1111, "500.00", "550.00") + account.format(2222, "10.00", "60.00")
    content = pdf(f"Statement period 04/01/2026 - 04/30/2026\n{text}")
    with pytest.raises(Unsettled, match="2 statements"):
        figures(content)
    assert (figures(content, part="2"), read_statement(content, {"part": "2"}).account_number) == (
        (1, "50.00", "60.00"),
        "2222",
    )


def test_a_workbooks_serial_dates_are_read_and_a_formula_with_no_value_is_not_a_blank():
    head = ["Date", "Description", "Debit", "Credit"]
    assert figures(workbook(Rows=[head, [46127, "A", None, 500], [46132, "B", 45]])) == (2, "455.00", None)
    with pytest.raises(Refuse, match="Row 2 has “=40"):
        figures(workbook(Rows=[head, [date(2026, 4, 20), "B", "=40+5", 0]]))
