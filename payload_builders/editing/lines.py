"""Adds, changes and removes a transaction's lines. Every other line is kept whole."""

from decimal import Decimal

from intents.menu import LEXICON
from intents.names import NameIndex
from intents.request import Kind, Value
from intents.tokens import words_of
from payload_builders.catalog import entry_for
from payload_builders.editing.figures import change_total, reprice, typed_figures
from payload_builders.editing.header import lacks, set_money_account
from payload_builders.editing.new_lines import added_line, category, change_discount, retax, swap_item, take_tax_out
from payload_builders.editing.word_order import HOW, action_of, clauses, field_of, is_cleared
from payload_builders.families.money.purchase_tax import recode_tax
from payload_builders.fields import class_of
from payload_builders.form import Form
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Record
from payload_builders.postings.ledger import PAYMENTS, SALES, detail_of
from payload_builders.records import Transaction, dig, money
from payload_builders.selection import find_in
from payload_builders.tax import says_how_priced
from payload_builders.wording import capitalized, listed

_PLACES = {"first line": 1, "second line": 2, "third line": 3, "fourth line": 4, "last line": 0}
_PAID_AT_ONCE = ("SalesReceipt", "RefundReceipt", "Purchase")
_SOLD = (("ItemRef", "Item"), ("GroupItemRef", "Item"), ("AccountRef", "Account"))


def change_lines(form: Form, one: Transaction, new: Record) -> None:
    if one.entity in (*PAYMENTS, "Transfer"):
        _change_whole(form, one, new)
        return
    for part in clauses(form):
        values = [*typed_figures(part), *part.peek("position")]
        head = min(part.peek("item") or values, key=lambda value: value.span, default=None)
        action = action_of(form, head) if head else ""
        if action == "add" and (part.peek("item") or typed_figures(part)):
            new["Line"].insert(len(priced_lines(new)) and _after_last(new), added_line(part, one, new))
        elif action == "remove" and (part.peek("item") or part.peek("position") or typed_figures(part)):
            _remove(part, one, new)
        else:
            _change(part, one, new)
    change_discount(form, one, new)
    _check_balanced(one, new)


def priced_lines(record: Record) -> list[Record]:
    return [line for line in record.get("Line") or () if any(key in detail_of(line) for key, _ in _SOLD)]


def lines_named(form: Form, record: Record, value: Value) -> list[Record]:
    """The words are matched against this record's own lines, so "travel" needs no more where only one line has it."""
    held = [(line, *_sold(line)) for line in priced_lines(record)]
    if value.picked:
        return [line for line, entity, sold_id in held if (entity.lower(), sold_id) == value.picked]
    entries = {entry for _, entity, sold_id in held if (entry := entry_for(entity, form.books.get(entity, sold_id)))}
    match = NameIndex(sorted(entries, key=lambda entry: entry.name)).match(
        words_of(value.quote), None, LEXICON.reserved
    )
    found = {(entry.kind, entry.id) for entry in match.entries} if match else set()
    return [line for line, entity, sold_id in held if (entity.lower(), sold_id) in found]


def _sold(line: Record) -> tuple[str, str]:
    return next((entity, detail_of(line)[key]["value"]) for key, entity in _SOLD if key in detail_of(line))


def _name(form: Form, line: Record) -> str:
    return form.books.name(*_sold(line)) or "that line"


def _after_last(new: Record) -> int:
    last = priced_lines(new)[-1]
    return next(at for at, line in enumerate(new["Line"]) if line is last) + 1


def _change_whole(form: Form, one: Transaction, new: Record) -> None:
    change_total(form, one, new)
    for value in form.peek("new_item"):
        field_of(form, value, ("item",))
        set_money_account(form, one, new, value, find_in(form, value, "account"))
    _pass_old_account(form, one)
    if any(
        value not in form.work.read
        for slot in ("item", "class", "description", "position")
        for value in form.peek(slot)
    ):
        raise lacks(one, "lines of its own")


def _pass_old_account(form: Form, one: Transaction) -> None:
    """The "from checking" of "move it from checking to savings"."""
    paths = (
        ("AccountRef",),
        ("DepositToAccountRef",),
        ("CheckPayment", "BankAccountRef"),
        ("CreditCardPayment", "CCAccountRef"),
    )
    for value in form.peek("item"):
        match = form.books.catalog.match(["account"], words_of(value.quote), None, LEXICON.reserved)
        if match and {entry.id for entry in match.entries} & {dig(one.record, *path, "value") for path in paths}:
            form.work.read.add(value)


def _meant(part: Form, one: Transaction, new: Record) -> list[Record]:
    """The lines that the words name, or all of them."""
    lines = priced_lines(new)
    if not lines:
        raise Refuse(f"{capitalized(one.label)} holds only other transactions. Change those instead.")
    place = part.value("position")
    if place and place.cue in ("debit", "credit"):
        lines = [line for line in lines if detail_of(line).get("PostingType") == place.cue.capitalize()]
        if not lines or place.kind is not Kind.FLAG:
            raise lacks(one, "such line")
    elif place:
        at = _PLACES.get(place.cue, place.number) if place.kind is Kind.FLAG else place.number
        if at is None or at % 1 or not (place.kind is not Kind.FLAG) <= at <= len(lines):
            raise Misread(f"{capitalized(one.label)} has no such line.")
        lines = [lines[int(at) - 1]]
    for value in part.peek("item"):
        named = [line for line in lines_named(part, new, value) if any(line is other for other in lines)]
        if not named and value in part.work.read:
            continue
        if not named:
            held = listed(list(dict.fromkeys(_name(part, line) for line in lines)))
            raise Misread(
                f"{capitalized(one.label)} has no “{value.quote}” line. It has {held}. To add one, say `add`."
            )
        part.work.read.add(value)
        lines = named
    old = [was.number for was in part.peek("was") if was.number is not None]
    return [line for line in lines if any(figure in old for figure in _figures(line))] or lines


def _figures(line: Record) -> tuple[Decimal, ...]:
    return tuple(
        money(one) for one in (line.get("Amount"), detail_of(line).get("Qty"), detail_of(line).get("UnitPrice")) if one
    )


def _pick(part: Form, one: Transaction, lines: list[Record], purpose: str, *, may_be_all: bool = False) -> list[Record]:
    if len(lines) == 1:
        return lines
    options = {
        f"{at}: {_name(part, line)}, {part.spell(money(line.get('Amount')))}": [line]
        for at, line in enumerate(lines, 1)
    }
    question = f"Which line of {one.label}, {part.spell(one.total)}, {purpose}?"
    return part.choose(question, options | ({"Every line": lines} if may_be_all else {}))


def _remove(part: Form, one: Transaction, new: Record) -> None:
    lines = _meant(part, one, new)
    for value in typed_figures(part):
        lines = [line for line in lines if part.number(value) in _figures(line)[: 1 + (value.slot != "amount")]]
        if not lines:
            raise Misread(f"No such line is for “{value.quote}”. To take it off the amount, say `reduce … by`.")
    if len(lines) == len(priced_lines(new)) and not part.peek("item") and not part.peek("position"):
        raise Misread(f"Name the line to remove. {HOW}")
    (gone,) = _pick(part, one, lines, "should go")
    is_replaced = any(action_of(part, value) == "add" for value in part.request.of("item"))
    if len(priced_lines(new)) == 1 and not is_replaced and not any(line.get("LinkedTxn") for line in new["Line"]):
        raise Refuse(f"That is the only line of {one.label}. Void or delete the whole of it instead.")
    new["Line"] = [line for line in new["Line"] if line is not gone]


def _change(part: Form, one: Transaction, new: Record) -> None:
    done = len(part.work.read)
    figures = typed_figures(part)
    if value := part.value("new_item"):
        _recategorize(part, one, new, value)
    if figures:
        _change_figures(part, one, new, figures)
    if (text := part.text("description")) or is_cleared(part, "description"):
        for line in _pick(part, one, _meant_still(part, one, new), "is the description for", may_be_all=True):
            line["Description"] = text
            if not text:
                del line["Description"]
    if part.peek("class") or is_cleared(part, "class"):
        _reclass(part, one, new)
    if (part.peek("tax") and not (figures and says_how_priced(part))) or is_cleared(part, "tax"):
        retax(part, one, new, _meant_still(part, one, new))
    if part.peek("item") and (len(part.work.read) == done or part.peek("item")[0] not in part.work.read):
        _describes_only(part, one, new)


def _describes_only(part: Form, one: Transaction, new: Record) -> None:
    """A line that is named and not changed can only be saying which record is meant: "the acme rent bill"."""
    later = [noun for noun in part.peek("record_type") if noun.span > part.peek("item")[0].span]
    if not part.verbs or not later:
        raise Misread(f"I couldn't tell what to change about “{part.peek('item')[0].quote}”. {HOW}")
    _meant(part, one, new)


def _meant_still(part: Form, one: Transaction, new: Record) -> list[Record]:
    """After a line's item is swapped, its old name is found at the same place in the stored record."""
    if not part.peek("new_item"):
        return _meant(part, one, new)
    places = [line.get("Id") for line in _meant(part, one, one.record)]
    return [line for line in priced_lines(new) if line.get("Id") in places]


def _change_figures(part: Form, one: Transaction, new: Record, figures: list[Value]) -> None:
    if new.get("GlobalTaxCalculation") == "TaxInclusive":
        raise Refuse(f"{capitalized(one.label)} was entered with tax included. Change its amounts in QuickBooks.")
    lines, said = _meant_still(part, one, new), listed([f"“{value.quote}”" for value in figures])
    if one.entity == "JournalEntry" and len(new["Line"]) == 2:
        reprice(part, new["Line"][0], "the entry", figures, Decimal(0))
        new["Line"][1]["Amount"] = new["Line"][0]["Amount"]
        return
    (line,) = _pick(part, one, lines, f"is {said} for")
    everything = sum((money(other.get("Amount")) for other in priced_lines(one.record)), Decimal(0))
    is_plain = everything == one.total and one.entity != "JournalEntry"
    reprice(part, line, _name(part, line), figures, one.total - money(line.get("Amount")) if is_plain else None)
    if says_how_priced(part):
        take_tax_out(part, one, line, figures)


def _recategorize(part: Form, one: Transaction, new: Record, value: Value) -> None:
    field_of(part, value, ("item",))
    if action_of(part, value) == "add":
        raise Misread("To add a line, name it: `add 2 hrs design to 1031`. To change one, say what it should be.")
    is_sale = one.entity in SALES
    catalogs = {kind for kind in ("item", "account") if part.books.catalog.match([kind], words_of(value.quote))}
    is_account = catalogs == {"account"} and not value.picked
    lines = priced_lines(new)
    by_item = is_sale or (bool(lines) and all("ItemRef" in detail_of(line) for line in lines))
    if by_item and is_account:
        if one.entity not in _PAID_AT_ONCE or not find_in(part, value, "account").traits & {"bank", "card"}:
            raise Refuse(f"The lines of {one.label} take their account from their item. Name the item it should be.")
        by_item = False
    target = find_in(part, value, "item" if by_item else "account")
    is_named = any(lines_named(part, new, name) for name in part.peek("item")) or part.peek("position")
    if not by_item and one.entity != "JournalEntry" and not is_named and (is_sale or target.traits & {"bank", "card"}):
        set_money_account(part, one, new, value, target)
        _pass_old_account(part, one)
        return
    lines = _meant(part, one, new)
    if len({_sold(line) for line in lines}) > 1:
        lines = _pick(part, one, lines, f"should be {target.name}", may_be_all=one.entity != "JournalEntry")
    for line in lines:
        if _sold(line) == (target.entity, target.id):
            continue
        if _sold(line)[0] != target.entity or "GroupLineDetail" in line:
            raise Refuse(f"{_name(part, line)} can't become {target.name}. Remove that line, and add another.")
        if by_item:
            swap_item(part, one, new, line, target)
        else:
            detail_of(line)["AccountRef"] = category(part, one, target, value, line)
            recode_tax(part, line, target)


def _reclass(part: Form, one: Transaction, new: Record) -> None:
    for value in part.peek("class"):
        field_of(part, value, ("class",))
    wanted = class_of(part)
    is_whole = one.entity in SALES and dig(part.books.preferences, "AccountingInfoPrefs", "ClassTrackingPerTxn")
    if is_whole and part.peek("item"):
        raise Refuse("This company has one class for a whole sale, not one a line. Leave the line out.")
    holders = (
        [new]
        if is_whole
        else [detail_of(line) for line in _meant_still(part, one, new) if "GroupLineDetail" not in line]
    )
    for was in part.peek("was"):
        if was.kind is Kind.NAME:
            holders = [
                holder for holder in holders if dig(holder, "ClassRef", "value") == find_in(part, was, "class").id
            ]
    for holder in holders:
        if dig(holder, "ClassRef", "value") != dig(wanted, "ClassRef", "value"):
            holder.pop("ClassRef", None)
            holder |= wanted


def _check_balanced(one: Transaction, new: Record) -> None:
    if one.entity != "JournalEntry":
        return
    sides = [
        [line for line in priced_lines(new) if detail_of(line)["PostingType"] == side] for side in ("Debit", "Credit")
    ]
    debited, credited = (sum((money(line["Amount"]) for line in side), Decimal(0)) for side in sides)
    if debited != credited:
        raise Refuse(
            "The entry would no longer balance. Change a debit and a credit in one message, naming both accounts."
        )
    if len(new["Line"]) == 2 and _sold(sides[0][0]) == _sold(sides[1][0]) and new["Line"] != one.record["Line"]:
        raise Refuse(
            f"That would put one account on both sides of {one.label}. For a new entry, type its `dr` and `cr`."
        )
