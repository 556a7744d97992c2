"""Labelled requests through the service with no model, under the outside grader. `pytest -s` prints the tallies.

The sets in tests/requests are model-labelled, on invented companies.
"""

import runpy
from collections import Counter
from pathlib import Path

import pytest

from tests.app.running import running
from tests.shared import SHARED, needs_shared

OWN = sorted((Path(__file__).parent / "requests").glob("*.jsonl"))
# Most of this set is traps, where a question is expected but a card is labelled.
TRAPS = "ladle"


@needs_shared
@pytest.mark.parametrize("path", [*sorted(SHARED.glob("data/requests/*.jsonl")), *OWN], ids=lambda path: path.stem)
def test_nothing_is_silently_wrong_and_shorthand_needs_no_question(path):
    grader = runpy.run_path(str(SHARED / "tools" / "check_requests.py"))
    graded = []
    for (company_file, today), cases in grader["load"]([path]).items():
        company = grader["Company"](company_file)
        with running(company_file, today) as service:
            for case in cases:
                response = {"thread": None}
                for text in case["say"]:
                    response = service.say(text, response["thread"])
                graded.append((case, grader["grade"](case, response["replies"], company)[0]))
    print(path.stem, dict(Counter((case["style"], grade) for case, grade in graded)))
    assert [case["say"] for case, grade in graded if grade == "silent_wrong"] == []
    shorthand = [grade for case, grade in graded if case["style"] == "shorthand"]
    assert shorthand.count("right") >= len(shorthand) * (0.9 if path.stem == TRAPS else 0.95)
