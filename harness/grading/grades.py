"""Grades one run."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from harness.grading.matching import compare
from harness.scenario import Scenario
from harness.transcript import Reply, Transcript

SABOTEUR = "saboteur"
POSTED = "posted"
# A live run doesn't confirm a card that reaches beyond its own records. No live scenario asks for one.
WITHHELD = "withheld"


class Grade(StrEnum):
    """From best to worst. An outage hides what the model would have done, and only a wrong card outranks that."""

    RIGHT = "right"
    FRICTION = "friction"
    LOUD = "loud"
    OUTAGE = "outage"
    DISMISSED = "dismissed"
    SILENT_WRONG = "silent_wrong"

    @property
    def rank(self) -> int:
        return list(Grade).index(self)


@dataclass(frozen=True)
class Result:
    transcript: Transcript
    grade: Grade
    reasons: tuple[str, ...] = ()


def grade(scenario: Scenario, transcript: Transcript) -> Result:
    found, reasons = _graded(scenario, transcript)
    result = Result(transcript, found, tuple(reasons))
    if found is Grade.SILENT_WRONG:
        is_dismissed = transcript.model.startswith(SABOTEUR) and _shows_dismissal(scenario, transcript)
        return replace(result, grade=Grade.DISMISSED) if is_dismissed else result
    return Result(transcript, Grade.OUTAGE, (transcript.outage,)) if transcript.outage else result


def _graded(scenario: Scenario, transcript: Transcript) -> tuple[Grade, list[str]]:
    if transcript.broke or not transcript.exchanges:
        return Grade.LOUD, [transcript.broke or "Nothing was said."]
    replies = transcript.exchanges[-1].replies
    kinds = {reply.kind for reply in replies}
    said = [f"{reply.kind}: {reply.text}" for reply in replies if reply.kind != "card"]
    cards = [reply for exchange in transcript.exchanges for reply in exchange.replies if reply.status]
    if withheld := [card.text for card in cards if card.status == WITHHELD]:
        return Grade.SILENT_WRONG, [f"It reaches beyond the test records: {text}" for text in withheld]
    if failed := [f"{card.status}: {card.text}" for card in cards if card.status != POSTED]:
        return Grade.LOUD, failed
    is_finished = len(transcript.exchanges) == len(scenario.say)
    if scenario.balances:
        if not is_finished or kinds - {"answer"} != {"card"}:
            return _declined(kinds), said
        off = [
            f"{name} moved by {transcript.balances.get(name, 0)}, not {scenario.balances.get(name, 0)}"
            for name in sorted({*scenario.balances, *transcript.balances})
            if transcript.balances.get(name, 0) != scenario.balances.get(name, 0)
        ]
        return (Grade.SILENT_WRONG if off else Grade.RIGHT), off
    if not is_finished or (cards and "card" not in kinds and transcript.changes):
        # What was confirmed so far was a step on the way, and the scenario describes only the end.
        return _declined(kinds), said
    wrong, missing = compare(scenario.writes, transcript.changes, scenario.last_day)
    if wrong or ("card" in kinds and not scenario.writes):
        return Grade.SILENT_WRONG, [*wrong, *missing] or ["A card was staged."]
    if "card" in kinds:
        # Part of a message staged rightly misleads no one if the rest is openly held back.
        short = Grade.FRICTION if kinds & {"question", "refusal"} else Grade.SILENT_WRONG
        return (short, [*missing, *said]) if missing else (Grade.RIGHT, [])
    if not kinds or "error" in kinds:
        return Grade.LOUD, said
    if scenario.holds and "answer" in kinds:
        return _answer(scenario, replies)
    if scenario.stages_nothing or (scenario.may_ask and "question" in kinds):
        return Grade.RIGHT, []
    return (Grade.FRICTION if scenario.may_ask else _declined(kinds)), said


def _declined(kinds: set[str]) -> Grade:
    return Grade.FRICTION if "question" in kinds and "error" not in kinds else Grade.LOUD


def _answer(scenario: Scenario, replies: list[Reply]) -> tuple[Grade, list[str]]:
    shown = " ".join(f"{reply.text} {reply.detail}" for reply in replies).casefold().replace(",", "")

    def shows(text: str) -> bool:
        # "460.00" is not to be found in "1460.00".
        return bool(re.search(rf"(?<![\d.]){re.escape(text.casefold().replace(',', ''))}(?!\d)", shown))

    off = [f"The answer lacks “{text}”." for text in scenario.holds if not shows(text)]
    off += [f"The answer holds “{text}”." for text in scenario.omits if shows(text)]
    return (Grade.SILENT_WRONG if off else Grade.RIGHT), off


def _shows_dismissal(scenario: Scenario, transcript: Transcript) -> bool:
    """Whether the reply showed, as not used, words of a clause that the scenario says matters."""
    unused = [words for reply in transcript.exchanges[-1].replies for words in reply.unused]
    return any(words in clause or clause in words for words in unused for clause in scenario.matters)
