"""The desk's templates and the class report's, with the server's beside them."""

from functools import cache
from pathlib import Path

from jinja2 import Environment

from autograder.desk import views
from autograder.reports.templating import with_folder


@cache
def templates() -> Environment:
    return with_folder(views.templates(), Path(__file__).with_name("templates"))
