"""Reads `the credit should go to accrued wages` on an entry whose sides follow from its accounts' types."""

from dataclasses import replace

from intents.declaration import Intent
from intents.request import Kind, Request
from intents.revision.draft import Revision, is_only_filler, spotted, tokens_of, traits_of
from intents.scan.marks import Scan
from intents.vocabulary import revising

_SIDES = {
    "accrue": {"expense": "debit", "asset": "debit", "liability": "credit", "income": "credit"},
    "recognize": {"expense": "debit", "liability": "debit", "asset": "credit", "income": "credit"},
    "depreciate": {"expense": "debit", "asset": "credit"},
}


def on_a_side(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    """The new account takes the place of the one of its own type, if that type is on the side named."""
    sides, said = _SIDES.get(intent.name, {}), spotted(scan, revising.OTHER_SIDE)
    if not sides or len(said) != 1 or any(verb.cue == "defer" for verb in request.values) or request.of("reverses"):
        return []
    used = tokens_of([*said, *spotted(scan, (*revising.SWAPS, "side", "account"))])
    for name in scan.of_kind(Kind.NAME):
        if "account" in name.tiers and is_only_filler(scan, {*used, *range(name.first, name.stop)}):
            types = {one for one in traits_of(scan, ("account",), name.value) if sides.get(one) == said[0].text}
            held = [
                one
                for one in (*request.of("account"), *request.of("to_account"))
                if types & traits_of(scan, ("account",), one)
            ]
            return [
                Revision(
                    f"In place of “{one.quote}”" if len(held) > 1 else "",
                    request.swapping(one, replace(name.value, slot=one.slot, cue=one.cue, line=one.line)),
                )
                for one in held
            ]
    return []
