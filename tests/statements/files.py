"""Writes statements and bills as banks and vendors do."""

import io

import openpyxl
from PIL import Image, ImageDraw
from reportlab.pdfgen.canvas import Canvas


def ofx(rows, closing, first, last, account="000111222", card=False):
    """Each row is (ISO day, amount, text) and maybe a check's number."""

    def stamp(day):
        return str(day).replace("-", "")

    body = "".join(
        f"<STMTTRN><TRNTYPE>OTHER<DTPOSTED>{stamp(day)}220000[-5:EST]<TRNAMT>{amount}<FITID>{at}"
        f"<NAME>{text}{''.join(f'<CHECKNUM>{one}' for one in check)}</STMTTRN>\n"
        for at, (day, amount, text, *check) in enumerate(rows)
    )
    tag = "CCSTMTRS" if card else "STMTRS"
    return (
        f"OFXHEADER:100\n\n<OFX><{tag}><CURDEF>USD<BANKACCTFROM><ACCTID>{account}</BANKACCTFROM><BANKTRANLIST>"
        f"<DTSTART>{stamp(first)}<DTEND>{stamp(last)}\n{body}</BANKTRANLIST>"
        f"<LEDGERBAL><BALAMT>{closing}<DTASOF>{stamp(last)}</LEDGERBAL></{tag}></OFX>"
    ).encode()


def running_csv(rows, opening):
    lines, balance = ["Date,Description,Check Number,Withdrawal,Deposit,Balance"], opening
    for day, amount, text, *check in rows:
        balance += amount
        sides = f"{-amount}," if amount < 0 else f",{amount}"
        lines.append(f'{day},"{text}",{"".join(check)},{sides},{balance}')
    return "\n".join(lines).encode()


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def pdf(*pages, password=None, stops=(50, 110, 400, 480, 560)):
    """A page is lines of cells between bars. The first two cells are set to the left, and the rest to the right."""
    saved = io.BytesIO()
    canvas = Canvas(saved, encrypt=password, invariant=True)
    for page in pages:
        canvas.setFont("Helvetica", 9)
        for row, line in enumerate(page.strip("\n").splitlines()):
            for at, cell in enumerate(line.split("|")):
                draw = canvas.drawString if at < 2 else canvas.drawRightString
                draw(stops[at], 800 - 14 * row, cell.strip())
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def photo(text="A scan", kind="PNG"):
    image = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(image).multiline_text((20, 20), text, fill="black")
    saved = io.BytesIO()
    image.save(saved, kind)
    return saved.getvalue()
