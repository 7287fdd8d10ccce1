"""`labs stepN`. It is run after every edit, so it imports only what the case in hand needs."""

import importlib
import threading
from pathlib import Path

import click

from labs import steps
from labs.checking.results import Report
from labs.cli.arguments import FILE
from labs.cli.group import EXIT_GRADER, EXIT_NOT_YET
from labs.errors import InputError
from labs.workspace.folder import Folder
from labs.workspace.staging import check_work
from labs.workspace.starters import starter_files, write_new

EXIT_CODES = {"passed": 0, "failed": EXIT_NOT_YET, "error": EXIT_GRADER}
HELP = """Check {step}: {title}.

Checks {step}.py or {step}.cpp in this folder, or FILE, which may be a notebook.
If you have not begun, writes a starter and shows the handout.

Exit code: 0 passed, 1 not yet, 2 bad usage, 3 the checker's own fault.
"""


def step_command(step: str) -> click.Command:
    title = steps.load_step(step).title

    @click.command(step, help=HELP.format(step=step, title=title))
    @click.argument("file", type=FILE, required=False)
    @click.option(
        "--seed",
        type=int,
        default=steps.DEFAULT_SEED,
        metavar="N",
        help="Check on other games than the usual ones.",
    )
    @click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
    @click.pass_context
    def command(ctx: click.Context, file: Path | None, seed: int, as_json: bool) -> None:
        ctx.exit(_check(step, file, seed, as_json))

    return command


def _check(step: str, file: Path | None, seed: int, as_json: bool) -> int:
    folder = Folder()
    work = folder.work_in(step, file) if file else folder.work(step)
    if work is None:
        language = folder.language(step)
        name = step + language.suffix
        written = write_new(starter_files(steps.load_step(step), language), folder.path)
        if name not in written:
            raise InputError(f"{name} is here, but it is not a file that can be read. Rename it.")
        if not as_json:
            from labs.cli.views.handout import show_beginning

            show_beginning(step, language, written, folder.warnings)
            return EXIT_NOT_YET
        folder.warn(f"Wrote {', '.join(written)}. Read the handout with: labs show {step}")
        work = folder.work_in(step, Path(name))

    if as_json:
        report = check_work(work, seed)
        _print_json(report, folder.warnings)
    else:
        # rich takes about as long to load as the program takes to play, so do both at once.
        loading = threading.Thread(target=importlib.import_module, args=["rich.console"])
        loading.start()
        report = check_work(work, seed)
        loading.join()
        from labs.cli.views.verdict import show_verdict

        show_verdict(report, work, folder, named=file is not None)
    return EXIT_CODES[report.status]


def _print_json(report: Report, warnings: list[str]) -> None:
    import json

    from labs.text import printable

    for warning in warnings:
        click.echo(f"note: {printable(warning)}", err=True)
    click.echo(json.dumps(report.to_json(), indent=2))
