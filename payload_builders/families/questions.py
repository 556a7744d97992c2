"""Questions about the books. The work is in `payload_builders.answers`."""

from payload_builders.answers.balances import balance
from payload_builders.answers.directory import look_up
from payload_builders.answers.finding import find_transactions
from payload_builders.answers.statements import report

BUILDERS = {"balance": balance, "find": find_transactions, "report": report, "look_up": look_up}
