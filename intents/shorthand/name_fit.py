"""How well a marked name fits one slot."""

from dataclasses import replace

from intents.declaration import Intent, Slot
from intents.names import PARTIES, Tier
from intents.scan.marks import Mark, Scan
from intents.shorthand import costs
from intents.vocabulary import english
from intents.vocabulary.calendar import MONTHS


def fit_name(scan: Scan, intent: Intent, slot: Slot, mark: Mark) -> tuple[Mark, int, int] | None:
    """The mark as the slot would hold it, with its fault and preference. A doubtful one is asked about later."""
    if not mark.tiers:
        return (mark, 0, 0) if mark.value.unit in slot.traits else None
    tier, is_suited = tier_in(scan, slot, mark)
    if tier is None or (tier is not Tier.EXACT and _names_a_kind(scan, slot, mark)):
        return None
    fault = costs.WEAK_MARK * mark.is_weak + costs.UNSUITED_NAME * (not is_suited)
    if tier is Tier.EXACT:
        return mark, fault, tier
    is_party = not set(slot.catalogs).isdisjoint(PARTIES)
    rivals = (other for other in intent.slots if other.catalogs and other.catalogs != slot.catalogs)
    # Where "location" is typed before another name, this one isn't the location.
    rivals = (other for other in rivals if other.bare or {*scan.words}.isdisjoint(other.cues[:1]))
    is_exact_elsewhere = any(tier_in(scan, other, mark) == (Tier.EXACT, True) for other in rivals)
    is_given_name = mark.words[0].replace("'", "") in english.GIVEN_NAMES
    is_given_name = is_given_name or (mark.first == 0 and mark.words[0] in MONTHS and scan.word(mark.stop) == "paid")
    is_cue = mark.is_weak and "account" not in slot.catalogs and not is_given_name
    fault += costs.DOUBTFUL_NAME if is_exact_elsewhere else costs.CUE_AS_NAME * is_cue
    fault += costs.TYPO_IN_PARTY * (is_party and tier is Tier.TYPO)
    if is_cue or (is_exact_elsewhere and is_party):
        mark = replace(mark, value=replace(mark.value, doubt=f"Which {slot.label} is “{mark.value.quote}”?"))
    return mark, fault, tier


def tier_in(scan: Scan, slot: Slot, mark: Mark) -> tuple[Tier | None, bool]:
    """How well the name fits the slot, and whether it does so among the entries that suit the slot."""
    tier = min((mark.tiers[kind] for kind in slot.catalogs if kind in mark.tiers), default=None)
    if tier is None or not (slot.traits or slot.avoid) or mark.value.picked:
        return tier, True
    match = scan.company.catalog.match(slot.catalogs, mark.words, slot.suits, scan.reserved)
    return (match.tier, True) if match else (tier, False)


def _names_a_kind(scan: Scan, slot: Slot, mark: Mark) -> bool:
    """Whether this is the "bank" of "the bank", which means any bank account and not one with that word in its name."""
    return mark.is_weak and any(
        one.value.unit in slot.traits and one.overlaps(mark.first, mark.stop) for one in scan.marks
    )
