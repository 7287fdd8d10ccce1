"""`labs trust`."""

import click

from labs.course.published import course_in
from labs.course.trust import files_in, trust


@click.command()
def command() -> None:
    """Let this folder's own steps run, if labs asks.

    A course's own steps are code, and can do anything that you can. Use this in your own folder,
    and never in one that a student handed in. If the steps change, you may be asked again.
    """
    course = course_in()
    if not (course.own_steps and course.own_step_names()):
        click.echo("This folder has no steps of its own, so there is nothing to trust.")
        return
    trust(files_in(course.own_steps))
    click.echo(f"These now run here: {', '.join(course.own_step_names())}.")
