"""The `autograder` command."""

import click

from labs import __version__
from labs.cli.group import LazyGroup


@click.group(cls=LazyGroup, package="autograder.commands")
@click.version_option(__version__, prog_name="autograder")
def main() -> None:
    """Grade a class's Vegas Labs work. Start with `autograder grade --help`."""
