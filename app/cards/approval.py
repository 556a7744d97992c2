"""A company's say in who confirms: a second person above one amount, and nobody at all below another."""

import logging
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from app.store.cards import Card
from app.store.companies import Listed

log = logging.getLogger(__name__)

Limit = Annotated[Decimal, Field(ge=0, le=10**13, decimal_places=2)]


class Policy(BaseModel):
    """Amounts are in the home currency. Null turns a setting off."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    second_person_above: Limit | None = None
    auto_approve_up_to: Limit | None = None

    def needs_second_person(self, card: Card) -> bool:
        limit = self.second_person_above
        return limit is not None and (card.amount is None or card.amount > limit)

    def approves_unseen(self, card: Card) -> bool:
        cap = self.auto_approve_up_to
        is_small = cap is not None and card.amount is not None and card.amount <= cap
        return is_small and not (cautions_of(card) or card.undoes or self.needs_second_person(card))


_STRICTEST = Policy(second_person_above=Decimal(0))


def policy_of(company: Listed) -> Policy:
    try:
        return Policy.model_validate_json(company.policy)
    except ValidationError:
        log.error("The approval settings can't be read, so the strictest apply.", extra={"company": company.id})
        return _STRICTEST


def cautions_of(card: Card) -> Sequence[str]:
    """Why a person should read this card, if there is more reason than usual."""
    reasons = {
        "can't be undone": card.irreversible,
        "removes a record": any(write["operation"] in ("void", "delete") for write in card.writes),
        "has a warning": card.warnings,
        "has unused words": card.view["unused"],
        "came from a document": card.from_document,
    }
    return [reason for reason, applies in reasons.items() if applies]
