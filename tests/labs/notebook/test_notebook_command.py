import json
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from labs import steps
from labs.checking.languages import PYTHON
from labs.cli.main import main
from labs.steps.teaching.walkthroughs import walkthrough_of


@pytest.fixture
def labs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, ["notebook", *words])


def test_the_walkthrough_is_copied_but_never_over_an_edited_one(labs, tmp_path):
    copy = tmp_path / "step4-walkthrough.ipynb"
    assert labs("step4", "--no-open").exit_code == 0
    assert copy.read_text(encoding="utf-8") == walkthrough_of(steps.load_step("step4"), PYTHON)

    copy.write_text("my notes", encoding="utf-8")
    assert "Keeping your step4-walkthrough.ipynb" in labs("4", "--no-open").output
    assert copy.read_text(encoding="utf-8") == "my notes"


def test_an_unknown_step_is_refused(labs, tmp_path):
    result = labs("step99")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "There is no step" in result.output


def test_without_jupyter_the_extra_is_named(labs, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    result = labs("step1")
    assert result.exit_code == 2
    assert "'notebooks' extra" in result.output


@pytest.mark.slow
def test_jupyterlab_serves_the_copy(tmp_path, jupyter_env):
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    environment = jupyter_env | {"JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime")}
    command = [sys.executable, "-m", "labs", "notebook", "step1", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            while not (found := list(tmp_path.glob("runtime/jpserver-file-to-run-*.html"))):
                assert server.poll() is None
                time.sleep(0.1)
            (details,) = tmp_path.glob("runtime/jpserver-*.json")
            info = json.loads(details.read_text(encoding="utf-8"))
            address = f"{info['url']}api/contents/step1-walkthrough.ipynb?token={info['token']}"
            with build_opener(ProxyHandler({})).open(address, timeout=60) as reply:
                assert json.load(reply)["type"] == "notebook"
            assert "lab/tree/step1-walkthrough.ipynb" in found[0].read_text(encoding="utf-8")
        finally:
            server.terminate()


def test_a_kept_walkthrough_says_when_its_rules_are_no_longer_the_courses(labs, tmp_path):
    for step in ("step4", "step6"):
        labs(step, "--no-open")
    copy = tmp_path / "step4-walkthrough.ipynb"
    notebook = json.loads(copy.read_bytes())
    notebook["cells"][0]["source"].append("\nBring dice.")
    copy.write_text(json.dumps(notebook), encoding="utf-8")
    assert "is older" not in labs("step4", "--no-open").output

    (tmp_path / "course.toml").write_text("[rules]\nlater_loses = [7, 12]\n", encoding="utf-8")
    assert "older than this course's rules" in labs("step4", "--no-open").output
    assert "is older" not in labs("step6", "--no-open").output
    assert "Bring dice." in copy.read_text(encoding="utf-8")
