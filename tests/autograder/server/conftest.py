import pytest

from tests.autograder.server.support import FILES, in_process
from tests.autograder.support import write


@pytest.fixture
def home(tmp_path):
    return write(tmp_path / "class", FILES)


@pytest.fixture
def served(home):
    with in_process(home) as served:
        yield served


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with in_process(write(tmp_path_factory.mktemp("class"), FILES)) as served:
        yield served
