"""The service as it runs in production, reached over HTTP, with a way to choose the model for each message."""

import secrets
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import httpx2
import simplejson

from app import conversation
from app.api import create_api
from app.company import Engine
from app.conversation.turn import Context, Reply, Staged, Turn
from app.firm.sealing import seal_from
from app.hosting import listening, serving
from app.service import Intuit, Service
from app.sources.connecting import connect_practice_sources
from app.store.activity import SERVICE
from app.store.database import Database
from connectors.models import Model
from connectors.quickbooks import Endpoints, Limits, OAuth, QuickBooks, TokenSource
from harness.grading.facts import Snapshot
from harness.rigs.ledger import Ledger
from payload_builders.plan import Record, RuleChange

ModelFor = Callable[[str, Context], Model | None]
_REPLY_SECONDS = 900


def no_model(_text: str, _context: Context) -> None:
    return None


class _Counted:
    """Every request to QuickBooks asks for a token once."""

    def __init__(self, tokens: TokenSource) -> None:
        self._tokens, self.calls = tokens, 0

    def access_token(self) -> str:
        self.calls += 1
        return self._tokens.access_token()

    def discard(self, refused: str) -> bool:
        return self._tokens.discard(refused)


class Rig(ABC):
    """One run at a time. A rig that `is_spent` holds something of its last run, and must be replaced."""

    def __init__(self) -> None:
        self.today = date.min
        self.model_for: ModelFor = no_model
        self.asks_model_first = False
        self.is_spent = False
        self._stack = ExitStack()

    def close(self) -> None:
        self._stack.close()

    @abstractmethod
    def books(self) -> Snapshot:
        """Everything in the company now, as the ledger reads it."""

    def opening_books(self) -> Snapshot:
        """The books as a run finds them."""
        return self.books()

    @abstractmethod
    def clean_up(self) -> None:
        """Takes back what a run did to the books."""

    def may_confirm(self, _card: Record) -> bool:
        return True

    @property
    def quickbooks_calls(self) -> int:
        return self._counted.calls

    def call(self, method: str, path: str, body: Record | None = None) -> Record:
        """`path` follows the company's."""
        response = self._http.request(method, path, json=body).raise_for_status()
        return dict(simplejson.loads(response.text, use_decimal=True))

    def upload(self, file: Path) -> str:
        # The service keeps the file, and any statement in it.
        self.is_spent = True
        response = self._http.post("uploads", params={"name": file.name}, content=file.read_bytes())
        return str(response.raise_for_status().json()["id"])

    def _serve(
        self, base_url: str, realm: str, tokens: TokenSource, limits: Limits, practice: Record | None = None
    ) -> None:
        """With a `practice` company's data, its sources are connected, and read from the same stand-in."""
        enter = self._stack.enter_context
        self._counted = _Counted(tokens)
        self.ledger = enter(closing(Ledger(base_url, realm, tokens)))
        self.quickbooks = enter(closing(QuickBooks(base_url, realm, self._counted, limits=limits)))
        database = enter(closing(Database.in_folder(Path(enter(tempfile.TemporaryDirectory())))))
        engine = Engine(self._respond, conversation.rebuild, conversation.stage_undo)
        intuit = Intuit(OAuth(Endpoints.at(base_url), "", ""), seal_from([secrets.token_hex()])) if practice else None
        service = enter(
            Service(database, {realm: self.quickbooks}, intuit=intuit, today=lambda: self.today, engine=engine)
        )
        ready = service.invitation(enter(serving(create_api(service), enter(listening(0)))))
        (self._company,) = service.companies.values()
        if practice:
            connect_practice_sources(self._company.reach(self._company.mirror.refresh()), practice, SERVICE)
        self._http = enter(
            httpx2.Client(
                base_url=f"{ready['url']}/api/companies/{self._company.id}",
                headers={"Authorization": f"Bearer {ready['token']}"},
                timeout=_REPLY_SECONDS,
                trust_env=False,
                verify=False,  # It is plain HTTP on loopback, and loading certificates is slow.
            )
        )

    def _respond(self, text: str, memory: Record, context: Context) -> Turn:
        model = self.model_for(text, context)
        context = replace(context, model=model, asks_model_first=self.asks_model_first and model is not None)
        turn = conversation.respond(text, memory, context)
        self.is_spent |= any(map(_is_remembered, turn.replies))
        return turn


def _is_remembered(reply: Reply) -> bool:
    """Whether the service keeps something of it that a later thread would see."""
    return isinstance(reply, RuleChange) or (isinstance(reply, Staged) and bool(reply.plan.rules or reply.plan.marks))
