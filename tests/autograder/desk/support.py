"""A sample class, a real desk over it, and a marker who uses it over HTTP."""

import base64
import html
import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlencode, urljoin

import requests

from tests.autograder.support import BROKEN, STEP6, grade, grades

PNG = base64.b64decode(
    ""
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
SCRIPT = "<script>top.document.title = 'owned'</script>"
SVG = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{SCRIPT}</svg>'
NOTEBOOK = {
    "cell_type": "markdown",
    "source": "My chart\n![chart](attachment:chart.png)",
    "attachments": {"chart.png": {"image/png": base64.b64encode(PNG).decode()}},
}
ON_TIME, LATE = "2030-03-01T12:00Z", "2030-03-10T12:00Z"
COURSE = """\
time_zone = "America/New_York"
due = 2030-03-08
late.percent_per_day = 10
prelab.points = 10
by_hand.style = 5
"""
ROSTER = """\
id,name,section,group
s-01,Ash Sample,A,
s-02,Birch Sample,B,
s-03,Cedar Sample,A,
s-04,Dale Sample,B,
s-05,Łukasz Sample,A,
s-06,Fir Sample,B,Reds
s-07,Gale Sample,B,Reds
"""
WORK = {
    "s-01/step6.py": f"# By Ash Sample (s-01)\n{STEP6}",
    "s-01/prelab.html": f"Roll, then decide. {SCRIPT}",
    "s-02/step6.py": BROKEN,
    "s-02/prelab.svg": SVG,
    "s-03/step6.py": f"{BROKEN}# again\n",
    "s-03/prelab.ipynb": json.dumps({"nbformat": 4, "cells": [NOTEBOOK]}),
    "s-04/prelab.pdf": f"<html>{SCRIPT}",
    "typo/step6.py": STEP6,
    "Reds/step6.py": STEP6,
}
FILES = {
    "course.toml": COURSE,
    "roster.csv": ROSTER,
    "in/s-04/step6.py": (STEP6, LATE),
    **{f"in/{name}": (content, ON_TIME) for name, content in WORK.items()},
}


def regrade(home, *options):
    lists = ["--roster", home / "roster.csv", "--course", home / "course.toml"]
    return grade(home / "in", home / "out", *lists, *options)


@contextmanager
def open_desk(out, *options, port=0):
    """The process, and the links of Ada and Bo."""
    command = [sys.executable, "-m", "autograder", "desk", out, "--port", str(port), *options]
    command += ["--marker", "Ada", "--marker", "Bo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, [process.stdout.readline().split()[-1] for _ in range(2)]
        finally:
            process.terminate()


def grades_become(out, student, column, expected):
    """The desk writes the files a moment after it saves."""
    deadline = time.monotonic() + 60
    while (found := grades(out)[student][column]) != expected and time.monotonic() < deadline:
        time.sleep(0.1)
    assert found == expected


class Page:
    """One page of the desk as a marker opened it. Its changes say what it showed."""

    def __init__(self, link, address=""):
        self.link, self.address = link, address
        self.reload()

    def reload(self):
        answer = requests.get(urljoin(self.link, self.address))
        assert answer.status_code == 200, answer.text.partition("<main")[2]
        self.address, self.html = answer.url, answer.text
        body = self.html.partition("<body>")[2]
        self.text = " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())
        shown = re.search(r'<form id="shown".*?</form>', body, re.DOTALL)
        self.shown = dict(re.findall(r'name="(\w+)" value="(.*?)"', shown[0] if shown else ""))
        return self

    def follow(self, words):
        address = re.search(rf'href="([^"]*)"[^>]*>{re.escape(words)}', self.html)[1]
        return Page(self.link, html.unescape(address))

    def figure(self, name):
        return re.search(rf'id="{name}">(.*?)<', self.html)[1]

    def send(self, action, status=200, **fields):
        """Without reloading, as when the answer is lost."""
        fields = self.shown | {"action": action} | {k: str(v) for k, v in fields.items()}
        answer = requests.post(f"{self.link}change", json=fields)
        assert answer.status_code == status, answer.text
        return answer.json()

    def change(self, action, status=200, **fields):
        answer = self.send(action, status, **fields)
        self.reload()
        return answer

    def undo(self, saved, status=200):
        numbers = {name: " ".join(map(str, saved[name])) for name in ("marks", "entries")}
        return self.change("undo", status, **numbers)


def queue(link, **query):
    return Page(link, f"?{urlencode(query)}")


def student(link, name, item):
    return queue(link, item=item).follow(name)


def press(page, *keys):
    """A word in quotation marks is typed."""
    for key in keys:
        page.keyboard.type(key.strip("'")) if key.startswith("'") else page.keyboard.press(key)


def go(page, *keys):
    with page.expect_navigation():
        press(page, *keys)
