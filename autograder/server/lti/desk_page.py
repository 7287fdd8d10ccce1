"""The desk's LMS page: registering the platform, accepting the activity, and what has been sent."""

from typing import TYPE_CHECKING

from flask.typing import ResponseReturnValue

from autograder.desk.request import Request
from autograder.desk.views import Tab
from autograder.server.classroom import Classroom
from autograder.server.lti.registration import Platform
from autograder.server.templating import templates
from labs.extras import install_command

if TYPE_CHECKING:
    from autograder.server.lti.connection import Connection


def add_to_desk(room: Classroom, connection: "Connection | None") -> None:
    desk = room.desk
    desk.tabs.append(
        Tab("lms", "lms", "LMS", lambda: len(connection.passback.failures) if connection else 0)
    )

    @desk.routes.get("/lms")
    def lms() -> ResponseReturnValue:
        is_set_up = connection and connection.registration.activity
        standings = connection.passback.standings() if connection and is_set_up else {}
        with desk.views() as views:
            return views.render(
                "lms",
                templates(),
                room=room,
                lti=connection,
                blank=Platform(),
                standings=standings,
                install="" if connection else install_command("lti"),
            )

    if connection is None:
        return
    registration = connection.registration

    def register(asked: Request) -> None:
        registration.register(Platform(*map(asked.text, Platform._fields)))

    desk.actions |= {
        "register": register,
        "accept": lambda asked: registration.accept(asked.text("activity")),
        "match-account": lambda asked: registration.match(asked.text("user"), asked.row.student),
        "retry": lambda _: connection.passback.retry_now(),
    }
