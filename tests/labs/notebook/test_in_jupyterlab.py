"""A report's stepper in a live JupyterLab."""

import json
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from labs import steps
from labs.notebook.checking import report_output
from tests.project import SOLUTIONS

pytestmark = pytest.mark.slow


@pytest.fixture
def page(browser, tmp_path, jupyter_env):
    """A notebook that was saved with a report somewhere else, so it is not trusted."""
    program = SOLUTIONS / "step4/wrong/casino-rules.py"
    (tmp_path / "step4.py").write_bytes(program.read_bytes())
    output = nbformat.v4.new_output("display_data", report_output(steps.check("step4", program)))
    cell = nbformat.v4.new_code_cell("from labs.notebook import check\ncheck(4)", outputs=[output])
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    nbformat.write(notebook, tmp_path / "lab.ipynb")
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    environment = jupyter_env | {"JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime")}
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            while not list(tmp_path.glob("runtime/jpserver-*.html")):
                assert server.poll() is None
                time.sleep(0.1)
            (details,) = tmp_path.glob("runtime/jpserver-*.json")
            info = json.loads(details.read_text(encoding="utf-8"))
            with browser.new_page(viewport={"width": 1024, "height": 1400}) as page:
                page.set_default_timeout(120_000)
                page.goto(f"{info['url']}lab/tree/lab.ipynb?token={info['token']}")
                yield page
        finally:
            server.terminate()


def test_the_stepper_is_a_list_until_its_cell_is_run_and_then_takes_the_arrow_keys(page):
    page.get_by_text("Step through it").click()
    expect(page.get_by_text("run the cell again")).to_be_visible()
    expect(page.locator(".jp-OutputArea form")).to_contain_text("but your game went on")
    expect(page.locator(".jp-OutputArea input:visible")).to_have_count(0)

    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
    page.locator(".jp-Cell .cm-content").click()
    page.keyboard.press("Shift+Enter")
    page.locator(".vl-report:has([data-stepper])").get_by_text("Step through it").click()
    expect(page.get_by_text("run the cell again")).to_be_hidden()
    page.locator(".vl-moments").click()
    shown = page.locator(".vl-moment > div:visible")
    at_first = shown.count()  # it opens near the fault
    for key in ("Left", "Up", "Left", "Down"):
        page.keyboard.press(f"Arrow{key}", delay=200)
    expect(shown).to_have_count(at_first - 2)
