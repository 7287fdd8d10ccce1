"""`autograder nbgrader`."""

from dataclasses import replace
from pathlib import Path

import click

from autograder.options import EXISTING_FILE, FOLDER
from labs.checking.languages import PYTHON
from labs.errors import InputError
from labs.extras import require
from labs.text import printable


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--solutions",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="solutions",
    show_default=True,
    help="The folder of model solutions.",
)
@click.option(
    "--steps",
    help="Such as step3,step4 or prelab,1-8. Default: those of the course file, or else all.",
)
@click.option(
    "--course",
    "course_file",
    type=EXISTING_FILE,
    help="The course file, with the secret seed. Default: ./course.toml, or else a new seed.",
)
@click.option(
    "--exchange", type=FOLDER, help="Where students fetch and submit. Default: DIR/exchange."
)
@click.option("--force", is_flag=True, help="Replace changed files, with copies in DIR/replaced.")
def command(
    folder: Path,
    solutions: Path,
    steps: str | None,
    course_file: Path | None,
    exchange: Path | None,
    force: bool,
) -> None:
    """Write an nbgrader course, with a notebook for each step and for the pre-lab."""
    require("notebooks", "nbgrader")
    from autograder.nbgrader_course import course as nbgrader_course
    from autograder.nbgrader_course.course import ASSIGNMENT, CONFIG_FILE
    from autograder.policy.course import points_for
    from autograder.policy.course_file import find_course, read_policy
    from autograder.publishing.leaks import refuse_leaks
    from autograder.publishing.shipping import shipping_lines
    from labs.course.course import PRELAB
    from labs.course.course_file import COURSE_FILE

    if any(letter in str(folder.resolve()) for letter in "[*?"):
        raise InputError(
            f"nbgrader cannot work in {folder.resolve()}: it reads [, * and ? as patterns."
        )
    course_file = find_course(course_file)
    own_file = folder / COURSE_FILE
    course_file = course_file or (own_file if own_file.is_file() else None)
    policy = read_policy(course_file, steps)
    if not any(map(policy.course.model_file, policy.course.own_step_names())):
        policy = replace(
            policy, course=policy.course._replace(solutions=policy.course.own_steps and solutions)
        )
    course = policy.course
    refuse_leaks(policy)
    names = points_for(course, [PRELAB, *course.step_names()])
    beside = [course_file.with_name("solutions")] if course_file else []
    files = nbgrader_course.source_folder(course, names, [solutions, *beside])
    seed_file = course_file if course_file and policy.seed is not None else own_file
    if not seed_file.exists():
        files[COURSE_FILE] = nbgrader_course.seed_file_text().encode()
    elif read_policy(seed_file).seed is None:
        raise InputError(f"{seed_file} has no seed. Add a line such as: seed = 48151623")
    shared = exchange or folder / "exchange"
    files[CONFIG_FILE] = nbgrader_course.config_text(
        folder, shared, course_file or own_file, seed_file
    ).encode()
    written = nbgrader_course.write_course(folder, files, replace=force)
    nbgrader_course.write_records(course, names, read_policy(seed_file).seed or 0, folder)
    nbgrader_course.publish_course(
        course, folder, any(path.suffix == ".ipynb" for path in written.kept)
    )
    shared.mkdir(parents=True, exist_ok=True)

    lines = [f"The assignment '{ASSIGNMENT}' in {folder} has {', '.join(names)}."]
    lines += shipping_lines(course)
    if course.language not in (None, PYTHON):
        lines.append("Its notebooks are in Python, whatever the course's language.")
    if written.kept:
        lines.append("These were kept as they are, though they differ. --force replaces them:")
        lines += [f"  {path}" for path in written.kept]
    if exchange is None and folder / CONFIG_FILE in written.new:
        lines.append(f"Its exchange is private. For a class, set c.Exchange.root in {CONFIG_FILE}.")
    lines.append("Next, in that folder:")
    lines += [f"  nbgrader {verb}_assignment {ASSIGNMENT}" for verb in ("generate", "release")]
    click.echo(printable("\n".join(lines)))
