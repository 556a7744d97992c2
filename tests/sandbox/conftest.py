from contextlib import ExitStack

import pytest

from tests.sandbox.practice import running, small_company


@pytest.fixture
def start():
    with ExitStack() as stack:
        yield lambda company, **options: stack.enter_context(running(company, **options))


@pytest.fixture
def books(start):
    return start(small_company())
