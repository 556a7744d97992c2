"""Takes a message as the answer to the question that waits."""

from dataclasses import replace

from app.conversation.desk import Desk
from app.conversation.memory import Job, Option, Pending
from app.conversation.revising import revise
from app.conversation.settling import settle
from intents.menu import MENU
from intents.names import Tier
from intents.request import FIGURES, Kind, Request, Value
from intents.revision import answered, in_plain_words
from intents.revision.clauses import clauses, only
from intents.scan.lexicon import standard
from intents.scan.marks import Scan
from intents.stance import hesitation
from intents.tokens import words_of
from intents.vocabulary import english, revising
from payload_builders.plan import Answer

_SHORTEST_PREFIX = 3


def plain_words(text: str) -> str:
    return " ".join(standard(word) for word in words_of(text))


def answer_by_choice(desk: Desk) -> bool:
    pending = desk.memory.pending[0]
    option = _chosen(desk, pending, desk.text)
    if option is None:
        return False
    desk.memory.pending.pop(0)
    desk.memory.offered = option.rule or desk.memory.offered
    if option.jobs:
        settle(desk, [*option.jobs, *pending.held])
    else:
        desk.replies.append(Answer("Dropped. Nothing was staged for it."))
    return True


def answer_by_typing(desk: Desk, *, allows_unknown: bool) -> bool:
    """With `allows_unknown`, words that nothing knows may be a name."""
    pending = desk.memory.pending[0]
    if not pending.requests:
        return False
    first = pending.requests[0]
    scan = in_plain_words(desk.scan(len(first.messages)), first)
    if tied := _filled(pending, scan, allows_unknown=allows_unknown):
        desk.memory.pending.pop(0)
        settle(desk, [Job((tied,), pending.replaces)])
        return True
    if _answer_and_revise(desk, pending, scan):
        desk.memory.pending.pop(0)
        return True
    # "10 hrs" in reply to a question about "10" stands in for it.
    is_restated = (
        pending.about is not None and pending.about.kind in (*FIGURES, Kind.FLAG) and any(scan.of_kind(*FIGURES))
    )
    request = first.swapping(pending.about, None) if is_restated and pending.slot != "total" else first
    if len(pending.requests) == 1 and revise(desk, [(request, pending.replaces)], allows_unknown=allows_unknown):
        desk.memory.pending.pop(0)
        return True
    return False


def _filled(pending: Pending, scan: Scan, *, allows_unknown: bool) -> tuple[Request, ...]:
    if not pending.slot or hesitation(scan, [], english.FILLER | english.REVISION_FILLER):
        return ()
    filled = [
        answered(one, slot, scan, (pending.line, _own(pending, at)), allows_unknown=allows_unknown)
        for at, one in enumerate(pending.requests)
        if (slot := MENU[one.intent].slot.get(pending.slot))
    ]
    return tuple(filter(None, filled))


def _answer_and_revise(desk: Desk, pending: Pending, scan: Scan) -> bool:
    """Reads "in total, and make it 2 months": the first clause answers, and the rest revises."""
    head, *others = clauses(scan) or [range(0)]
    answer = only(scan, head)
    typed = [at for at in head if at not in answer.cancelled]
    if not (others and typed):
        return False
    words = scan.quote(typed[0], typed[-1] + 1)
    slot = MENU[pending.requests[0].intent].slot.get(pending.slot or "")
    option = None if words.isdigit() and slot and slot.kind in FIGURES else _chosen(desk, pending, words)
    jobs = option.jobs if option else ()
    requests = jobs[0].rounds[0] if len(jobs) == 1 else _filled(pending, answer, allows_unknown=False)
    if not requests or (option and len(jobs) != 1):
        return False
    # The answer and the revision are one message.
    answered_so_far = replace(requests[0], messages=requests[0].messages[: scan.message])
    return revise(desk, [(answered_so_far, pending.replaces)], used=frozenset(range(typed[-1] + 1)))


def _own(pending: Pending, at: int) -> Value | None:
    about = pending.about
    return next(
        (value for value in pending.requests[at].values if about and replace(value, line=about.line) == about), None
    )


def _chosen(desk: Desk, pending: Pending, typed: str) -> Option | None:
    options, text, said = pending.options, typed.strip(), plain_words(typed)
    if exact := [option for option in options if option.label.casefold() == text.casefold()]:
        return exact[0]
    if text in [str(number) for number in range(1, len(options) + 1)]:
        return options[int(text) - 1]
    if said in english.CANCEL:
        noes = [option for option in options if said in ("n", "no", "nope") and option.label.startswith("No,")]
        return noes[0] if noes else Option("")
    if said in english.YES and pending.preselected is not None:
        return options[pending.preselected]
    if said in english.YES:
        return options[0] if _is_yes_or_no(pending) else None
    words = [word for word in said.split() if word not in english.ARTICLES | {"one", "please", "it", "its", "thats"}]
    words = next(([word] for word, others in revising.ANSWERS.items() if " ".join(words) in others), words)
    if (
        len(words) == 1
        and words[0] in english.ORDINALS[: len(options)]
        and not any(_holds(one.label, words) for one in options)
    ):
        return options[english.ORDINALS.index(words[0])]
    if not words or _is_own_value(desk, pending, text, words):
        return None
    fitting = [option for option in options if _holds(option.label, words)]
    if words[0] in revising.ANSWERS:
        fitting = [option for option in fitting if plain_words(option.label).startswith(words[0])] or fitting
    return fitting[0] if len(fitting) == 1 else None


def _is_own_value(desk: Desk, pending: Pending, text: str, words: list[str]) -> bool:
    """Whether the words fill the slot by themselves: "insurance" is that account, not the choice Prepaid Insurance."""
    if not (pending.slot and pending.requests):
        return False
    slot = MENU[pending.requests[0].intent].slot[pending.slot]
    if slot.kind in (*FIGURES, Kind.DATE):
        return not all(word.isalpha() for word in words)
    match = desk.context.books.catalog.match(slot.catalogs, words_of(text), slot.suits)
    return match is not None and match.tier is Tier.EXACT and len(match.entries) == 1


def _is_yes_or_no(pending: Pending) -> bool:
    return len(pending.options) == 2 and bool(pending.options[0].jobs) and not pending.options[1].jobs


def _holds(label: str, words: list[str]) -> bool:
    """Whether every typed word is in the label. Creating takes the word itself, not just the name typed again."""
    known = plain_words(label).split()
    if known[:1] == ["create"] and not {"create", "new", "add"}.intersection(words):
        return False
    known += ["new", "add"] if known[:1] == ["create"] else []
    is_negated = "non" in known and "non" not in words
    return not is_negated and all(
        word in known
        or (len(word) >= _SHORTEST_PREFIX and word.isalpha() and any(one.startswith(word) for one in known))
        for word in words
    )
