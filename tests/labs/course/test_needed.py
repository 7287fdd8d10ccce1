"""A step needs just the modules that its imports lead to."""

import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from labs.course.needed import needed_files
from tests.autograder.support import QUICK, write

MODULES = ["own/checks", "own/a", "own/deep/b", "top", "shared/c", "shared/deep/d"]
modules = st.sampled_from(MODULES)


def import_line(importer, imported, is_from_the_module):
    dots, (*package, name) = "." * len(importer.split("/")), imported.split("/")
    if is_from_the_module:
        return f"from {dots}{'.'.join([*package, name])} import NAME\n"
    return f"def later():\n    from {dots}{'.'.join(package)} import {name}\n"


@QUICK
@given(st.lists(st.tuples(modules, modules, st.booleans()), max_size=8))
def test_the_modules_needed_are_those_that_imports_lead_to(imports):
    files = {
        f"{module}.py": "".join(import_line(*each) for each in imports if each[0] == module)
        for module in MODULES
    }
    reached = {"own/checks"}
    for _ in MODULES:
        reached |= {imported for importer, imported, _ in imports if importer in reached}
    with tempfile.TemporaryDirectory() as folder:
        needed = needed_files(write(Path(folder), files), ["own"])
    assert {*needed} == {f"{module}.py" for module in reached}
