"""Turns one of QuickBooks' reports into an answer."""

from payload_builders.outcomes import Refuse
from payload_builders.plan import Answer, Record, ReportWanted


def report_answer(wanted: ReportWanted, report: Record) -> Answer:
    raise Refuse("Reports aren't built yet. Run it in QuickBooks.")
