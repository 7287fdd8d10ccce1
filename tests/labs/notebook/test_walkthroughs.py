import re
from base64 import b64decode
from xml.etree import ElementTree

import nbformat
import pytest
from nbclient import NotebookClient

from labs import steps
from labs.checking.languages import PYTHON
from labs.steps.teaching.walkthroughs import walkthrough_of
from tests.project import SOLUTIONS

SLIDE_TYPES = {"slide", "subslide", "fragment", "notes", "skip", "-"}

every_step = pytest.mark.parametrize("step", steps.step_names())


def cells_of(step):
    notebook = nbformat.reads(walkthrough_of(steps.load_step(step), PYTHON), as_version=4)
    nbformat.validate(notebook)
    return notebook.cells


def code_of(step):
    return [cell.source for cell in cells_of(step) if cell.cell_type == "code"]


@every_step
@pytest.mark.slow
def test_a_walkthrough_runs_cleanly_draws_pictures_and_leaves_no_files(step, kernel, tmp_path):
    pictures = []
    for source in code_of(step):
        for output in kernel.run(source):
            assert output["output_type"] != "error", (source, output["evalue"])
            assert output.get("name") != "stderr", (source, output["text"])
            pictures += filter(None, [output.get("data", {}).get("image/svg+xml")])
    assert pictures
    assert all(ElementTree.fromstring(picture).tag.endswith("svg") for picture in pictures)
    assert not list(tmp_path.iterdir())


@every_step
def test_a_walkthrough_is_stored_as_slides_with_no_outputs(step):
    cells = cells_of(step)
    kinds = [cell.metadata["slideshow"]["slide_type"] for cell in cells]
    assert kinds[0] == "slide"
    assert set(kinds) <= SLIDE_TYPES
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


@every_step
def test_a_walkthrough_does_not_give_its_step_away(step):
    shown = "\n".join(cell.source for cell in cells_of(step))
    definitions = r"^(?:def|class) (\w+)"
    asked_for = re.findall(definitions, steps.load_step(step).starter(PYTHON), re.MULTILINE)
    assert not set(asked_for) & set(re.findall(definitions, shown, re.MULTILINE))

    model = (SOLUTIONS / step / f"{step}.py").read_text(encoding="utf-8")
    lines = [line.strip() for line in model.splitlines() if line.strip() and "import" not in line]
    in_a_row = {tuple(lines[at : at + 2]) for at in range(len(lines) - 1)}
    seen = [line.strip() for line in shown.splitlines() if line.strip()]
    assert not in_a_row & {tuple(seen[at : at + 2]) for at in range(len(seen) - 1)}


@every_step
def test_no_words_of_a_walkthrough_are_set_as_a_formula(step):
    for cell in cells_of(step):
        if cell.cell_type == "markdown":
            assert re.sub(r"`[^`]*`", "", cell.source).count("$") < 2, cell.source


def test_the_teacher_is_warned_that_the_flowchart_answers_the_prelab():
    sources = [cell.source for cell in cells_of("step4")]
    flowchart = next(at for at, source in enumerate(sources) if "draw.flowchart" in source)
    assert any("answers the pre-lab" in source for source in sources[:flowchart])


def test_a_picture_shrinks_to_fit_a_narrow_screen(kernel):
    (output,) = kernel.run("from labs.notebook import draw\ndraw.ways()")
    image = ElementTree.fromstring(output["data"]["text/html"] + "</img>")
    assert image.get("style") == "max-width: 100%"
    assert b64decode(image.get("src").partition(",")[2]).decode() == output["data"]["image/svg+xml"]


@every_step
def test_a_walkthroughs_code_fits_jupyterlab_on_a_projector_1024_pixels_wide(step):
    assert [line for code in code_of(step) for line in code.split("\n") if len(line) > 72] == []


@every_step
def test_no_walkthrough_uses_the_sliders_that_can_hang_nbconvert(step):
    assert "ipywidgets" not in "".join(code_of(step))


def test_a_slider_redraws_an_ordinary_output_of_its_cell(jupyter_env):
    sources = [
        "from labs.notebook.sliders import interact\n"
        "@interact(day=(0, 27))\ndef week(day=17):\n    return f'week {day // 7}'",
        "import gc, ipywidgets\n"
        "[slider] = [it for it in gc.get_objects() if type(it) is ipywidgets.IntSlider]\n"
        "slider.value = 27",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, timeout=120).execute(env=jupyter_env)
    assert notebook.cells[0].outputs[-1].data == {"text/plain": "week 3"}
    (widgets,) = notebook.metadata.widgets.values()
    assert not any(each["state"].get("outputs") for each in widgets["state"].values())
