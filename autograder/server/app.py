"""The desk, the students' site and the LMS's way in, as one application."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from flask import Flask

from autograder.desk.app import add_desk, bare_app
from autograder.server.classroom import Classroom
from autograder.server.host import Host
from autograder.server.lti import desk_page
from autograder.server.staff_routes import add_to_desk, projector_routes
from autograder.server.student_routes import student_routes

if TYPE_CHECKING:
    from autograder.server.lti.connection import Connection


def create_lab_app(room: Classroom) -> Flask:
    """For a lab that is served by itself."""
    app = bare_app()
    return create_app(room, add_launching(app, room.host, [room]).get(room.name), app)


def create_app(room: Classroom, connection: "Connection | None", app: Flask | None = None) -> Flask:
    app = app or bare_app()
    add_to_desk(room)
    desk_page.add_to_desk(room, connection)
    add_desk(app, room.desk, room.address)
    app.register_blueprint(student_routes(room), url_prefix="/s/<secret>")
    app.register_blueprint(projector_routes(room), url_prefix="/projector")
    return app


def add_launching(app: Flask, host: Host, rooms: Sequence[Classroom]) -> "dict[str, Connection]":
    """The LMS knows one tool, whatever the number of labs. Without the extra, there is none."""
    if not find_spec("pylti1p3"):
        return {}
    from autograder.server.lti.connection import Connection
    from autograder.server.lti.launching import launch_routes

    connections = {room.name: Connection(room) for room in rooms}
    app.register_blueprint(launch_routes(host, [*connections.values()]), url_prefix="/lti")
    return connections
