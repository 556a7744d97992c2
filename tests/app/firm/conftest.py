import pytest

from tests.app.firm.office import office_in


@pytest.fixture
def office(tmp_path, database_url):
    """On both databases."""
    with office_in(tmp_path, database_url) as office:
        yield office
