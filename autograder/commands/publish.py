"""`autograder publish`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograder.console import say, tell
from labs.extras import require

if TYPE_CHECKING:
    from autograder.policy.course import Policy

course_option = click.option(
    "--course",
    "course_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="From `autograder init`. [default: ./course.toml]",
)


@click.command()
@course_option
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the files for students go.",
)
@click.option("--site", is_flag=True, help="Also write the lab as a web site: DIR/index.html.")
def command(course_file: Path | None, out: Path, site: bool) -> None:
    """Write all that students get: course.zip, and a handout to print.

    They hold no seed, no solution and nothing about any student. Publish again whenever you
    change the course file or a step of your own.
    """
    require("instructor", "jinja2")
    from autograder.files import write_whole
    from autograder.policy.course_file import find_course, read_policy
    from autograder.publishing.handout import COURSE_ZIP, HANDOUT, for_students
    from autograder.publishing.leaks import refuse_leaks
    from autograder.publishing.loose_ends import loose_ends
    from autograder.publishing.shipping import shipped_files, shipping_lines
    from autograder.site.building import PAGE, has_site, write_site
    from labs.course.published import record_files, trust_published
    from labs.steps.prelab.pages import covered_steps
    from labs.steps.teaching.held_back import held_until

    course_file = find_course(course_file)
    policy = read_policy(course_file)
    course = policy.course
    refuse_leaks(policy)
    if policy.seed is not None:  # a model that fails a secret case is better found now
        record_files(course, course.assigned(), policy.seed)
    if site:
        write_site(built_site(policy), out)
    else:
        for name, data in for_students(policy).items():
            write_whole(out / name, data, public=True)
    trust_published(shipped_files(course))  # for when this user stands in a student's lab folder

    if course_file is None:
        tell("There is no course.toml here, so this is the stock course.")
    elif course_file.resolve().is_relative_to(out.resolve()):
        tell(f"{out} also holds {course_file.name}, which is secret. Do not share the folder.")
    for line in filter(None, (policy.zone_doubt, *loose_ends(course))):
        tell(line)
    if course.prelab_points is None and any(due.prelab for due in course.sections.values()):
        tell("The pre-lab has a due time but no points. To give it some, add a [prelab] table.")
    if until := held_until(course.step(covered_steps(course)[0])):
        say(f"The hints that answer the pre-lab are held back until {until}.")
    for line in shipping_lines(course):
        say(line)
    say(f"Published {course.title}: {', '.join(course.assigned())}.")
    say(f"  {out / HANDOUT}")
    say(f"  {out / COURSE_ZIP}")
    say(f"Give students both. They begin with: labs init lab --course {COURSE_ZIP}")
    if site:
        say(f"Or put the folder {out} on any web host, and give them its address.")
        say("To try it first: autograder preview")
    elif has_site(out):
        tell(f"{out / PAGE} was not updated. To update it, publish again with --site.")


def built_site(policy: "Policy", is_served: bool = False) -> dict[str, bytes]:
    from autograder.site.building import site_files
    from autograder.site.tools import Tools

    tools = Tools()
    if not tools.is_fetched:
        tell("Fetching Pyodide and CodeMirror from npm. This is needed only once.")
        tools.fetch()
    return site_files(policy, tools, is_served)
