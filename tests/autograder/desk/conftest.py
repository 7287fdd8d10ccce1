import shutil
import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from autograder.desk.app import Desk, create_app
from autograder.desk.output_updater import OutputUpdater
from autograder.desk.staff import Staff
from autograder.gradebook.opening import share_gradebook
from tests.autograder.desk.support import FILES, regrade
from tests.autograder.support import write

expect.set_options(timeout=20_000)  # news is asked for every few seconds


@pytest.fixture(scope="session")
def _class_once(tmp_path_factory):
    home = write(tmp_path_factory.mktemp("desk"), FILES)
    regrade(home)
    return home


@pytest.fixture
def home(_class_once, tmp_path):
    return shutil.copytree(_class_once, tmp_path / "class")


@pytest.fixture
def links(home):
    """Ada's and Bo's, to a desk in this process. It is quick to start, and writes no files."""
    with share_gradebook(home / "out") as book:
        staff = Staff(book, ["Ada", "Bo"], renew=False, always_hide_names=False)
    app = create_app(Desk(home / "out", staff, OutputUpdater(lambda: print), allow_extra=False))
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield [f"http://127.0.0.1:{server.port}/{secret}/" for secret in staff.secrets.values()]
    server.shutdown()
    server.server_close()


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own, or in a tab `beside` another page."""
    contexts, problems = [], []

    def visit(address, beside=None, **options):
        contexts.append(context := beside.context if beside else browser.new_context(**options))
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.goto(address)
        return page

    yield visit
    for context in set(contexts):
        context.close()
    assert problems == []
