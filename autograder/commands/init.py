"""`autograder init`"""

from pathlib import Path

import click

from autograder.console import say
from labs.errors import InputError


@click.command()
@click.argument("place", type=click.Path(path_type=Path), default=".")
@click.option("--steps", help="The steps that count, such as prelab,1-8.")
def command(place: Path, steps: str | None) -> None:
    """Write a commented course.toml, with a new secret seed.

    PLACE is a folder (this one, if not given) or a file name ending in .toml.
    """
    from autograder.policy.course_file import read_policy
    from autograder.policy.template import course_template
    from labs.course.course_file import COURSE_FILE

    text = course_template(read_policy(None, steps).course)
    path = place if place.suffix == ".toml" else place / COURSE_FILE
    write_new(path, text)
    say(f"Wrote {path}. Set your steps and due times in it, and keep it from students. Then:")
    say(f"  autograder serve --course {path} --roster ROSTER --out results")
    say("Or, with no server:")
    say(f"  autograder publish --course {path} --out for-students")
    say(f"  autograder grade SUBMISSIONS --out results --course {path}")


def write_new(path: Path, text: str) -> None:
    """For its owner alone, since it holds the seed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise InputError(f"{path} is already there, and was left as it is.") from None
    path.write_text(text, encoding="utf-8")
