"""Who can reach what. The routes are read from the application, so a new one is tried too."""

import re

import pytest
import requests

from autograder.server import rate_limit
from tests.autograder.desk.support import Page
from tests.autograder.server.support import COURSE, SEED, in_process
from tests.autograder.support import STEP6, model, write

MINE, MARK = "only Ash wrote this", "a remark that is not released"
PUBLIC = {"/favicon.ico", "/lti/", "/lti/keys", "/lti/login", "/lti/launch"}


@pytest.fixture(autouse=True)
def _no_limit(monkeypatch):
    monkeypatch.setattr(rate_limit, "BURST", 10**6)


@pytest.fixture(scope="module")
def ash(shared):
    """What a classmate would have to name, to ask for her things."""
    page = shared.student()
    digest = requests.post(page.link + "api/attachment", MINE).json()["digest"]
    page.sync({"attached:plan.txt": digest})
    page.hand_in(f"{STEP6}# {MINE}\n")
    page.post("help", on=True, step="step6", note=MINE)
    files = {"step6.py": f"# {MINE}\n{MINE}"}
    ticket = page.post("job", do="check", files=files, details={"step": "step6"})["ticket"]
    shared.total_becomes("s-01", "10")
    Page(shared.desk, "?item=step6").follow("Ash").change("comment", text=MARK)
    handle = re.search(r"student=(\w+)", Page(shared.desk, "board").html)[1]
    names = {"digest": digest, "number": page.known["step:step6"], "ticket": ticket, "page": "mark"}
    return names | {"name": "../classroom.sqlite", "student": handle, "key": "step:step6"}


def every_request(served, secret, names):
    fields = {"action": "release", "last": "9", "student": "s-01", "key": "step:step6", "on": False}
    for rule in served.app.url_map.iter_rules():
        values = names | {"secret": secret}
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda it, known=values: str(known[it[1]]), rule.rule)
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            address = served.address + path[1:].replace("../", "%2e%2e/")
            body = {} if method == "GET" else {"json": fields}
            yield rule.rule, requests.request(method, address, params=names, **body)


@pytest.mark.parametrize("whose", ["nobody", "classmate", "projector"])
def test_no_route_gives_or_changes_what_is_not_ones_own(shared, ash, whose):
    room = shared.room
    secret = {
        "nobody": "0" * 32,
        "classmate": shared.link("s-02").split("/")[-2],
        "projector": room.derived_name("projector"),
    }[whose]
    own = {"classmate": "/s/<secret>", "projector": "/projector/"}.get(whose, "none")
    private = MINE, MARK, str(SEED), "Ash", shared.link("s-01").split("/")[-2]
    private += (room.desk.staff.secrets["Ada"],)
    before = room.work(room.links.students["s-01"]).texts()
    tried = 0
    for rule, answer in every_request(shared, secret, ash):
        tried += 1
        assert answer.status_code < 500, rule
        assert rule in PUBLIC or rule.startswith(own) or answer.status_code == 403, rule
        assert not [each for each in private if each in answer.text], rule
        assert answer.headers["Referrer-Policy"] in ("no-referrer", "same-origin")
        assert "Set-Cookie" not in answer.headers
    assert tried > 30
    assert room.work(room.links.students["s-01"]).texts() == before
    assert room.lab_hour.place_in_line("s-01") == 1
    assert room.handing_back.released_up_to is None


def test_a_student_sees_none_of_their_own_unreleased_marks(shared, ash):
    for rule, answer in every_request(shared, shared.link("s-01").split("/")[-2], ash):
        assert MARK not in answer.text, rule
        assert str(SEED) not in answer.text, rule
    assert MARK in Page(shared.desk, "?item=step6").follow("Ash").html


def test_a_renewed_link_ends_the_old_one_and_keeps_the_work(shared):
    old = shared.student("s-03")
    old.sync({"step:step6": "kept"})
    desk = Page(shared.desk, "board").follow("Łukasz")
    handle = re.search(r"student=(\w+)", desk.address)[1]
    desk.send("new-link", 409, student=handle)
    desk.change("new-link", student=handle, confirmed="1")
    assert "does not work" in old.send({}, 403)["problem"]
    assert shared.student("s-03").versions() == ["kept"]


def test_a_flood_is_refused_and_classmates_are_not(shared, monkeypatch):
    monkeypatch.setattr(rate_limit, "BURST", 20)
    monkeypatch.setattr(rate_limit, "REFILL", 1)
    with in_process(
        write(shared.home / "flood", {"course.toml": COURSE}), "../roster.csv"
    ) as served:
        statuses = [requests.get(served.link("s-01") + "api/work").status_code for _ in range(60)]
        assert (statuses[0], statuses[-1]) == (200, 429)
        assert served.student("s-02").sync({"step:step6": "x"})["saved"]


@pytest.mark.parametrize(
    "body",
    ["[]", "{", "[" * 10**5, '{"known": {"a": "b"}}', '{"known": {"\\ud800": 1}}', " " * 2**22],
    ids=range(6),
)
def test_a_bad_request_gets_its_reason(shared, body):
    headers = {"Content-Type": "application/json"}
    answer = requests.post(shared.link("s-02") + "api/sync", body, headers=headers)
    assert answer.status_code in (400, 413)
    assert answer.json()["problem"]


@pytest.mark.parametrize(
    "name", ["../x.py", "/x.py", "course.toml", ".labs-course/steps/a/checks.py"]
)
def test_a_job_writes_only_programs_in_its_own_folder(shared, name):
    shared.student("s-02").post("job", 400, do="check", files={name: ""}, details={"step": "step6"})


def test_a_program_on_the_server_reaches_neither_its_files_nor_its_port(shared):
    page, course = shared.student("s-02"), shared.home / "course.toml"
    run = {"step": "step6", "entropy": 1, "began_ms": 1, "typed": []}
    assert page.job("run", {"step6.py": "print(6 * 7)"}, **run)["printed"] == "42\n"
    for program in (
        f"print(open({str(course)!r}).read())",
        f"import urllib.request as u\nprint(u.urlopen({page.link + 'api/work'!r}).read())",
    ):
        answer = page.job("run", {"step6.py": program}, **run)
        assert (answer["printed"], bool(answer["html"])) == ("", True)


def test_cpp_is_checked_run_and_traced_and_cannot_include_the_course(home):
    write(home, {"course.toml": f'language = "cpp"\n{COURSE}[steps.step4]\n'})
    with in_process(home) as served:
        page, files = served.student(), {"step4.cpp": model("step4.cpp")}
        assert page.job("check", files, step="step4")["points"] == 10
        assert page.job("trace", files, step="step4", which="--seed 5")["frames"]
        asking = '#include <iostream>\nint main() { int n; std::cout << "n? "; std::cin >> n;\n'
        asking += "std::cout << 2 * n; }"
        run = {"step": "step4", "entropy": 1, "began_ms": 1}
        first = page.job("run", {"step4.cpp": asking}, **run, typed=[])
        second = page.job("run", {"step4.cpp": asking}, **run, typed=[["21", 2]])
        assert (first["asks"], first["printed"], second["printed"]) == (True, "n? ", "42")
        prying = {"step4.cpp": f'#include "{home / "course.toml"}"\nint main() {{}}'}
        assert str(SEED) not in str(page.job("check", prying, step="step4"))
        assert page.hand_in(files["step4.cpp"], "step4")["receipt"]["files"] == ["step4.cpp"]
        served.total_becomes("s-01", "10", "step4")
