"""Words that mean something only in reply to a card. They are no cues, so a name that has one stays a firm name."""

import re

from intents.declaration import phrases

_WRONG = phrases("one, customer, vendor, name, bill, invoice, account, card, date, amount, item, number, job, class")
# Each is read as the plain word that it is listed under.
PARAPHRASES = {
    "instead": (
        *(f"wrong {noun}" for noun in _WRONG),
        *phrases("""
        not that one, go back to, put it back to, change it back to, it says, turns out, my mistake, looking again,
        on second thought, second thought, really, correct it to, correct that to, adjust it to, adjust to
        """),
    ),
    "remove": phrases("""
        leave out, leave off, get rid of, scrap, skip, forget, strike, exclude, except, except for, take it off,
        take that off,
        take them off, take it out, take that out, not charging for, dont charge for, dont bill for, dont include,
        no charge for, dont need
    """),
    "please": phrases("""
        hmm, hm, ah, says, said, the draft, this draft, for now, after all, this time, went, came,
        they get, give them, split, split it, split that, break it out, break it down, yes, yep, yeah,
        came in, signed up for, the contract is, the term is, the policy is, the lease is
    """),
}
FIELDS = frozenset(phrases("amount, date, total, price, rate, memo, class, account, customer, vendor"))
KEEPING = phrases("""
    dont change the {}, do not change the {}, dont touch the {}, leave the {}, leave the {} alone, leave the {} as is,
    leave the {} as it is, keep the {}, keep the {} the same, keep the {} as is, the {} is fine, the {} is right
""")
NOT_VOIDING = tuple(f"{no} {verb} it" for no in ("dont", "do not") for verb in ("void", "delete"))
UNVOIDED = "not voided"
DAY_ALONE = re.compile(r"(?:on )?(?:the )?([0-9]{1,2})(?:st|nd|rd|th)", re.IGNORECASE)
COPULAS = frozenset(phrases("is, was, are, were, its, thats, be, make, set"))
# The others of `english.ADDITIONS` may only be joining one change to the last.
SURE_ADDITIONS = frozenset(phrases("add, another, include, throw in, another line"))
ALSO = phrases("too, as well, also")

AGAIN = phrases("""
    same, same thing, same again, same thing again, same one, same deal, same goes, ditto, likewise, again, repeat,
    repeat that, repeat it, do it again, do that again, once more
""")
# With nothing more said, these may as well be one more of a product.
ANOTHER = phrases("another one, one more, second one for, one for, another")
FRESH = phrases("another, new, separate, second")
FLIPS = phrases("""
    flip, flipped, other way, other way around, other way round, wrong way, wrong way around, wrong way round,
    backwards, backward, swap, swapped, switch, reversed, vice versa, opposite
""")
FLIPPED = phrases("debit, credit, debits, credits, sides, accounts, direction, around, round, those, got")
OTHER_SIDE = {"debit": "credit", "credit": "debit"}
SWAPS = phrases("swap, swap out, replace, switch, change, substitute, put, move, code, go, goes, belongs")
ONLY = phrases("only, just, keep only, only keep, just keep")
PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "sixth": 5, "top": 0, "last": -1, "bottom": -1}
PLACES |= {"1 st": 0, "2 nd": 1, "3 rd": 2, **{f"{number} th": number - 1 for number in range(4, 21)}}

# Which way each moves a figure.
MORE = dict.fromkeys(phrases("more, another, extra, additional"), 1) | dict.fromkeys(phrases("less, fewer"), -1)
MOVES = dict.fromkeys(phrases("increase, raise, bump, bump up, bump it up, up"), 1) | dict.fromkeys(
    phrases("reduce, lower, decrease, drop, cut, down, bring it down, knock it down"), -1
)
TAKES = dict.fromkeys(phrases("add, plus, tack on"), 1) | dict.fromkeys(
    phrases("take off, take out, take, knock off, knock, remove, subtract, deduct, minus"), -1
)

# Other ways to say a word of a choice's label.
ANSWERS = {"each": phrases("per month, a month, monthly, per entry, every month, each month, apiece, per hour, per")}

RETRACTIONS = phrases("""
    dont, do not, dont do it, dont do that, hold off, hold off on that, hold off on it, not yet, ignore that, ignore it,
    disregard, disregard that, dont post it, dont post that, dont book it
""")
HOLDING = phrases("hold off, hold off on that, hold off on it, not yet, dont post it, dont post that, dont book it")
HESITATIONS = phrases("actually, wait, oops, sorry, my mistake, my bad, please, oh, ok, just")

DISCARDS = phrases("remove, drop, delete, cancel, discard, kill, scrap, skip, forget, lose")
PRONOUNS = phrases("they, them, their, he, him, his, she, her")
ONE_ROW = phrases("it, that, this, that one, this one")
SEVERAL_ROWS = phrases("both, both of them, them both, them, them all, all of them, all of those, all, those, these")
PAYING = frozenset(phrases("pay, paid, pif, settle, settled"))
EVERY_ONE = phrases("both, both of them, them both, all of them, them all, all three, all, those, these, each")
