"""A term on one server. Each lab is served as it is alone, under its name. This adds one link for
each student and each marker, which leads to them all."""

import hmac
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, abort, jsonify, redirect
from flask.typing import ResponseReturnValue
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from autograder.desk.app import bare_app
from autograder.policy.lateness import due_time
from autograder.roster.students import Student
from autograder.server.app import add_launching, create_app
from autograder.server.classroom import Classroom
from autograder.server.host import Host
from autograder.server.rate_limit import RateLimit
from autograder.server.student_views import Standing, standing_of
from autograder.server.templating import templates
from autograder.term.term_file import Term


class LabLine(NamedTuple):
    room: Classroom
    link: str
    standing: Standing


def marker_secrets(host: Host, names: Sequence[str], renew: bool) -> dict[str, str]:
    with host.store.writing():
        kept = {} if renew else host.store.setting("markers") or {}
        kept = {name: secrets.token_hex(16) for name in names} | kept
        host.store.put_setting("markers", kept)
    return {name: kept[name] for name in names}


def create_term_app(
    term: Term, host: Host, rooms: Sequence[Classroom], markers: Mapping[str, str]
) -> Flask:
    app, limit = bare_app(), RateLimit()
    rooms = sorted(rooms, key=lambda room: due_time(room.policy.course))
    connections = add_launching(app, host, rooms)
    labs: dict[str, Any] = {
        f"/{room.name}": create_app(room, connections.get(room.name)) for room in rooms
    }
    by_name = DispatcherMiddleware(app.wsgi_app, labs)

    def dispatch(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        """A link from when its lab was served alone has no lab's name, and must go on working."""
        first, second, *_ = f"{environ['PATH_INFO']}//".split("/")[1:]
        for room in rooms:
            if room.links.student_of(second) if first == "s" else room.desk.staff.named_by(first):
                environ["PATH_INFO"] = f"/{room.name}{environ['PATH_INFO']}"
                break
        return by_name(environ, respond)

    app.wsgi_app = dispatch  # type: ignore[assignment, method-assign]

    def student_of(secret: str, cost: int) -> Student:
        student = host.links.student_of(secret) or abort(404)
        limit.require(student.id)
        limit.spend(student.id, cost)
        return student

    def lines_of(student: Student) -> Iterator[LabLine]:
        for room in (each for each in rooms if student.id in each.links.students):
            link = f"../../{room.name}/{room.links.path_of(student)}"
            yield LabLine(room, link, standing_of(room, student))

    @app.get("/s/<secret>")
    def without_its_slash(secret: str) -> ResponseReturnValue:
        return redirect(f"../{host.links.path_of(student_of(secret, 1))}")

    @app.get("/s/<secret>/")
    def own_labs(secret: str) -> ResponseReturnValue:
        student = student_of(secret, 2 * len(rooms))
        lines, page = [*lines_of(student)], templates().get_template("own_term.html")
        late_days = max((line.standing.late_days for line in lines), default=0)
        used = sum(line.standing.late_days_used for line in lines)
        return page.render(
            title=term.title, student=student, lines=lines, late_days=late_days, used=used
        )

    @app.get("/s/<secret>/api/work")
    def for_a_terminal(secret: str) -> ResponseReturnValue:
        student = student_of(secret, 1)
        own = (room for room in rooms if student.id in room.links.students)
        lines = [f"  labs init {it.name} --course {it.links.link_of(student)}" for it in own]
        problem = "That link is for the whole term. Each lab has a folder of its own:"
        return jsonify(problem="\n".join([problem, *lines])), 400

    @app.get("/<secret>/")
    def desks(secret: str) -> ResponseReturnValue:
        given = secret.encode(errors="replace")
        owners = (it for it, own in markers.items() if hmac.compare_digest(own.encode(), given))
        marker = next(owners, None) or abort(404)
        page = templates().get_template("desks.html")
        return page.render(title=term.title, marker=marker, rooms=rooms)

    return app
