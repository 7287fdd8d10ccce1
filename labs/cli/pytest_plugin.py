"""Makes `pytest` run the course's checks, and never import a student's program.

The `pytest.ini` that `labs init` writes turns it on.
"""

# ruff: noqa: E402
from labs.cli.startup import ignore_current_folder

ignore_current_folder()  # `python -m pytest` puts the student's folder on the import path

from collections.abc import Generator, Sequence
from pathlib import Path

import pytest

from labs.cli.pytest_items import CheckItem, StepFile
from labs.course.published import course_line
from labs.errors import BrokenStep, InputError
from labs.workspace.folder import Folder, Work

_WORKS = pytest.StashKey[dict[Path, list[Work]]]()


def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector:
    return pytest.Dir.from_parent(parent, path=path)  # a Package would import its __init__.py


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    usual = yield
    if works := _works_in(file_path, parent.config):
        return [StepFile.from_parent(parent, path=file_path, works=works)]
    # A student's own tests run only when asked for by name: a stray test.py may well be a game.
    is_wanted = parent.session.isinitpath(file_path) and file_path.name.startswith("test_")
    return usual if is_wanted else []


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    def place(item: pytest.Item) -> int:
        work = item.run.work if isinstance(item, CheckItem) else None
        return work.course.step_names().index(work.step) if work else -1

    items.sort(key=place)
    ours = [item for item in items if isinstance(item, CheckItem)]
    waiting = [item for item in ours if not item.run.work.started]
    # With nothing begun at all, the first check runs, so that the run is not taken for a pass.
    for item in waiting[1:] if waiting == ours else waiting:
        item.add_marker(pytest.mark.skip(f"not started: see `labs show {item.run.work.step}`"))


def pytest_report_collectionfinish(items: Sequence[pytest.Item]) -> list[str]:
    lines = (course_line(item.run.work.course) for item in items if isinstance(item, CheckItem))
    return list(filter(None, dict.fromkeys(lines)))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    if not isinstance(item, CheckItem) or not item.run.work.started or not item.result:
        return
    if item.result.status == "skipped":
        item.add_marker(
            pytest.mark.skip(f"an earlier check must pass: see `labs {item.run.work.step}`")
        )


def _works_in(path: Path, config: pytest.Config) -> list[Work]:
    folders = config.stash.setdefault(_WORKS, {})
    if path.parent not in folders:
        try:
            folder = Folder(path.parent)
            works = list(filter(None, map(folder.work, folder.course.assigned())))
            for work in works:
                work.course.declared(work.step)  # here, a refusal gets no traceback
        except (InputError, BrokenStep) as error:
            raise pytest.Collector.CollectError(str(error)) from None
        folders[path.parent] = works
    return [work for work in folders[path.parent] if work.path == path]
