"""Building sites, and doing in one what a student does. tests/platforms uses this too."""

import tempfile
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from autograder.policy.course_file import read_policy
from autograder.site.building import site_files, write_site
from autograder.site.tools import Tools
from labs import steps
from labs.checking.sources import Sources
from labs.course.course import STOCK
from labs.errors import InputError
from labs.text import decode

ROOT = Path(__file__).parents[3]
PATIENCE = 60_000  # milliseconds: only a failing test waits so long
expect.set_options(timeout=PATIENCE)
# Programs, what each is told, and where.
TROUBLE = [
    ("total = sum(range(10**12))", "endless-loop", ""),
    ("rolls = [0] * 10**10", "out-of-memory", "line 1"),
    ("rolls = list(range(10**9))", "out-of-memory", "line 1"),
    ("class A:\n  def __str__(self):\n    return str(self)\nprint(A())", "endless-recursion", "3"),
    ("import labs.steps", "imports-the-checker", "line 1"),
    ("import js", "missing-module", "line 1"),
    ("import turtle", "unavailable-module", "line 1"),
    ("import socket\nsocket.socket()", "refused", "line 2"),
    ("open('/tmp/kept', 'w')", "refused", "line 1"),
    ("open('big', 'w').write('x' * 5_000_000)", "refused", "line 1"),
]


def fetched_tools():
    """Tests in other processes wait for the one that is fetching."""
    fcntl = pytest.importorskip("fcntl")
    try:
        tools = Tools()
    except InputError:
        pytest.skip("needs Node.js on the PATH")
    with Path(tempfile.gettempdir(), f"vegas-labs-{tools.folder.name}.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not tools.is_fetched:
            tools.fetch()
    return tools


def build(folder, course_file=None):
    write_site(site_files(read_policy(course_file), fetched_tools()), folder)
    return folder


class _OldHost(SimpleHTTPRequestHandler):
    """It knows only the oldest types, and tells the browser not to guess."""

    def guess_type(self, path):
        known = {".html": "text/html", ".js": "application/x-javascript", ".txt": "text/plain"}
        return known.get(Path(path).suffix, "application/octet-stream")

    def end_headers(self):
        self.send_header("X-Content-Type-Options", "nosniff")
        super().end_headers()

    def log_message(self, *details):
        pass


@contextmanager
def plainly_hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_OldHost, directory=folder)) as server:
        server.handle_error = lambda *details: None  # the browser may stop a download
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def sample(path):
    return (ROOT / "solutions" / path).read_text(encoding="utf-8")


def samples():
    """Each Python program under solutions/, by its main file's path from there."""
    found = []
    for step in STOCK.step_names():
        for pattern in ("*.py", "*/*.py", f"*/*/{step}.py"):
            found += sorted((ROOT / "solutions" / step).glob(pattern))
    return [file.relative_to(ROOT / "solutions").as_posix() for file in found]


def first_finding(report):
    return next((check["finding"] for check in report["checks"] if check["finding"]), {})


def outcome(report):
    return report["status"], report["score"], first_finding(report).get("mistake")


def native_report(step, files):
    return steps.check(step, Sources(f"{step}.py", files), course=STOCK).to_json()


def assert_told(checker, program, mistake, where):
    finding = first_finding(checker.check("step1", {"step1.py": program})[0])
    assert finding["mistake"] == mistake
    assert finding["where"].endswith(where)


def assert_same_as_native(checker, path):
    """The page holds text, so each file goes as its editor would have it."""
    step, sources = path.partition("/")[0], Sources.of(ROOT / "solutions" / path)
    files = {f"{step}.py" if n == sources.name else n: data for n, data in sources.files.items()}
    report, _ = checker.check(step, {name: decode(data) for name, data in files.items()})
    assert outcome(report) == outcome(native_report(step, files))


def open_page(context, address):
    """Any error in the page's scripts, and any request to another host, is kept in `problems`."""
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    page.problems = []
    page.on("pageerror", lambda error: page.problems.append(error))
    here = ("http://127.0.0.1:", "blob:", "data:")
    page.on("request", lambda each: each.url.startswith(here) or page.problems.append(each.url))
    page.goto(address)
    return page


def go_to(page, step):
    page.click(f'#steps a[href="#{step}"]')
    expect(page.locator(f'#steps a[href="#{step}"]')).to_have_attribute("aria-current", "page")


def write_code(page, text):
    page.click(".cm-content")
    page.keyboard.press("ControlOrMeta+a")
    page.locator(".cm-content").evaluate(
        """(editor, text) => {
            const paste = new Event("paste", { bubbles: true, cancelable: true });
            paste.clipboardData = { getData: () => text };
            editor.dispatchEvent(paste);
        }""",
        text,
    )


def add_helper(page, name, text):
    """The step's own file is in the editor again afterwards."""
    page.click(".top .opens-files")
    page.fill("#helper-name", name)
    page.keyboard.press("Enter")
    write_code(page, text)
    page.click("#open-files button >> nth=0")


def download_all(page):
    page.click(".top .opens-files")
    with page.expect_download() as download:
        page.click("#download-all")
    page.keyboard.press("Escape")
    return download.value.path()


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def press(page, button):
    page.click(f"#{button}")
    expect(page.locator("#stop")).to_be_disabled()
