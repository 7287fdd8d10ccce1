"""The manual's links lead somewhere, and its first lab can be followed to the letter."""

import re
import shlex
from pathlib import Path

import pytest

from tests.autograder.support import STEP3, autograder
from tests.project import ROOT
from tests.release.support import run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_its_target(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(target))
            assert anchor in [
                re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings
            ]


def test_the_readme_leads_to_every_page():
    assert {*re.findall(r"\(docs/([\w-]+\.md)\)", prose(PAGES[0]))} == {it.name for it in PAGES[2:]}


def test_the_first_lab_ends_in_a_grade(tmp_path, monkeypatch):
    page = (ROOT / "docs/first-lab.md").read_text(encoding="utf-8")
    lines = [
        line for block in re.findall(r"(?s)```sh\n(.*?)```", page) for line in block.split("\n")
    ]

    def words(start):
        (line,) = (each for each in lines if each.startswith(start))
        return shlex.split(line, comments=True)

    (tmp_path / "lab1").mkdir()
    monkeypatch.chdir(tmp_path / "lab1")
    autograder(*words("autograder init")[1:])
    course = Path("course.toml")
    course.write_text(course.read_text(encoding="utf-8").replace("# style =", "style ="), "utf-8")
    Path("gradebook.csv").write_text(re.search(r"(?s)```csv\n(.*?)```", page)[1])
    autograder(*words("autograder publish")[1:])
    run(*words("labs init ../trial"), cwd=".")
    Path("../trial/step3.py").write_text(STEP3)
    run(*words("labs submit --id"), cwd="../trial")
    autograder(*words("autograder grade")[1:], "--unconfined")
    autograder(*words("autograder mark")[1:])
    assert "Filled in 1 grade" in autograder(*words("autograder export")[1:])
    autograder(*words("autograder backup")[1:])
