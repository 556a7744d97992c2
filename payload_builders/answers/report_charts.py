"""The chart of one of QuickBooks' reports, read from its total rows."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from payload_builders.answers.charts import columns, ranking
from payload_builders.plan import Chart, Series

Figures = Sequence[Decimal]
SECTIONS = {"Income": ("Income", "OtherIncome"), "Costs": ("COGS", "Expenses", "OtherExpenses")}


def aging_chart(titles: Sequence[str], totals: Figures, currency: str) -> Chart | None:
    return columns("Days past due", titles, [Series("Open", tuple(totals))], currency)


def profit_chart(split: str, titles: Sequence[str], groups: Mapping[str, Figures], currency: str) -> Chart | None:
    """`groups` holds each section's total in each column."""

    def added(*names: str) -> tuple[Decimal, ...]:
        present = [groups[name] for name in names if name in groups]
        return tuple(sum((figures[at] for figures in present), Decimal(0)) for at in range(len(titles)))

    if split != "Month":
        return ranking("Net income", "Net income", list(zip(titles, added("NetIncome"), strict=True)), currency)
    series = (
        Series("Income", added(*SECTIONS["Income"])),
        Series("Costs", added(*SECTIONS["Costs"])),
        Series("Net income", added("NetIncome"), is_line=True),
    )
    return columns("Profit by month", titles, series, currency)


def account_chart(name: str, split: str, titles: Sequence[str], figures: Figures, currency: str) -> Chart | None:
    if split == "Month":
        return columns(f"{name} by month", titles, [Series(name, tuple(figures))], currency)
    return ranking(name, name, [pair for pair in zip(titles, figures, strict=True) if pair[1]], currency)
