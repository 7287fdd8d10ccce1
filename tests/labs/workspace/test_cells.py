"""Reading `%%writefile` cells, whatever has been done to the notebook."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labs.checking.languages import PYTHON
from labs.course.course import STOCK
from labs.course.paths import is_safe_path, write_tree
from labs.errors import InputError
from labs.steps import load_step
from labs.workspace.cells import written_files

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def code(source, count=None, **more):
    return {"cell_type": "code", "source": source, "execution_count": count, **more}


def read(*cells):
    return written_files(json.dumps({"nbformat": 4, "cells": cells}).encode(), STOCK)


@pytest.mark.parametrize(
    "source",
    [
        "%%writefile step3.py\nx = 1",
        "\n  \n%%writefile step3.py\nx = 1\n",
        "  %%writefile step3.py\n  x = 1",
        '%%writefile "step3.py"\nx = 1',
        "%%writefile   './step3.py'  \nx = 1",
        "%%file step3.py\nx = 1",
        "%%writefile step3.py\r\nx = 1\r\n",
        "%%writefile step3.py  # my answer\nx = 1",
        ["%%writefile step3.py\n", "x = 1"],
    ],
)
def test_every_spelling_of_the_magic_gives_the_same_file(source):
    assert read(code(source))[:2] == ({"step3.py": "x = 1\n"}, ())


def test_cells_give_the_files_that_ipython_itself_writes(tmp_path, monkeypatch):
    from IPython.core.inputtransformer2 import TransformerManager
    from IPython.core.magics.osm import OSMagics

    class Shell:
        def run_cell_magic(self, name, line, body):
            OSMagics(shell=None).writefile(line, body)

    sources = [
        "\n\n%%writefile a.py\n\nif x:\n    y = '♠'",
        "%%writefile -a a.py\nz = 2\n\n",
        "%%writefile a.py --append\nw = 3",
        "  %%writefile 'my dice.py'\n  if x:\n      pass\n",
    ]
    monkeypatch.chdir(tmp_path)
    for source in sources:
        exec(TransformerManager().transform_cell(source), {"get_ipython": Shell})
    on_disk = {path.name: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()}
    assert read(*map(code, sources)).files == on_disk


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_a_notebook_saved_in_any_encoding_reads_the_same(encoding):
    notebook = {"cells": [code("%%writefile a.py\nprint('José')")]}
    text = json.dumps(notebook, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert written_files(text.encode(encoding), STOCK).files == {"a.py": "print('José')\n"}


def test_of_differing_copies_the_one_run_last_is_used_with_a_warning():
    files, warnings, *_ = read(
        code("%%writefile a.py\nnew", 7),
        code("%%writefile a.py\nold", 3),
        code("%%writefile a.py\nnever"),
    )
    assert files == {"a.py": "new\n"}
    assert "Cell 1 was used, as the one run last" in warnings[0]


def test_recorded_times_beat_run_counts_from_an_earlier_kernel():
    def ran(text, count, day):
        metadata = {"execution": {"iopub.execute_input": f"2026-01-0{day}T10:00:00Z"}}
        return code(f"%%writefile a.py\n{text}", count, metadata=metadata)

    assert read(ran("new", 1, 2), ran("old", 40, 1)).files == {"a.py": "new\n"}


def test_identical_copies_need_no_warning():
    assert read(code("%%writefile a.py\nx", 1), code("%%writefile a.py\nx\n")).warnings == ()


def test_an_untouched_starter_never_beats_work():
    starter = "%%writefile step3.py\n" + load_step("step3").starter(PYTHON)
    files, warnings, *_ = read(code("%%writefile step3.py\nmine", 1), code(starter, 2))
    assert files == {"step3.py": "mine\n"}
    assert "your work" in warnings[0]


def test_additions_follow_the_start_that_was_chosen():
    files, warnings, *_ = read(
        code("%%writefile a.py\nold", 1),
        code("%%writefile -a a.py\nold tail", 2),
        code("%%writefile a.py\nnew", 3),
        code("%%writefile -a a.py\ntail"),
        code("%%writefile -a a.py\ntail"),
    )
    assert files == {"a.py": "new\ntail\n"}
    assert len(warnings) == 3


@pytest.mark.parametrize(
    "cell",
    [
        code("# my answer\n%%writefile step3.py\nx"),
        code("%%writefile /content/step3.py\nx"),
        code("%%writefile ../step3.py\nx"),
        code("%%writefile C:\\Users\\me\\step3.py\nx"),
        {"cell_type": "markdown", "source": "%%writefile step3.py\nx"},
    ],
)
def test_a_doubtful_cell_is_rescued_but_never_beats_a_proper_one(cell):
    files, warnings, *_ = read(cell)
    assert files == {"step3.py": "x\n"} and warnings
    assert read(code("%%writefile step3.py\nproper"), cell).files == {"step3.py": "proper\n"}


@pytest.mark.parametrize(
    "cell",
    [
        *(
            code(f"%%writefile {name}\nx")
            for name in ["", "..", ".", "NUL.py", "a\0b", "a b", "x" * 300]
        ),
        code("import os\n%%writefile step3.py\nx"),
        code("x = 1", metadata={"nbgrader": {"solution": True}}),
    ],
)
def test_a_cell_that_cannot_be_used_is_flagged_alone(cell):
    files, warnings, *_ = read(cell, code("%%writefile lib/dice.py\nok"))
    assert files == {"lib/dice.py": "ok\n"}
    assert warnings[0].startswith("Cell 1 was left out")


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"print(1)",
        b'{"cells": [',
        b"[]",
        b'{"cells": 3}',
        b"[" * 100_000,
        b'{"nbformat": 5, "cells": []}',
    ],
    ids=lambda data: data[:20],
)
def test_what_is_no_notebook_is_refused(data):
    with pytest.raises(InputError):
        written_files(data, STOCK)


@quick
@given(st.permutations(range(5)), st.lists(st.integers(0, 4), max_size=3))
def test_moving_and_copying_cells_that_were_run_changes_nothing(order, copied):
    sources = ["a.py\nold", "a.py\n1", "-a a.py\n2", "b.py\nb", "-a a.py\n3"]
    cells = [code(f"%%writefile {source}", count) for count, source in enumerate(sources, 1)]
    assert read(*(cells[at] for at in [*order, *copied])).files == {
        "a.py": "1\n2\n3\n",
        "b.py": "b\n",
    }


PATH_PARTS = [
    "a",
    "A",
    "b.py",
    "/",
    "/",
    "\\",
    "..",
    ".",
    "~",
    "C:",
    " ",
    '"',
    "-a ",
    "\ud800",
    "é",
]


@quick
@given(st.lists(st.lists(st.sampled_from(PATH_PARTS), max_size=6).map("".join), max_size=5))
def test_no_path_leads_out_of_the_folder(tmp_path_factory, paths):
    folder = tmp_path_factory.mktemp("cells")
    files = read(*(code(f"%%writefile {path}\nx\ud800") for path in paths)).files
    assert all(is_safe_path(name) and ".." not in Path(name).parts for name in files)
    write_tree({name: text.encode() for name, text in files.items()}, folder)
    assert sum(path.is_file() for path in folder.rglob("*")) == len(files)


anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.sampled_from(["code", "%%writefile a.py\nx", "%%writefile -a a.py", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["execution", "nbgrader", "cells"]), inner, max_size=2)
    ),
    max_leaves=4,
)
FIELDS = ["cell_type", "source", "execution_count", "metadata"]


@quick
@given(st.lists(anything | st.fixed_dictionaries(dict.fromkeys(FIELDS, anything)), max_size=4))
def test_cells_of_any_shape_are_survived(cells):
    assert set(read(*cells).files) <= {"a.py"}


@pytest.mark.parametrize(
    ("counts", "is_open"),
    [((None, None), True), ((3, 3), True), ((4, 3), False), ((1, None), False)],
)
def test_two_versions_are_in_doubt_unless_one_was_run_last(counts, is_open):
    cells = [code(f"%%writefile step3.py\nx = {at}", count) for at, count in enumerate(counts)]
    assert ("step3.py" in read(*cells).rivals) == is_open
    assert not read(cells[0], cells[0]).rivals


@pytest.mark.parametrize(
    ("has_begun", "other", "is_stray"),
    [
        (False, "print('Player Wins!')", True),
        (False, "from labs.notebook import check\n\ncheck(3)", False),
        (False, "# try it\n%run step3.py\n!labs hint", False),
        (True, "print('Player Wins!')", False),
    ],
)
def test_code_beside_an_untouched_starter_may_be_the_work(has_begun, other, is_stray):
    program = "x = 1" if has_begun else load_step("step3").starter(PYTHON)
    assert read(code(f"%%writefile step3.py\n{program}"), code(other)).has_stray_work == is_stray
