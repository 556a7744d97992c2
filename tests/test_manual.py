from pathlib import Path

from harness.manual import manual


def test_the_page_of_requests_matches_the_declarations():
    page = Path(__file__).parents[1] / "docs" / "requests.md"
    assert page.read_text(encoding="utf-8") == manual() + "\n", "Run: python -m harness.manual > docs/requests.md"
