"""Lab folders: making one, and finding the one that a student meant to be in."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from labs.checking.languages import Language
from labs.course.paths import is_safe_path
from labs.course.published import install
from labs.errors import InputError
from labs.text import decode
from labs.workspace.folder import Folder, Work, head
from labs.workspace.memory import MEMORY_NAME, Memory
from labs.workspace.starters import cannot_write, starter_files, write_new

_PLUGIN = "labs.cli.pytest_plugin"
_ADDOPTS = f"addopts = -p {_PLUGIN} --noconftest"
_PYTEST_INI = f"""\
# Lets `pytest`, and your editor's test pane, run the same checks as `labs`.
[pytest]
{_ADDOPTS}
"""


class Setup(NamedTuple):
    language: Language
    written: list[str]
    kept: list[str]
    renewed: list[str]  # starters that the last course wrote, and that nobody has changed
    brought: Sequence[str] = ()  # their work, from the server
    server: str = ""


def set_up(path: Path, language: Language | None, course_zip: Path | None) -> tuple[Folder, Setup]:
    """Write whatever the folder lacks, and remember the language and the course."""
    is_new = not path.exists()
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None
    memory, before = Memory(path), {}
    begun: list[Work] = []
    old_stamp, in_use = "", set[str]()
    if course_zip:
        with contextlib.suppress(InputError):  # a damaged course is about to be replaced
            old = Folder(path)
            before = _starters(old, old.language())
            begun = [work for work in map(old.work, old.course.assigned()) if work and work.started]
            old_stamp = old.course.stamp()
            for work in begun:
                in_use.update(starter_files(old.course.step(work.step), work.language))
        try:
            course = install(course_zip, path)
        except InputError:
            if is_new:
                path.rmdir()
            raise
        language = language or course.language
    folder = Folder(path)
    language = memory.language = language or folder.language()
    if begun and old_stamp != folder.course.stamp():
        folder.warn(
            "The course has been updated, and so have its rules or checks. Read the handouts "
            "again, and see how your work scores now: labs"
        )
    for work in begun:
        _warn_if_renamed(work, folder)
    files = _starters(folder, language) | {"pytest.ini": _PYTEST_INI.encode()}
    # Work on a step that has been dropped still imports the files that came with it.
    outdated = [it for it in before if files.get(it) != before[it] and it not in in_use - {*files}]
    renewed = [name for name in outdated if _remove_if_unchanged(path / name, before[name])]
    written = write_new(files, path)
    memory.save()
    if _PLUGIN.encode() not in (folder.path / "pytest.ini").read_bytes():
        folder.warn(f"For pytest to run the checks, add this to your pytest.ini:\n{_ADDOPTS}")
    kept = [name for name in files if name not in written]
    new = [name for name in written if name not in renewed]
    return folder, Setup(language, new, kept, [name for name in written if name in renewed])


def set_up_from_server(path: Path, language: Language | None, link: str) -> tuple[Folder, Setup]:
    """With the server's course, and with the student's saved work in place of any starter."""
    from tempfile import TemporaryDirectory

    from labs.workspace.class_server import ClassServer

    server = ClassServer(link)
    (lab, student_id, saved), published = server.saved_work(), server.course_zip()
    if Memory(path).lab not in ("", lab):
        raise InputError(
            f"That link is for another lab than the one in {path.absolute()}, so nothing was "
            "changed. Give each lab a folder of its own:\n  labs init NEW_FOLDER --course YOUR_LINK"
        )
    server.remember()
    with TemporaryDirectory() as scratch:
        Path(scratch, "course.zip").write_bytes(published)
        folder, setup = set_up(path, language, Path(scratch, "course.zip"))
    starters, brought, differing = _starters(folder, setup.language), [], []
    for name, data in ((name, saved[name].encode()) for name in filter(is_safe_path, saved)):
        _remove_if_unchanged(path / name, starters.get(name, b""))
        if write_new({name: data}, path):
            brought.append(name)
        elif decode(head(path / name, 2 * len(data) + 4)) != decode(data):
            differing.append(name)
    if differing:
        folder.warn(f"The server has another {', '.join(differing)}. Both are left as they are.")
    memory = Memory(path)
    memory.server, memory.lab, memory.student_id = server.name, lab, student_id
    if not memory.save():
        raise InputError(f"{memory.path} cannot be written, so this folder cannot hand in.")
    written, kept = (
        [it for it in names if it not in brought] for names in (setup.written, setup.kept)
    )
    return folder, setup._replace(written=written, kept=kept, brought=brought, server=server.host)


def _warn_if_renamed(work: Work, folder: Folder) -> None:
    """`work` is from before the course was updated, which may have given its file a new name."""
    if work.step in folder.course.assigned():
        now = folder.work(work.step)
        if not (now and now.started):
            name = folder.course.stem(work.step) + work.language.suffix
            folder.warn(
                f"{work.path.name} holds your work on {work.step}, which now has another file "
                f"name. Rename it to {name}, in place of the starter."
            )


def _remove_if_unchanged(file: Path, data: bytes) -> bool:
    """Even a comment that the student added is work, so only the very same bytes will do."""
    if file.is_symlink() or not file.is_file() or head(file, len(data) + 1) != data:
        return False
    file.unlink()
    return True


def lab_folder_near(here: Path) -> Path | None:
    """One that `set_up` made, just above or below `here`, unless `here` is one itself."""
    nearby = [here, here / "..", here / "../.."]
    with contextlib.suppress(OSError):
        below = sorted(here.glob(f"*/{MEMORY_NAME}"), key=lambda file: -file.lstat().st_mtime)
        nearby += [file.parent for file in below]  # the one used last comes first
    found = next(filter(_was_set_up, nearby), here)
    return None if found == here else found


def _was_set_up(path: Path) -> bool:
    try:
        return Memory(path).language is not None
    except InputError:  # a newer version made it
        return True


def _starters(folder: Folder, language: Language) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    not_offered = []
    for step in map(folder.course.step, folder.course.assigned()):
        if language not in step.languages:
            not_offered.append(step)
            continue
        files |= starter_files(step, language)
        work = folder.work(step.name)
        if work and work.started and not work.in_place:
            del files[step.file_name(language)]  # it would be in the way of the real work
    if not_offered:
        first, names = not_offered[0], ", ".join(step.name for step in not_offered)
        folder.warn(
            f"These have no {language.title} version: {names}. When you get there, "
            f"`labs {first.name}` writes a {first.languages[0].title} starter."
        )
    return files
