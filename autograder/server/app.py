"""The desk, the students' site and the LMS's way in, as one application."""

from importlib.util import find_spec

from flask import Flask

from autograder.desk import app as desk
from autograder.server.classroom import Classroom
from autograder.server.lti import desk_page
from autograder.server.staff_routes import add_to_desk, projector_routes
from autograder.server.student_routes import student_routes


def create_app(room: Classroom) -> Flask:
    add_to_desk(room)
    connection = None
    if find_spec("pylti1p3"):
        from autograder.server.lti.connection import Connection
        from autograder.server.lti.launching import launch_routes

        connection = Connection(room)
    desk_page.add_to_desk(room, connection)
    app = desk.create_app(room.desk, room.address)
    app.register_blueprint(student_routes(room), url_prefix="/s/<secret>")
    app.register_blueprint(projector_routes(room), url_prefix="/projector")
    if connection:
        app.register_blueprint(launch_routes(room, connection), url_prefix="/lti")
    return app
