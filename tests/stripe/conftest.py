import pytest

from tests.stripe.office import stripe_server


@pytest.fixture(scope="session")
def server():
    with stripe_server() as serving:
        yield serving
