"""One connected company, with everything that staging and posting need for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from app.conversation.turn import Context, Draft, Refusal, Staged, Turn
from app.mirror import Mirror
from app.sources import fetchers
from app.sources.provider import Reach, Surroundings
from app.store import cards, rules
from app.store.cards import Card
from app.store.database import Database
from app.store.leases import Leases
from connectors.models import Model
from connectors.quickbooks import QuickBooks
from payload_builders.books import Books
from payload_builders.plan import Landed, Record


@dataclass(frozen=True)
class Engine:
    """What the service asks of the conversation."""

    respond: Callable[[str, Record, Context], Turn]
    rebuild: Callable[[Record, Context], Staged | Refusal]
    stage_undo: Callable[[Sequence[Landed], Context], Staged | Refusal]


@dataclass(frozen=True)
class Company:
    """`other_names` are those of the other companies that the person at work is in."""

    id: str
    listed_name: str
    database: Database
    leases: Leases
    quickbooks: QuickBooks
    mirror: Mirror
    engine: Engine
    model: Model | None
    today: Callable[[], date]
    surroundings: Surroundings
    other_names: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.mirror.last_known.company_name if self.mirror.last_known else self.listed_name

    def reach(self, books: Books, rebuilding: Card | None = None) -> Reach:
        return Reach(
            self.id,
            self.database,
            books,
            self.surroundings,
            self.quickbooks,
            self.model,
            rebuilding.id if rebuilding else None,
        )

    def context(
        self, books: Books, thread_id: str, last_posted: Sequence[Sequence[str]], rebuilding: Card | None = None
    ) -> Context:
        def others(drafts: Sequence[Draft]) -> list[Draft]:
            return [draft for draft in drafts if not rebuilding or draft.id != rebuilding.id]

        def waiting_for(total: str) -> list[Draft]:
            with self.database.reading() as db:
                return others(cards.totalling(db, self.id, total))

        with self.database.reading() as db:
            saved_rules, drafts = rules.of_company(db, self.id), cards.drafts_of(db, thread_id)
        return Context(
            books=books,
            today=rebuilding.today if rebuilding else self.today(),
            rules=saved_rules,
            other_companies=self.other_names,
            drafts=others(drafts),
            waiting_for=waiting_for,
            last_posted=[(entity, record_id) for entity, record_id in last_posted],
            model=self.model,
            sources=fetchers(self.reach(books, rebuilding)),
        )
