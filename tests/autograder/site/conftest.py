"""One site, for a course with its own rules, in a sub-folder of a host that knows few types."""

import pytest

from tests.autograder.site.support import build, go_to, open_page, plainly_hosted
from tests.own_course import COURSE, write_course

WITH_PRELAB = f"{COURSE}\n[prelab]\npoints = 4\ndue = 2030-03-01\nhold_back = true\n"
GIVEN = {"words.txt": "sí\r\nno\r\n".encode(), "data/table.dat": bytes(range(256))}


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    course_file = write_course(home, WITH_PRELAB)
    for name, data in GIVEN.items():
        (home / "steps/twice/given" / name).parent.mkdir(parents=True, exist_ok=True)
        (home / "steps/twice/given" / name).write_bytes(data)
    build(home / "www/labs/six", course_file)
    return home


@pytest.fixture(scope="module")
def address(home):
    with plainly_hosted(home / "www") as address:
        yield f"{address}labs/six/"


@pytest.fixture(scope="module")
def _loaded(browser, address):
    with browser.new_context() as context:
        yield open_page(context, address)


@pytest.fixture
def page(_loaded):
    """Python takes seconds to load, so a file's tests share a page."""
    _loaded.keyboard.press("Escape")
    _loaded.evaluate(
        """async () => {
            localStorage.clear();
            for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
            dispatchEvent(new Event("storage"));
        }"""
    )
    go_to(_loaded, "")
    go_to(_loaded, "step4")
    yield _loaded
    assert not _loaded.problems


@pytest.fixture
def no_python(browser):
    """A browser in which Python never arrives."""
    with browser.new_context() as context:
        context.add_init_script("window.Worker = class { postMessage() {} }")
        yield context
