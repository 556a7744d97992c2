"""The account that a statement's lines go to. A saved rule decides, and history only preselects."""

from collections.abc import Iterator

from payload_builders.families.money.usual_accounts import VENDOR_ACCOUNT, accounts, cost_account_ids, is_for_bank_fees
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find
from payload_builders.plan import Rule
from payload_builders.statements.jobs import Job
from payload_builders.statements.payees import check_number, is_fee, is_transfer, mentions, payee_of
from payload_builders.statements.proving import own_accounts
from payload_builders.statements.statement import total
from payload_builders.statements.tie_out import TieOut
from payload_builders.wording import spell_day

PAYEE_ACCOUNT = "payee_account"


def label_of(job: Job, party: Named | None) -> str:
    return party.name if party else job.lines[0].text if len(job.lines) == 1 else payee_of(job.lines[0]).upper()


def category_of(form: Form, tie: TieOut, job: Job, party: Named | None) -> tuple[Named, Rule | None]:
    """The account, and the rule that would spare the question next time."""
    line, own = job.lines[0], tie.statement.account
    if party and party.entity == "Vendor":
        kind, key, whose = VENDOR_ACCOUNT, party.id, f"Costs from {party.name} go"
    else:
        way = "in" if line.amount > 0 else "out"
        kind, key, whose = (
            PAYEE_ACCOUNT,
            f"{way} {payee_of(line)}",
            f"Money {way} marked “{payee_of(line)}” on a statement goes",
        )
    saved = form.rule(kind, key)
    if chosen := find(form, "category"):
        if chosen.id == own:
            form.ask_about(
                form.values("category")[0], f"The statement is {chosen.name}'s own. Which is the other account?"
            )
        is_new = not check_number(line) and (saved is None or saved.value["account"] != chosen.id)
        return chosen, Rule(kind, key, {"account": chosen.id}, f"{whose} to {chosen.name}.") if is_new else None
    usable = {
        one.id: one
        for one in accounts(form, lambda one: one.id != own and form.intent.slot["category"].allows(one.traits))
    }
    if saved and saved.value["account"] in usable:
        form.source("AccountRef.0", "rule", "saved rule")
        form.note(f"By a saved rule: {saved.text}")
        return usable[saved.value["account"]], None
    likely = [usable[one] for one in dict.fromkeys(_likely(form, tie, job, party)) if one in usable]
    choices = [form.adding(one.name, "category", picked=("account", one.id)) for one in likely[:MOST_CHOICES]]
    when = f"in {len(job.lines):,} rows" if len(job.lines) > 1 else f"on {spell_day(line.day)}"
    amount = form.spell(abs(total(one.amount for one in job.lines)))
    question = (
        f"“{label_of(job, party)}”, {amount} {'into' if line.amount > 0 else 'out of'} "
        f"{form.books.name('Account', own)} "
        f"{when}. Which account does it {'come from' if line.amount > 0 else 'go to'}?"
    )
    return form.ask(question, "category", choices, 0 if choices else None)


def _likely(form: Form, tie: TieOut, job: Job, party: Named | None) -> Iterator[str]:
    line = job.lines[0]
    for past in form.books.of_party(party.entity, party.id)[::-1] if party else ():
        yield from cost_account_ids(past.record)
    yield from tie.accounts_by_payee.get(payee_of(line), ())
    if is_fee(line):
        yield from (one.id for one in accounts(form, is_for_bank_fees))
    if is_transfer(line):
        yield from sorted(
            own_accounts(form.books), key=lambda one: (not mentions(line.text, form.books.name("Account", one)), one)
        )
    side = "income" if line.amount > 0 else "expense"
    yield from (one.id for one in accounts(form, lambda one: side in one.traits and mentions(line.text, one.name)))
