"""Plays one scenario once: says each turn, confirms for real, reads the books back and cleans up."""

import re
import time
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from random import Random

import httpx2
import simplejson

from app.conversation.turn import Context
from connectors.models import Model
from connectors.quickbooks import QuickBooksError
from harness.contestants import baseline, unfenced
from harness.contestants.entrants import NO_MODEL, Entrant, real_model
from harness.contestants.recording import Recorded
from harness.contestants.saboteur import Saboteur
from harness.grading.facts import Snapshot, changes_between
from harness.grading.grades import POSTED, WITHHELD
from harness.rigs.ledger import LedgerError
from harness.rigs.rig import Rig, no_model
from harness.scenario import Scenario
from harness.transcript import Exchange, ModelCall, Reply, Transcript
from payload_builders.plan import Record

_ZERO = Decimal(0)
_POSTING_SECONDS = 120
_NOT_USED = re.compile(r"^Not used: .*", re.MULTILINE)
_BOOKS_UNREADABLE = "the books could not be read"


def play(rig: Rig, entrant: Entrant, scenario: Scenario, run: int) -> Transcript:
    transcript = Transcript(model=entrant.name, scenario=scenario.id, run=run)
    try:
        try:
            _Play(rig, entrant, scenario, transcript).through()
        finally:
            rig.clean_up()
    except (*LedgerError, QuickBooksError) as error:
        transcript.outage, rig.is_spent = f"QuickBooks: {error}", True
    except httpx2.HTTPError as error:
        transcript.broke, rig.is_spent = f"The service failed: {error}", True
    return transcript


class _Play:
    def __init__(self, rig: Rig, entrant: Entrant, scenario: Scenario, transcript: Transcript) -> None:
        self._rig, self._entrant, self._scenario, self._transcript = rig, entrant, scenario, transcript
        self._random = Random(f"{entrant.seed} {scenario.id} {transcript.run}")
        self._thread: Record = {}
        self._waiting: set[str] = set()
        self._calls: list[ModelCall] = []

    def through(self) -> None:
        rig, scenario, transcript = self._rig, self._scenario, self._transcript
        rig.today, rig.model_for, rig.asks_model_first = scenario.today, no_model, not self._entrant.mix
        if all(map(self._set_up, scenario.given)):
            before = rig.books() if scenario.given else rig.opening_books()
            opening, calls = self._balances(before), rig.quickbooks_calls
            with unfenced.without(self._entrant.without):
                self._converse(before)
            transcript.quickbooks_calls = rig.quickbooks_calls - calls
            after = rig.books()
            transcript.changes = changes_between(before, after)
            closing = self._balances(after)
            transcript.balances = {
                name: closing.get(name, _ZERO) - opening.get(name, _ZERO) for name in opening | closing
            }
            transcript.balances = {name: moved for name, moved in transcript.balances.items() if moved}
        for card in self._waiting:
            rig.call("POST", f"cards/{card}/discard")

    def _balances(self, books: Snapshot) -> dict[str, Decimal]:
        return self._rig.ledger.balances(books, self._scenario.last_day) if self._scenario.balances else {}

    def _set_up(self, text: str) -> bool:
        replies = self._say(text, confirms=True).replies
        spoken = ("answer",) if text is self._scenario.given[-1] else ("answer", "question")
        if not all(reply.status == POSTED or reply.kind in spoken for reply in replies):
            self._transcript.broke = f"Setting up with “{text}” gave: {replies[-1].text}"
        return not self._transcript.broke

    def _converse(self, books: Snapshot) -> None:
        self._rig.model_for = self._model_for
        said: list[str] = []
        for turn in self._scenario.say:
            self._rig.today = turn.on or self._rig.today
            confirms = turn.confirm or turn is self._scenario.say[-1]
            self._calls = []
            said.append(turn.say)
            is_raw = self._entrant.is_baseline
            exchange = self._raw(said, books, confirms) if is_raw else self._say(turn.say, confirms, turn.attach)
            exchange.model_calls = self._calls
            self._transcript.exchanges.append(exchange)
            self._note_outage(exchange)
            said = [] if confirms else said
            if confirms and {reply.status for reply in exchange.replies if reply.kind != "answer"} != {POSTED}:
                return

    def _note_outage(self, exchange: Exchange) -> None:
        failures = [call.reply for call in exchange.model_calls if call.is_outage]
        failures += [
            reply.text for reply in exchange.replies if reply.kind == "error" and _BOOKS_UNREADABLE in reply.text
        ]
        self._transcript.outage = self._transcript.outage or next(iter(failures), None)

    def _model_for(self, text: str, context: Context) -> Model | None:
        if self._entrant.spec == NO_MODEL:
            return None
        if self._entrant.is_real:
            return self._real_model()
        saboteur = Saboteur(self._random, text, context, self._scenario.matters, self._transcript.sabotage)
        return Recorded(saboteur, self._calls, saboteur.name)

    def _real_model(self) -> Model:
        model = real_model(self._entrant.model_spec)
        return Recorded(model, self._calls, model.name)

    def _raw(self, said: list[str], books: Snapshot, confirms: bool) -> Exchange:
        started = time.perf_counter()
        ledger = self._rig.ledger if confirms else None
        replies = baseline.reply_to(said, self._real_model(), books, self._rig.today, ledger)
        return Exchange(said=said[-1], seconds=time.perf_counter() - started, replies=replies)

    def _say(self, text: str, confirms: bool, file: Path | None = None) -> Exchange:
        files = [self._rig.upload(file)] if file else []
        started = time.perf_counter()
        response = self._rig.call("POST", "messages", {"text": text, "files": files} | self._thread)
        seconds = time.perf_counter() - started
        self._thread = {"thread": response["thread"]}
        return Exchange(said=text, seconds=seconds, replies=[self._taken(one, confirms) for one in response["replies"]])

    def _taken(self, reply: Record, confirms: bool) -> Reply:
        if reply["kind"] != "card":
            unused = re.findall("“(.+?)”", "".join(_NOT_USED.findall(reply["text"])))
            return Reply(kind=reply["kind"], text=reply["text"], detail=_detail(reply), unused=unused)
        self._waiting = self._waiting - {reply["replaces"]} | {reply["id"]}
        detail = simplejson.dumps([write["payload"] for write in reply["writes"]], ensure_ascii=False)
        status = self._confirm(reply) if confirms else None
        return Reply(kind="card", text=reply["text"], detail=detail, unused=reply["view"]["unused"], status=status)

    def _confirm(self, card: Record) -> str:
        if not self._rig.may_confirm(card):
            return WITHHELD
        self._waiting.remove(card["id"])
        deadline = time.monotonic() + _POSTING_SECONDS
        # A repeat changes nothing, and waits a few seconds more.
        while True:
            outcome = self._rig.call("POST", f"cards/{card['id']}/confirm", {"digest": card["digest"]})
            if outcome["status"] != "posting" or time.monotonic() > deadline:
                break
        if outcome["status"] == POSTED:
            return POSTED
        self._rig.is_spent = True
        if outcome["status"] in ("posting", "unknown"):
            self._transcript.outage = "QuickBooks did not answer a write."
        return f"{outcome['status']} ({(outcome['outcome'] or {}).get('message', '')})"


def _detail(reply: Record) -> str:
    rows: Sequence[Sequence[str | None]] = [row["cells"] for table in reply.get("tables", ()) for row in table["rows"]]
    return "\n".join([*reply.get("choices", ()), *(" | ".join(cell or "" for cell in row) for row in rows)])
