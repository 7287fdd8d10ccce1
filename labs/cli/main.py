"""The `labs` command."""

import click

from labs import __version__
from labs.cli.group import LazyGroup


@click.group(cls=LazyGroup, package="labs.cli.commands")
@click.version_option(__version__, prog_name="labs")
def main() -> None:
    """Learn to program at the casino table."""
