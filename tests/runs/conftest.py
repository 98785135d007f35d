from contextlib import ExitStack

import pytest

from tests.runs.desk import SALTMARSH, Desk, copy_of
from tests.simulator import Simulator
from translate.engine import retry


@pytest.fixture
def open_desk(tmp_path):
    with ExitStack() as servers:

        def open_desk(book=SALTMARSH, **endpoint):
            book = book if book.parent == tmp_path else copy_of(book, tmp_path)
            return Desk(book, servers.enter_context(Simulator(book, **endpoint)))

        yield open_desk


@pytest.fixture
def desk(open_desk):
    return open_desk()


@pytest.fixture
def children(shared):
    return shared / "books" / "childrens-literature.epub"


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    """A wait that the endpoint asks for is still kept."""
    monkeypatch.setattr(retry, "backoff", lambda failures: 0)
