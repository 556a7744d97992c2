"""Importing a statement, tying it out, and staging what would make the books agree with it."""

from collections.abc import Sequence
from dataclasses import replace

from intents.menu.bank_statements import TIES_OUT
from intents.tokens import words_of
from payload_builders.answers.asking import is_asked
from payload_builders.answers.tables import counted, cut
from payload_builders.closing.sign_offs import check_open, sign_offs_of
from payload_builders.form import Form
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Answer, Filing, Plan, Row, Several, Table
from payload_builders.statements.booking import plan_job
from payload_builders.statements.correcting import correct_statement, outstanding, replacement, statements_meant
from payload_builders.statements.importing import statement_in
from payload_builders.statements.jobs import Job, is_from_stripe, jobs_of
from payload_builders.statements.keeping import as_record
from payload_builders.statements.proving import (
    TIE_OUTS,
    UNCONNECTED,
    findings_of,
    name_of,
    statements_of,
    tables_of,
    tie_outs,
    verdict,
)
from payload_builders.statements.tie_out import TieOut
from payload_builders.uploads import Upload

_MOST_JOBS = 20
_MOST_SHOWN = 6
# A request that follows from a tie-out has these among its answers.
_STATEMENT, _JOB = "statement", "job"


def statement(form: Form) -> Plan | Several:
    is_one_job = _JOB in form.request.answers
    if form.peek("account" if is_one_job else "category"):
        raise Misread("Name a bank or card account, as in `tie out checking`.")
    if is_one_job:
        return _one_job(form)
    if file := _file_meant(form):
        return _import(form, file)
    meant = {one.id for one in statements_meant(form)}
    ties = tie_outs(form)
    return _report(form, _worth_showing(form, [tie for tie in ties if tie.statement.id in meant]), ties)


def tie_out_status(form: Form) -> Answer:
    if not form.verbs:
        raise Misread("To ask about an account's statements, type `does checking tie?`.")
    is_request = not is_asked(form) or not {"you", "u"}.isdisjoint(words_of(form.request.messages[0]))
    if is_request and any(verb.cue in TIES_OUT for verb in form.verbs):
        raise Misread("To ask without staging the fixes, type `does checking tie?`.")
    meant = {one.id for one in statements_meant(form)}
    ties = [tie for tie in tie_outs(form) if tie.statement.id in meant]
    rows = [Row((name_of(tie.statement, form.books), verdict(tie, form.books))) for tie in reversed(ties)]
    shown = _worth_showing(form, ties)[-_MOST_SHOWN:]
    latest = {tie.statement.account: tie for tie in ties}.values()
    failing, waiting = sum(not tie.ties for tie in ties), sum(len(tie.outstanding) for tie in latest)
    text = (
        f"{counted(len(ties), 'statement')} imported, of which {len(ties) - failing:,} tie. Outstanding: {waiting:,}."
    )
    tables = (
        cut(Table(("Statement", "State"), tuple(rows))),
        *(one for tie in shown for one in findings_of(tie, form.books)),
    )
    return Answer(text + " Type `tie out` to stage the fixes." * bool(failing), tables)


def _worth_showing(form: Form, ties: Sequence[TieOut]) -> list[TieOut]:
    latest = {tie.statement.account: tie for tie in ties}.values()
    return [tie for tie in ties if form.peek("period") or not tie.ties or tie in latest]


def _file_meant(form: Form) -> Upload | None:
    files, is_import = form.request.files, not any(verb.cue in TIES_OUT for verb in form.verbs)
    if is_import and not files:
        raise Misread(
            "Attach the statement's file: OFX, QFX, QBO, CSV, XLSX or PDF. For one that is imported, type `tie out`."
        )
    if is_import and len(files) > 1:
        raise Refuse("Send statements one at a time, oldest first.")
    if len(files) != 1 or (not is_import and any(one.file == files[0] for one in statements_of(form))):
        return None
    file: Upload = form.fact("file", UNCONNECTED, id=files[0])
    if is_import:
        return file
    is_statement = form.fact("is_statement", UNCONNECTED, id=file.id)
    return (
        file
        if is_statement and form.choose(f"Import {file.name} first?", {"Yes": True, "No, leave it out": False}, 0)
        else None
    )


def _import(form: Form, file: Upload) -> Plan | Several:
    imported, signed = statements_of(form), sign_offs_of(form)
    is_replacing = any(verb.cue.startswith("replace") for verb in form.verbs)
    again = next((one for one in imported if one.file == file.id), None)
    new, rules, notes = (
        (again, [], ())
        if again and len(form.request.values) == len(form.verbs) and not is_replacing
        else statement_in(form, file, imported)
    )
    overlapped = [
        one for one in imported if one.account == new.account and one.first <= new.last and new.first <= one.last
    ]
    if [one.id for one in overlapped] == [new.id]:
        ties = tie_outs(form)
        return _report(
            form, [tie for tie in ties if tie.statement.id == new.id], ties, "That statement was imported before. "
        )
    if overlapped and is_replacing:
        return replace(replacement(form, overlapped, new), rules=tuple(rules), from_document=True)
    if overlapped:
        raise Refuse(
            f"{file.name} is for {name_of(new, form.books)}, which overlaps the statement for "
            f"{name_of(overlapped[0], form.books)}. "
            "Download only the days after that one, or type `replace statement` to put this file in its place."
        )
    check_open(signed, new.last, "no statement can be added to it")
    ties = tie_outs(form, [*imported, new])
    report = _report(form, [tie for tie in ties if tie.statement.id == new.id], ties)
    text = f"Imported {len(new.lines):,} rows from {file.name} for {name_of(new, form.books)}."
    text = " ".join([text, *notes, *(f"Saved: {rule.text}" for rule in rules)])
    return replace(report, filing=Filing(text, as_record(new), tuple(rules)))


def _report(form: Form, shown: Sequence[TieOut], ties: Sequence[TieOut], opening: str = "") -> Several:
    shown = shown[-_MOST_SHOWN:]
    said = [
        f"{name_of(tie.statement, form.books)}: {len(tie.pairs):,} of {len(tie.statement.lines):,} rows "
        f"match the books. {verdict(tie, form.books)}"
        for tie in shown
    ]
    jobs: dict[object, tuple[TieOut, Job]] = {}
    for tie in shown:
        for job in jobs_of(form, tie, ties):
            jobs.setdefault(_identity(tie, job), (tie, job))
    if payouts := [key for key, (tie, job) in jobs.items() if is_from_stripe(job) and _stripe_awaits(form, tie)]:
        said.append("Stripe's payouts are left to `book stripe payouts`, which books their fees too.")
        jobs = {key: one for key, one in jobs.items() if key not in payouts}
    if len(jobs) > _MOST_JOBS:
        said.append(
            f"The first {_MOST_JOBS} of {len(jobs):,} things to book follow. "
            "Once they are posted, type `tie out` for more."
        )
    bare = replace(form.request, values=tuple(form.verbs), files=())
    requests = tuple(
        replace(bare, answers={_STATEMENT: tie.statement.id, _JOB: job.key})
        for tie, job in list(jobs.values())[:_MOST_JOBS]
    )
    tables = tuple(table for tie in shown for table in tables_of(tie, form.books))
    return Several(Answer(opening + "\n".join(said), tables), requests, known={TIE_OUTS: ties})


def _identity(tie: TieOut, job: Job) -> object:
    """Both accounts of a transfer find the same job."""
    if job.other_side:
        other, line = job.other_side
        return frozenset({(tie.statement.id, job.lines[0].place), (other.statement.id, line.place)})
    return job.key if job.double or job.slip else (tie.statement.id, job.key)


def _stripe_awaits(form: Form, tie: TieOut) -> bool:
    period = {"first": str(tie.statement.first), "last": str(tie.statement.last)}
    return bool(form.fact("stripe_unbooked_payouts", UNCONNECTED, **period))


def _one_job(form: Form) -> Plan:
    answers, ties = form.request.answers, tie_outs(form)
    for tie in ties:
        if tie.statement.id == answers[_STATEMENT]:
            for job in jobs_of(form, tie, ties):
                if job.key == answers[_JOB]:
                    return plan_job(form, tie, job)
    raise Refuse("The statement no longer calls for that. Type `tie out` to see what is left.")


BUILDERS = {
    "statement": statement,
    "tie_out_status": tie_out_status,
    "correct_statement": correct_statement,
    "outstanding": outstanding,
}
