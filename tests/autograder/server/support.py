"""A sample class on a real server, and a student's page as its requests."""

import csv
import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import requests
from werkzeug.serving import make_server

from autograder.policy.course_file import read_policy
from autograder.publishing.shipping import shipped_zip
from autograder.roster.reading import read_roster
from autograder.server.app import create_lab_app
from autograder.server.classroom import Classroom
from autograder.server.host import Settings, open_host
from tests.autograder.site.support import fetched_tools
from tests.autograder.support import grades

SEED = 918273645546
COURSE = f"""\
seed = {SEED}
time_zone = "America/New_York"
due = 2090-03-08
late.percent_per_day = 10
[steps.step6]
"""
ROSTER = """\
id,name,email
s-01,Ash Sample,ash@example.edu
s-02,Birch <i>Sample,birch@example.edu
s-03,Łukasz Sample,l@example.edu
"""
FILES = {"course.toml": COURSE, "roster.csv": ROSTER}
BARE_SITE = {"index.html": b"<body >", "assets/worker.js": b""}


class Served:
    def __init__(self, home, desk, process=None, room=None):
        self.home, self.out, self.process, self.room = home, home / "out", process, room
        self.desk = desk.removesuffix("board")
        self.address = self.desk.rsplit("/", 2)[0] + "/"

    def link(self, student):
        with (self.out / "links.csv").open(encoding="utf-8", newline="") as stream:
            return next(
                row["link"] for row in csv.DictReader(stream) if row["student_id"] == student
            )

    def student(self, student="s-01", machine="laptop"):
        return Machine(self.link(student), machine)

    def total_becomes(self, student, total, column="total"):
        wait_for(lambda: grades(self.out)[student][column] == total)


@contextmanager
def in_process(home, roster="roster.csv", confined=True):
    """Quick to start, as it builds no site. Its workers are real."""
    holder = []
    server = make_server("127.0.0.1", 0, lambda *asked: holder[0](*asked), threaded=True)
    address = f"http://127.0.0.1:{server.port}/"
    policy, students = read_policy(home / "course.toml"), read_roster(home / roster).students
    site = BARE_SITE | {"course.zip": shipped_zip(policy.course)}
    settings = Settings(address, "", home / "out", students, roster, {"All": confined}, ["Ada"], 2)
    with open_host(settings) as host:
        room = Classroom(host, policy, site, None, None)
        holder.append(create_lab_app(room))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        served = Served(home, f"{address}{room.desk.staff.secrets['Ada']}/", room=room)
        served.app = holder[0]
        try:
            yield served
        finally:
            server.shutdown()
            server.server_close()


@contextmanager
def serve(home, *options, port=0):
    """`autograder serve` itself. All that it says on stderr is in home/log."""
    fetched_tools()
    command = [
        sys.executable,
        "-m",
        "autograder",
        "serve",
        "--roster",
        "roster.csv",
        "--out",
        "out",
    ]
    command += ["--marker", "Ada", "--port", str(port), *options]
    with (
        (home / "log").open("a") as log,
        subprocess.Popen(
            command, cwd=home, stdout=subprocess.PIPE, stderr=log, text=True
        ) as process,
    ):
        try:
            desk = next((line.split()[-1] for line in process.stdout if "Ada:" in line), None)
            assert desk, (home / "log").read_text()
            yield Served(home, desk, process)
        finally:
            process.terminate()


def labs(folder, *words, code=0, **variables):
    command = [sys.executable, "-m", "labs", *words]
    env = os.environ | variables
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    return " ".join((done.stdout + done.stderr).split())


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Machine:
    def __init__(self, link, name):
        self.link, self.name, self.known, self.texts = link, name, {}, {}

    def post(self, path, status=200, **fields):
        answer = requests.post(f"{self.link}api/{path}", json=fields)
        assert answer.status_code == status, answer.text
        return answer.json()

    def get(self, path):
        answer = requests.get(self.link + path)
        assert answer.status_code == 200, answer.text
        return answer.json() if path.startswith("api/") else answer.text

    def send(self, changes, status=200, **more):
        """As when the answer is lost."""
        fields = {"machine": self.name, "step": "step6", "isActive": True, "known": self.known}
        return self.post("sync", status, changes=changes, **fields | more)

    def sync(self, changes=None, **more):
        answer = self.send(changes or {}, **more)
        self.known |= answer["saved"] | {key: it[0] for key, it in answer["newer"].items()}
        self.texts |= (changes or {}) | {key: it[1] for key, it in answer["newer"].items()}
        return answer

    def versions(self, key="step:step6"):
        listed = self.get(f"api/history?key={key}")["versions"]
        return [self.get(f"api/version/{each['number']}")["text"] for each in listed]

    def hand_in(self, text, step="step6"):
        self.sync({f"step:{step}": text})
        return self.post("hand-in")

    def job(self, do, files, **details):
        ticket = self.post("job", do=do, files=files, details=details)["ticket"]
        return wait_for(lambda: time.sleep(0.15) or self.get(f"api/job/{ticket}").get("answer"))
