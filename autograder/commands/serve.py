"""`autograder serve`"""

import socket
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from autograder.commands.desk import marker_names, marking_options
from autograder.commands.publish import built_site, course_option
from autograder.console import count_text, say, tell
from autograder.options import EXISTING_FILE, FOLDER, jobs_option
from labs.errors import InputError
from labs.extras import require

if TYPE_CHECKING:
    from autograder.roster.students import Student
    from autograder.server.classroom import Classroom

_LOOPBACK = "127.0.0.1"
_SAMPLES = ("One", "Two", "Three", "Four")


@click.command()
@click.option(
    "--roster", type=EXISTING_FILE, help="As for `grade`. [default: four sample students]"
)
@click.option(
    "--out",
    metavar="DIR",
    type=FOLDER,
    help="Where the work and the grades go. [default: results, or sample-results]",
)
@course_option
@click.option("--steps", help="Such as step3,step4 or 1-8. [default: the course's]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8400,
    help="0 picks a free one. [default: 8400]",
)
@click.option(
    "--host", default=_LOOPBACK, help="The address to listen on. [default: this machine alone]"
)
@click.option("--url", help="Its address behind a proxy, such as https://labs.example.edu/")
@click.option("--renew", metavar="ID", multiple=True, help="Give this student a new link.")
@jobs_option
@marking_options
def command(
    roster: Path | None,
    out: Path | None,
    course_file: Path | None,
    steps: str | None,
    port: int,
    host: str,
    url: str | None,
    renew: tuple[str, ...],
    jobs: int | None,
    markers: tuple[str, ...],
    hide_names: bool,
    new_links: bool,
    extra_credit: bool,
) -> None:
    """Run the class online: students' pages, handing in, grading, the board and the desk.

    Each student has a link of their own, in DIR/links.csv. Work is saved as they type, and graded
    as they hand it in. DIR is as `autograder grade` writes it, so the other commands work on it.

    \b
      autograder serve --roster roster.csv --out results
    """
    require("instructor", "flask", "jinja2", "waitress")
    from autograder.desk.listening import listen, serve_until_stopped
    from autograder.policy.course_file import find_course, read_policy
    from autograder.publishing.leaks import refuse_leaks
    from autograder.server.app import create_app
    from autograder.server.classroom import Settings, open_classroom
    from labs.machine import cores

    out = out or Path("results" if roster else "sample-results")
    names, policy = marker_names(markers), read_policy(find_course(course_file), steps)
    students = _students(roster, out)
    renewed = _named(renew, students)
    refuse_leaks(policy)
    with listen(host, port) as listener:
        address = _address(url, host, listener.getsockname()[1])
        settings = Settings(
            policy,
            out,
            students,
            roster.name if roster else "",
            built_site(policy, is_served=True),
            _protections(),
            names,
            max(2, jobs or cores()),  # so that one endless loop cannot have them all
            hide_names,
            new_links,
            extra_credit,
        )
        with open_classroom(settings, address) as room:
            for student in renewed:
                room.links.renew(student)
            room.write_links()
            app = create_app(room)
            _announce(room, renewed if roster else students, is_sample=roster is None)
            serve_until_stopped(app, listener, is_for_a_class=True)
            tell("All work is saved. Bringing grades.csv and the pages up to date.")
    if room.grader.updater.problem:
        raise InputError(room.grader.updater.problem)


def _students(roster: Path | None, out: Path) -> "list[Student]":
    from autograder.gradebook.opening import GRADEBOOK_FILE, open_gradebook
    from autograder.roster.reading import read_roster
    from autograder.roster.students import Student

    if roster:
        return read_roster(roster).students
    samples = [Student(f"sample-{at:02}", f"Sample {it}") for at, it in enumerate(_SAMPLES, 1)]
    if (out / GRADEBOOK_FILE).exists():
        with open_gradebook(out, tell) as book:
            if {each.student.id for each in book.records()} - {each.id for each in samples}:
                raise InputError(f"{out} holds a class. Give its roster with --roster.")
    return samples


def _named(ids: tuple[str, ...], students: "list[Student]") -> "list[Student]":
    from autograder.roster.students import Directory

    found = [*map(Directory(students, typed=True).only, ids)]
    if None in found:
        raise InputError(f"--renew: {ids[found.index(None)]} is not on the roster.")
    return [*filter(None, found)]


def _address(url: str | None, host: str, port: int) -> str:
    if url is None:
        return f"http://{socket.gethostname() if host == '0.0.0.0' else host}:{port}/"
    parts = urlsplit(url)
    is_plain = url.isascii() and not ({*" ?#@;,'\""} & {*url})
    if parts.scheme not in ("http", "https") or not parts.hostname or not is_plain:
        raise InputError(f"--url must be like https://labs.example.edu/, and {url} is not.")
    return url.rstrip("/") + "/"


def _protections() -> dict[str, bool]:
    from labs.checking.running.sandbox.protections import probe

    protections = {each.title: each.holds for each in probe()}
    if not all(protections.values()):
        tell(
            "Programs cannot be fully confined on this machine, so the server will run none: see "
            "`autograder doctor`. Work is saved and handed in, and waits to be graded."
        )
    return protections


def _announce(room: "Classroom", students: "list[Student]", is_sample: bool) -> None:
    from autograder.server.links import LINKS_FILE

    size = count_text(len(room.links.students), "sample student" if is_sample else "student")
    tell(f"{room.policy.title} is open for {size}. Ctrl+C closes it.")
    place = urlsplit(room.address)
    if place.hostname in (_LOOPBACK, "localhost"):
        tell("Only this machine can reach it. For a class, see --url in docs/server.md.")
    elif place.scheme == "http":
        tell("This is plain HTTP, so others on the network can read the links. Use HTTPS.")
    if doubt := room.policy.zone_doubt:
        tell(doubt)
    say(f"Students' links: {room.folder / LINKS_FILE}")
    for student in students:
        say(f"  {student.name or student.id}: {room.address}{room.links.path_of(student)}")
    say("Staff, each with their own link:")
    for name, secret in room.desk.staff.secrets.items():
        say(f"  {name}: {room.address}{secret}/board")
