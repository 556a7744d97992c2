"""A company's saved rules."""

from dataclasses import asdict

from sqlalchemy import Connection, bindparam, select

from app.store.tables import rules
from payload_builders.plan import Rule, RuleChange

_OF_COMPANY = (
    select(rules.c.kind, rules.c.key, rules.c.value, rules.c.text)
    .where(rules.c.company_id == bindparam("company_id"))
    .order_by(rules.c.kind, rules.c.key)
)


def of_company(db: Connection, company_id: str) -> list[Rule]:
    return [Rule(*row) for row in db.execute(_OF_COMPANY, {"company_id": company_id})]


def change(db: Connection, company_id: str, wanted: RuleChange) -> None:
    for rule in wanted.forget:
        _forget(db, company_id, rule)
    for rule in wanted.save:
        _forget(db, company_id, rule)
        db.execute(rules.insert(), {"company_id": company_id, **asdict(rule)})


def _forget(db: Connection, company_id: str, rule: Rule) -> None:
    db.execute(
        rules.delete().where(rules.c.company_id == company_id, rules.c.kind == rule.kind, rules.c.key == rule.key)
    )
