"""`autograder serve` itself: killed, out of room, backed up, and behind nginx."""

import re
import shutil
import socket
import subprocess
import sys

import psutil
import pytest
import requests

from tests.autograder.server.support import in_process, serve, wait_for
from tests.autograder.support import STEP6, autograder, grade, grades, write
from tests.project import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it confines only on Linux")


def test_a_full_disk_and_a_kill_lose_nothing_that_was_acknowledged(home):
    with serve(home) as served:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/s/\w{32}/", served.link("s-01"))
        assert "Stop that one first" in autograder(
            "grade", home, "--out", home / "out", "--roster", home / "roster.csv", code=2
        )
        page, process = served.student(), psutil.Process(served.process.pid)
        page.sync({"step:step6": "before"})
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, psutil.RLIM_INFINITY))
        assert "What it had saved is safe" in page.send({"step:step6": STEP6}, 503)["problem"]
        page.post("hand-in", 503)
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        assert (page.versions(), page.get("api/receipts")) == (["before"], [])

        receipt = page.hand_in(STEP6)["receipt"]
        for each in (process, *process.children(recursive=True)):
            each.kill()
    autograder("backup", home / "out", home / "copy")
    assert "is there already" in autograder("backup", home / "out", home / "copy", code=2)
    shutil.rmtree(home / "out")
    (home / "copy").rename(home / "out")
    with in_process(home) as served:
        assert served.link("s-01").split("/")[-2] == page.link.split("/")[-2]
        assert served.student().get("api/receipts") == [receipt]
        served.total_becomes("s-01", "10")
    assert page.link.split("/")[-2] not in (home / "log").read_text()
    assert not [file for file in (home / "out").rglob("*") if file.stat().st_mode & 0o077]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def test_the_manuals_nginx_serves_it_over_https_in_a_sub_folder(home, browser):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (nginx and shutil.which("openssl")):
        pytest.skip("needs nginx and openssl")
    outer, inner = free_port(), free_port()
    subject = ["-subj", "/CN=labs", "-addext", "subjectAltName=IP:127.0.0.1"]
    making = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject]
    subprocess.run([*making, "-keyout", home / "key.pem", "-out", home / "cert.pem"], check=True)
    block = re.search(r"(?s)```nginx\n(.*?)```", (ROOT / "docs/online.md").read_text("utf-8"))[1]
    changes = {"443": f"127.0.0.1:{outer}", "8400": str(inner), "/etc/ssl/labs": str(home)}
    block = re.sub("|".join(changes), lambda it: changes[it[0]], block)
    kinds = "client_body proxy fastcgi uwsgi scgi".split()  # noqa: SIM905
    folders = "".join(f"{kind}_temp_path {home}/{kind};" for kind in kinds)
    top = f"daemon off; master_process off; pid {home}/pid; events {{}}"
    http = folders + block.replace("location / ", "location /six/ ")
    (home / "nginx.conf").write_text(f"{top} http {{ {http} }}")

    url, trusted = f"https://127.0.0.1:{outer}/six/", str(home / "cert.pem")
    command = [nginx, "-e", "stderr", "-c", home / "nginx.conf"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as proxy:
        try:
            with (
                serve(home, "--url", url, port=inner) as served,
                browser.new_context(ignore_https_errors=True) as context,
            ):
                link, page = served.link("s-01"), context.new_page()
                assert link.startswith(url)
                page.goto(link.rstrip("/") + "#step6")
                page.wait_for_selector("#work:not([inert])")
                page.click(".cm-content")
                page.keyboard.type("# by way of nginx")
                page.wait_for_selector("[data-keeping=synced][data-python=ready]", timeout=90_000)
                big = requests.post(link + "api/attachment", bytes(20 * 2**20), verify=trusted)
                assert big.status_code == 200
                page.goto(served.desk + "feedback")
                page.click("#release-now")
                page.wait_for_selector("#take-back")
                assert "by way of nginx" in requests.get(link + "api/work", verify=trusted).text
            wait_for(lambda: requests.get(link, verify=trusted).status_code == 502)
        finally:
            proxy.terminate()
        assert link.split("/")[-2] not in proxy.stderr.read()


@pytest.mark.parametrize(
    "course", [None, "steps.step3 = 10", 'title = "Lab 2"\nseed = 5\nsteps.step6 = 20']
)
def test_a_class_is_not_regraded_by_the_course_of_the_wrong_folder(home, monkeypatch, course):
    write(home, {"in/s-01/step6.py": STEP6, "elsewhere/course.toml": course or ""})
    grade(home / "in", home / "out", "--course", home / "course.toml")
    monkeypatch.chdir(home / ("elsewhere" if course else "in"))
    said = autograder("serve", "--roster", home / "roster.csv", "--out", home / "out", code=2)
    assert "Serve it from its own folder" in said
    assert grades(home / "out")["s-01"]["total"] == "10"
