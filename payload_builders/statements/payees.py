"""Who a statement's line is about, from the bank's own wording."""

import re
from collections import defaultdict
from functools import lru_cache

from intents.vocabulary.naming import JOINERS, LEGAL_SUFFIXES
from payload_builders.books import Books
from payload_builders.plan import Record
from payload_builders.records import name_of
from payload_builders.statements.statement import Line

_BANKS_WORDS = """pos ach debit credit card checkcard purchase recurring authorized on payment pmt online web id ppd ccd
    ref visa mastercard sq tst pp www com des indn co dd so eft eftpos direct to from the"""
_NOISE = frozenset({*_BANKS_WORDS.split(), *JOINERS, *LEGAL_SUFFIXES})
_WORDS_IN_A_PAYEE = 3
_SHORTEST_TELLING = 4
_CHECK = re.compile(r"\b(?:check|cheque|chq|ck)\b(?: paid| no\.?| number)?\W{0,4}0*(\d{1,8})\b", re.IGNORECASE)
_FEE = re.compile(r"\b(?:fees?|service charge|srvchg|overdraft|interest charged?|finance charge)\b", re.IGNORECASE)
_TRANSFER = re.compile(r"\b(?:transfer|xfer|tfr|trf|autopay|thank you|card payment|epayment)\b", re.IGNORECASE)


@lru_cache(8192)
def telling_words(text: str) -> tuple[str, ...]:
    """Without the bank's own words, and without anything that has a digit, such as a store's or a trace number."""
    words = re.findall(r"[^\W_]+", text.casefold().replace("'", "").replace("’", ""))
    return tuple(word for word in words if word not in _NOISE and len(word) > 1 and word.isalpha())


def payee_of(line: Line) -> str:
    """The same for every line of one payee. A check names nobody, so each is a payee of its own."""
    if number := check_number(line):
        return f"check {number}"
    return " ".join(telling_words(line.text)[:_WORDS_IN_A_PAYEE]) or line.text.casefold() or "no description"


def check_number(line: Line) -> str:
    if line.amount > 0:
        return ""
    number = line.check or (found[1] if (found := _CHECK.search(line.text)) else "")
    return "" if not number or is_fee(line) else number


def is_fee(line: Line) -> bool:
    return line.amount < 0 and bool(_FEE.search(line.text))


def is_transfer(line: Line) -> bool:
    return bool(_TRANSFER.search(line.text))


def mentions(text: str, name: str) -> bool:
    return any(len(word) >= _SHORTEST_TELLING and word in telling_words(text) for word in telling_words(name))


class Parties:
    """Finds the vendor or customer that a line names: by the whole name, or by how the line and only one name begin."""

    def __init__(self, books: Books, entity: str) -> None:
        self._by_first_word: defaultdict[str, list[tuple[tuple[str, ...], Record]]] = defaultdict(list)
        for record in books.active(entity):
            if words := telling_words(name_of(record)):
                self._by_first_word[words[0]].append((words, record))

    def named_in(self, text: str) -> Record | None:
        words = telling_words(text)
        whole = [
            (len(name), record)
            for at, word in enumerate(words)
            for name, record in self._by_first_word.get(word, ())
            if words[at : at + len(name)] == name and (at == 0 or len(name) > 1)
        ]
        found = [record for size, record in whole if size == max(one for one, _ in whole)]
        if not found and words and len(words[0]) >= _SHORTEST_TELLING:
            found = [
                record for name, record in self._by_first_word.get(words[0], ()) if name[:2][: len(words)] == words[:2]
            ]
        return found[0] if len(found) == 1 else None
