import pytest
from hypothesis import given
from hypothesis import strategies as st

from intents.names import Entry, NameIndex, Tier
from intents.tokens import tokenize, words_of


def index(kind, *names):
    return NameIndex(
        Entry(kind, str(at), name, name.split(":")[-1], is_active="(deleted)" not in name)
        for at, name in enumerate(names)
    )


def found(names, typed, whole=frozenset()):
    match = names.match(words_of(typed), whole=whole)
    return match and (match.tier, [entry.name for entry in match.entries])


CUSTOMERS = index(
    "customer", "Núñez & Daughters LLC", "O'Malley's Pub", "Acme Inc", "Acme LLC", "William Tell", "Augustine Realty",
    "Wayfarer Hotels", "Wayfarer Hotels:Back Bay", "Old Mill (deleted)", "Old Mill Bakery",
    "Pemberton Dental", "Pember Farms",
)  # fmt: skip
ITEMS = index(
    "item",
    "Recurring Services",
    "Non-Recurring Services",
    "Non-Profit Audit",
    "Pump",
    "Pump Repair",
    "Rocks",
    "Rock Fountain",
)


@pytest.mark.parametrize(
    ("names", "typed", "tier", "expected"),
    [
        (CUSTOMERS, "NUNEZ AND DAUGHTERS, INC.", Tier.EXACT, ["Núñez & Daughters LLC"]),
        (CUSTOMERS, "o’malleys", Tier.WORDS, ["O'Malley's Pub"]),
        (CUSTOMERS, "acme llc", Tier.EXACT, ["Acme LLC"]),
        (CUSTOMERS, "acme", Tier.EXACT, ["Acme Inc", "Acme LLC"]),
        (CUSTOMERS, "williams", Tier.TYPO, ["William Tell"]),
        (CUSTOMERS, "william's", Tier.WORDS, ["William Tell"]),
        (CUSTOMERS, "wayfarer", Tier.WORDS, ["Wayfarer Hotels"]),
        (CUSTOMERS, "wayfarer bay", Tier.WORDS, ["Wayfarer Hotels:Back Bay"]),
        (CUSTOMERS, "old mill", Tier.EXACT, ["Old Mill (deleted)"]),
        (CUSTOMERS, "pember", Tier.WORDS, ["Pember Farms"]),
        (CUSTOMERS, "pemb", Tier.PREFIX, ["Pemberton Dental", "Pember Farms"]),
        (ITEMS, "recurring svcs", Tier.EXACT, ["Recurring Services"]),
        (ITEMS, "recurring", Tier.WORDS, ["Recurring Services"]),
        (ITEMS, "nonrecurring services", Tier.EXACT, ["Non-Recurring Services"]),
        (ITEMS, "pumps", Tier.EXACT, ["Pump"]),
        (ITEMS, "rock", Tier.WORDS, ["Rocks", "Rock Fountain"]),
    ],
)
def test_the_best_fit_wins_and_equal_fits_tie(names, typed, tier, expected):
    assert found(names, typed) == (tier, expected)


@pytest.mark.parametrize(
    ("names", "typed"),
    [(ITEMS, "profit audit"), (CUSTOMERS, "pe"), (CUSTOMERS, "acne"), (CUSTOMERS, "pembertan dentel")],
)
def test_negated_names_short_prefixes_and_second_typos_never_match(names, typed):
    assert found(names, typed) is None


def test_a_reserved_word_is_never_a_prefix():
    assert found(CUSTOMERS, "aug") == (Tier.PREFIX, ["Augustine Realty"])
    assert found(CUSTOMERS, "aug", frozenset({"aug"})) is None


@given(st.text(max_size=60))
def test_tokens_are_in_order_and_inside_the_text(text):
    edges = [edge for token in tokenize(text) for edge in (token.start, token.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


@given(st.lists(st.text("abcdeéñ'& -", min_size=1, max_size=14), min_size=1, max_size=6))
def test_a_name_typed_in_full_finds_itself(names):
    catalog = index("customer", *names)
    for name in filter(words_of, names):
        tier, matched = found(catalog, name.upper())
        assert tier is Tier.EXACT
        assert name in matched
