"""`labs init`."""

from pathlib import Path

import click

from labs.checking.languages import LANGUAGES

PYTEST_INI = """\
# Lets `pytest`, and your editor's test pane, run the same checks as `labs`.
[pytest]
addopts = -p labs.cli.pytest_plugin --noconftest
"""


@click.command()
@click.argument(
    "directory", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path)
)
@click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="The language of your course. Default: python.",
)
def command(directory: Path, lang: str | None) -> None:
    """Set up a folder with a starter for every step.

    Files that are already there are never changed, so it is safe to run again.
    """
    from labs import steps
    from labs.cli.arguments import typed
    from labs.reporting.page import Page
    from labs.workspace.folder import Folder
    from labs.workspace.memory import Memory
    from labs.workspace.starters import starter_files, write_new

    directory = directory.expanduser()
    directory.mkdir(parents=True, exist_ok=True)
    folder, memory = Folder(directory), Memory(directory)
    language = memory.language = LANGUAGES[lang] if lang else folder.language()
    files: dict[str, str] = {}
    not_offered = []
    for step in map(steps.load_step, steps.step_names()):
        if language not in step.languages:
            not_offered.append(step.name)
            continue
        files |= starter_files(step, language)
        work = folder.work(step.name)
        if work and work.started and not work.in_place:
            del files[step.name + language.suffix]  # it would be in the way of the real work
    files["pytest.ini"] = PYTEST_INI
    written = write_new(files, directory)
    memory.save()

    page = Page()
    page.say(f"Your {language.title} folder is ready.", "bold green")
    if written:
        page.say(", ".join(written), label="  Wrote  ")
    if kept := [name for name in files if name not in written]:
        page.say(f"{', '.join(kept)} (already here, and not changed)", label="  Kept   ")
    if not_offered:
        folder.warn(
            f"Not in {language.title}: {', '.join(not_offered)}. "
            f"To begin one in another language, run it, as in: labs {not_offered[0]}"
        )
    addopts = PYTEST_INI.splitlines()[-1]
    if b"labs.cli.pytest_plugin" not in (directory / "pytest.ini").read_bytes():
        folder.warn(f"For pytest to run the checks, add this to your pytest.ini:\n{addopts}")
    page.notes(folder.warnings)
    page.gap()
    first = steps.step_names()[0]
    if not directory.samefile("."):
        page.command("Go there:       ", f"cd {typed(directory)}")
    page.command("Plan first:     ", "labs show prelab")
    page.command("Read a handout: ", f"labs show {first}")
    page.command("Check your work:", f"labs {first}")
    page.command("See your scores:", "labs")
    page.show()
