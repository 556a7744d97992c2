"""Reads `other way round`."""

from dataclasses import replace

from intents.declaration import Intent
from intents.request import Request
from intents.revision.draft import Revision, is_only_filler, spotted, tokens_of
from intents.revision.lines import side_of
from intents.scan.marks import Scan
from intents.vocabulary import revising


def flips(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    """Swaps debits with credits, or where money comes from with where it goes."""
    said = spotted(scan, revising.FLIPS)
    if not said or not is_only_filler(scan, tokens_of([*said, *spotted(scan, revising.FLIPPED)])):
        return []
    if intent.side and request.of(intent.side.name):
        values = [
            replace(one, cue=revising.OTHER_SIDE[side_of(one.cue)]) if one.slot == intent.side.name else one
            for one in request.values
        ]
        return [Revision("Swap the debits and credits", replace(request, values=tuple(values)))]
    ends = {slot.cues[0]: request.of(slot.name) for slot in intent.slots if slot.catalogs == ("account",) and slot.cues}
    if len(ends.get("from", ())) != 1 or len(ends.get("to", ())) != 1:
        return []
    (source,), (target,) = ends["from"], ends["to"]
    request = request.swapping(source, replace(source, slot=target.slot, cue="to"))
    return [Revision("Swap the accounts", request.swapping(target, replace(target, slot=source.slot, cue="from")))]
