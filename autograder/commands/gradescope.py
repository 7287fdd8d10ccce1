"""`autograder gradescope`"""

from pathlib import Path

import click

from autograder.console import say
from autograder.options import EXISTING_FILE, FILE, unconfined_option
from labs.errors import InputError


@click.command()
@click.option(
    "--out",
    type=FILE,
    default="autograder.zip",
    show_default=True,
    help="The zip to write.",
)
@click.option(
    "--course",
    type=EXISTING_FILE,
    help="For the seed, the rules, the steps and the late policy. [default: ./course.toml]",
)
@click.option("--steps", help="Such as step3,step4 or 1-8. [default: the course's, or all]")
@unconfined_option
def command(out: Path, course: Path | None, steps: str | None, unconfined: bool) -> None:
    """Build the autograder zip for a Gradescope programming assignment."""
    from autograder.files import write_whole
    from autograder.gradescope.building import Settings, gradescope_zip
    from autograder.policy.course import points_for
    from autograder.policy.course_file import find_course, read_policy
    from autograder.policy.template import new_seed
    from autograder.sheets.writing import number_text
    from labs.course.course import PRELAB

    policy = read_policy(find_course(course), steps)
    points = points_for(policy.course, policy.course.step_names())
    has_prelab = points.pop(PRELAB, None) is not None
    if not points:
        raise InputError("Choose at least one step. The pre-lab is marked by hand.")
    if policy.zone_doubt and policy.percent_per_day:
        raise InputError(
            "Gradescope's clock is not this machine's, so the late penalty needs a time zone. "
            'Add time_zone = "America/New_York" or yours to the course file.'
        )
    seed = new_seed() if policy.seed is None else policy.seed
    write_whole(out, gradescope_zip(Settings(policy.text, points, seed, unconfined), policy.course))
    say(f"Wrote {out}, for {', '.join(points)}. It holds the secret seed: keep it from students.")
    say(f"Upload it, with Autograder Points set to {number_text(policy.max_total(points))}.")
    for item in (*["The pre-lab"] * has_prelab, *policy.by_hand):
        say(f"{item} is not in it. Add that as a question to be graded by hand.")
    if policy.term:
        say("The zip knows nothing of the term, so each score with a late penalty is in doubt.")
    if policy.course.sections:
        say("The zip has no roster, so every section has until the last one's due time.")
