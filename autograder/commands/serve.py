"""`autograder serve`"""

import socket
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

import click

from autograder.commands.desk import marker_names, marking_options
from autograder.commands.publish import built_site, course_option
from autograder.console import count_text, say, tell
from autograder.options import EXISTING_FILE, FOLDER, jobs_option
from labs.errors import InputError
from labs.extras import require

if TYPE_CHECKING:
    from autograder.policy.course import Policy
    from autograder.roster.students import Student
    from autograder.server.host import Host
    from autograder.term.term_file import Lab, Term

_LOOPBACK = "127.0.0.1"
_SAMPLES = ("One", "Two", "Three", "Four")


@click.command()
@click.option(
    "--roster", type=EXISTING_FILE, help="As for `grade`. [default: the term's, or four samples]"
)
@click.option(
    "--out",
    metavar="DIR",
    type=FOLDER,
    help="Where the work and the grades go. [default: results, term-results or sample-results]",
)
@course_option
@click.option(
    "--term",
    "term_file",
    type=EXISTING_FILE,
    help="Serve all its labs. [default: ./term.toml, where there is no course.toml]",
)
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
    term_file: Path | None,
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
    from autograder.server.app import create_lab_app
    from autograder.server.classroom import Classroom
    from autograder.server.host import Settings, open_host
    from autograder.server.term_app import create_term_app, marker_secrets
    from labs.machine import cores

    names, plan = marker_names(markers), _plan(term_file, course_file, steps, roster, out)
    students = _students(plan.roster, [plan.out, *(lab.results for lab in plan.labs if lab)])
    renewed = _named(renew, students)
    with listen(host, port) as listener:
        settings = Settings(
            _address(url, host, listener.getsockname()[1]),
            plan.title,
            plan.out,
            students,
            plan.roster.name if plan.roster else "",
            _protections(),
            names,
            max(2, jobs or cores()),  # so that one endless loop cannot have them all
            hide_names,
            new_links,
            extra_credit,
        )
        sites = {lab: built_site(policy, is_served=True) for lab, policy in plan.labs.items()}
        with open_host(settings) as server:
            rooms = [
                Classroom(server, it, sites.pop(lab), lab, plan.term)
                for lab, it in plan.labs.items()
            ]
            for student in renewed:
                server.renew(student)
            if plan.term and rooms[0].name:
                secrets = marker_secrets(server, names, new_links)
                app, page = create_term_app(plan.term, server, rooms, secrets), ""
            else:
                app, secrets, page = create_lab_app(rooms[0]), rooms[0].desk.staff.secrets, "board"
            desks = {name: f"{settings.address}{it}/{page}" for name, it in secrets.items()}
            _announce(server, renewed if plan.roster else students, desks)
            serve_until_stopped(app, listener, is_for_a_class=True)
            tell("All work is saved. Bringing grades.csv and the pages up to date.")
    if problem := max(room.grader.updater.problem for room in rooms):
        raise InputError(problem)


class _Plan(NamedTuple):
    title: str
    out: Path
    roster: Path | None
    term: "Term | None"
    labs: "dict[Lab | None, Policy]"  # one that is served by itself is under None


def _plan(
    term_file: Path | None,
    course_file: Path | None,
    steps: str | None,
    roster: Path | None,
    out: Path | None,
) -> _Plan:
    from autograder.policy.course_file import find_course, read_policy
    from autograder.term.term_file import TERM_FILE, read_term, term_of

    if term_file and (course_file or steps):
        raise click.UsageError("A term names its own courses: leave out --course and --steps.")
    is_found = course_file is None
    course_file = None if term_file else find_course(course_file)
    if term_file or (course_file is None and not steps and Path(TERM_FILE).is_file()):
        term = read_term(term_file or Path(TERM_FILE))
        term.roster()  # which finds any fault in it
        if not (roster or term.roster_file) or term.lab_in(out or term.usual_out):
            raise InputError(
                f"To be served, {term.file} needs a roster, and an --out that is no lab's."
            )
        term.require_courses()
        labs: dict[Lab | None, Policy] = {
            lab: _to_serve(read_policy(lab.course_file), lab.results) for lab in term.labs
        }
        return _Plan(term.title, out or term.usual_out, roster or term.roster_file, term, labs)
    policy = read_policy(course_file, steps)
    out = out or Path("results" if roster or policy.term else "sample-results")
    own = term_of(policy, course_file, out)
    roster = roster or (own and own.roster_file)
    return _Plan(policy.title, out, roster, own, {None: _to_serve(policy, out, is_found)})


def _to_serve(policy: "Policy", out: Path, is_found: bool = False) -> "Policy":
    """Where the course lists no steps, a lab that has been graded keeps those that counted.

    A course that `is_found` in the current folder, and was not named, may be there by a slip.
    """
    from autograder.gradebook.opening import GRADEBOOK_FILE, open_gradebook
    from autograder.grading.regrade_changes import course_changes, is_another_lab
    from autograder.policy.course_file import stored_policy
    from autograder.publishing.leaks import refuse_leaks
    from autograder.publishing.loose_ends import loose_ends

    run, course = None, policy.course
    if (out / GRADEBOOK_FILE).is_file():
        with open_gradebook(out, tell, is_a_glance=True) as book:
            run = book.last_run()
    if run:
        last = stored_policy(run.course, run.sections)
        if not (course.chosen or course.assignments):
            policy = replace(policy, course=course._replace(chosen=tuple(run.points)))
        if is_found and is_another_lab(last, policy, run.points):
            here = "this folder's is not the same lab" if policy.text else "this folder has none"
            raise InputError(
                f"{out} was graded by the course file of {last.title!r}, and {here}. Nothing was "
                "changed. Serve it from its own folder. To regrade it by another course, name "
                "that with --course."
            )
        if changed := course_changes(last.course, policy.course, *run.points):
            tell(f"Since {out} was graded, {', and '.join(changed)}. The work is checked again.")
    for line in loose_ends(policy.course):
        tell(line)
    refuse_leaks(policy)
    if doubt := policy.zone_doubt:
        tell(doubt)
    return policy


def _students(roster: Path | None, folders: list[Path]) -> "list[Student]":
    from autograder.gradebook.opening import GRADEBOOK_FILE, open_gradebook
    from autograder.roster.reading import read_roster
    from autograder.roster.students import Student

    if roster:
        return read_roster(roster).students
    samples = [Student(f"sample-{at:02}", f"Sample {it}") for at, it in enumerate(_SAMPLES, 1)]
    for out in (each for each in folders if (each / GRADEBOOK_FILE).exists()):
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


def _announce(server: "Host", students: "list[Student]", desks: dict[str, str]) -> None:
    settings, place = server.settings, urlsplit(server.address)
    size = count_text(len(settings.roster), "student" if settings.roster_name else "sample student")
    tell(f"{settings.title} is open for {size}. Ctrl+C closes it.")
    if place.hostname in (_LOOPBACK, "localhost"):
        tell("Only this machine can reach it. For a class, see --url in docs/online.md.")
    elif place.scheme == "http":
        tell("This is plain HTTP, so others on the network can read the links. Use HTTPS.")
    say(f"Students' links: {server.links.file}")
    for student in students:
        say(f"  {student.name or student.id}: {server.links.link_of(student)}")
    say("Staff, each with their own link:")
    for name, link in desks.items():
        say(f"  {name}: {link}")
