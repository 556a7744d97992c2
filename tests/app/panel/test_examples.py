"""Whatever an empty thread offers works when it is sent."""

from pathlib import Path

import pytest

from tests.app.running import exact, running

COMPANIES = sorted((Path(__file__).parents[2] / "companies").glob("*.json"))


@pytest.mark.parametrize("company", [None, *COMPANIES], ids=lambda path: path.stem if path else "built-in")
def test_each_example_gives_a_card_or_an_answer(company):
    with running(company) as service:
        examples = exact(service.http.get("examples"))["examples"]
        assert exact(service.http.get(f"{service.url}/api/review"))["cards"] == []
        kinds = [[reply["kind"] for reply in service.say(one["text"])["replies"]] for one in examples]
    assert kinds == [["card"]] * (len(examples) - 2) + [["answer"]] * 2
    assert len(examples) >= (4 if company else 5)
