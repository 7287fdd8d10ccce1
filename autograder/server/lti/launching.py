"""A launch from the LMS, which ends at the student's own link or at a marker's."""

import json
import threading
import time
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, Response, jsonify, redirect, request
from flask.typing import ResponseReturnValue
from pylti1p3.contrib.flask import FlaskMessageLaunch, FlaskOIDCLogin, FlaskRequest
from pylti1p3.exception import LtiException, OIDCException, ToolConfException
from pylti1p3.launch_data_storage.base import LaunchDataStorage
from pylti1p3.registration import Registration

from autograder.roster.students import Directory
from autograder.server.host import Host
from autograder.server.lti.connection import SCORE_SCOPE, Connection, TimedSession
from autograder.server.lti.registration import Activity, Platform
from autograder.server.templating import templates
from labs.errors import InputError
from labs.text import printable

_CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
# Roles in this course alone. Someone who teaches elsewhere may be a student here.
_MEMBER = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_MARKERS = {f"{_MEMBER}#Instructor", f"{_MEMBER}/Instructor#TeachingAssistant", "Instructor"}
_LEARNERS = {f"{_MEMBER}#Learner", "Learner"}
_REFUSALS = LtiException, OIDCException, ToolConfException
_LIFETIME, _MOST_KEPT = 300, 20_000  # seconds; values


class _Memory(LaunchDataStorage[Any]):
    """One request's view of the values that all share. Checking a nonce uses it up."""

    def __init__(self, values: OrderedDict[object, tuple[float, Any]], lock: threading.Lock):
        self._values, self._lock = values, lock

    def can_set_keys_expiration(self) -> bool:
        return False

    def set_value(self, key: str, value: Any, exp: int | None = None) -> None:
        with self._lock:
            self._values[self.get_session_id(), key] = time.monotonic() + _LIFETIME, value
            if len(self._values) > _MOST_KEPT:
                self._values.popitem(last=False)

    def get_value(self, key: str) -> Any:
        ends, value = self._values.get((self.get_session_id(), key), (0, None))
        return value if ends > time.monotonic() else None

    def check_value(self, key: str) -> bool:
        with self._lock:
            ends, _ = self._values.pop((self.get_session_id(), key), (0, None))
        return ends > time.monotonic()


def launch_routes(host: Host, connections: Sequence[Connection]) -> Blueprint:
    connection = connections[0]  # they differ only in their activity
    routes, registration = Blueprint("lti", __name__), connection.registration
    values: OrderedDict[object, tuple[float, Any]] = OrderedDict()
    lock, roster = threading.Lock(), Directory(host.links.students.values())

    def page(name: str, status: int = 200, **values: Any) -> Response:
        template = templates().get_template(f"{name}.html")
        response = Response(template.render(title=host.settings.title, **values), status)
        # These hold no secret, and an LMS may show them in a frame.
        response.headers["Content-Security-Policy"] = "base-uri 'none'"
        response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"
        return response

    def registered() -> tuple[Platform, FlaskRequest]:
        if (platform := registration.platform) is None:
            raise InputError(
                "The lab does not know this LMS yet. Staff add it on the desk's LMS page."
            )
        return platform, FlaskRequest(request_is_secure=host.address.startswith("https:"))

    @routes.errorhandler(InputError)
    def refuse(error: InputError) -> ResponseReturnValue:
        return page("lti_refused", 403, problem=str(error))

    @routes.get("/")
    def to_register() -> ResponseReturnValue:
        return page("lti_register", address=host.address, key=connection.public_key)

    @routes.get("/keys")
    def keys() -> ResponseReturnValue:
        return jsonify(keys=[Registration.get_jwk(connection.public_key)])

    @routes.route("/login", methods=["GET", "POST"])
    def login() -> ResponseReturnValue:
        platform, asked = registered()
        if request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame"):
            return page("lti_framed", fields=request.values)
        begun = FlaskOIDCLogin(
            asked, connection.configuration(platform), launch_data_storage=_Memory(values, lock)
        )
        try:
            response: Response = begun.redirect(f"{host.address}lti/launch")
        except _REFUSALS:
            raise InputError("This is not the LMS that the lab is registered with.") from None
        return response

    @routes.post("/launch")
    def launch() -> ResponseReturnValue:
        platform, asked = registered()
        try:
            with TimedSession() as session:
                message = FlaskMessageLaunch(
                    asked,
                    connection.configuration(platform),
                    launch_data_storage=_Memory(values, lock),
                    requests_session=session,
                )
                message.set_public_key_caching(_Memory(values, lock))
                # The audience is checked below, and the platform's clock may be ahead of ours.
                message.set_jwt_verify_options(
                    {"verify_aud": False, "verify_iat": False, "require": ["exp", "sub"]}
                )
                claims: Any = message.validate().get_launch_data()
            is_ours = claims["aud"] in (platform.client_id, [platform.client_id])
            if not is_ours or claims.get("azp", platform.client_id) != platform.client_id:
                raise LtiException("It is meant for another tool.")
            return redirect(destination(claims), 303)
        except (*_REFUSALS, LookupError, TypeError, AttributeError, ValueError) as error:
            why = str(error)[:200] if isinstance(error, _REFUSALS) else "It cannot be read."
            raise InputError(
                f"The LMS's message was refused. Open the lab from the LMS again. ({why})"
            ) from None

    def destination(claims: dict[str, Any]) -> str:
        activity = _activity(claims)
        registration.note_launch(activity)
        rooms = {own.key: each.room for each in connections if (own := each.registration.activity)}
        if (room := rooms.get(activity.key)) is None:
            raise InputError(
                f"The lab's staff have not accepted “{activity.title}” yet. They do that on the "
                "desk's LMS page. Then open it again."
            )
        roles, ids = {*claims[f"{_CLAIM}roles"]}, _ids(claims)
        name = " ".join(printable(str(claims.get("name") or claims["sub"])).split())[:80]
        if roles & _MARKERS and not roles & _LEARNERS:
            return f"{room.address}{room.desk.staff.admit(f'{name} (LMS)')}/board"
        if not roles & _LEARNERS:
            raise InputError("The LMS has you as neither a student nor a teacher of this course.")
        label = ", ".join([name, *ids])[:300]
        student = registration.student_of(str(claims["sub"]), label, ids, roster)
        if student not in room.links.students:
            raise InputError(
                "You were not found on the lab's roster. Tell your instructor, who can match "
                "you on the desk's LMS page. Then open the lab again."
            )
        return room.links.link_of(room.links.students[student])

    return routes


def _activity(claims: dict[str, Any]) -> Activity:
    course, link = claims.get(f"{_CLAIM}context") or {}, claims[f"{_CLAIM}resource_link"]
    title = ": ".join(str(it.get("title") or it.get("id", ""))[:100] for it in (course, link))
    grades = claims.get(_GRADES) or {}
    column = grades.get("lineitem") if SCORE_SCOPE in grades.get("scope", ()) else ""
    return Activity(json.dumps([course.get("id"), link["id"]]), printable(title), str(column or ""))


def _ids(claims: dict[str, Any]) -> list[str]:
    """Only what a student cannot set for themselves, or what their LMS has confirmed."""
    found = (
        (claims.get(f"{_CLAIM}custom") or {}).get("student_id"),
        (claims.get(f"{_CLAIM}lis") or {}).get("person_sourcedid"),
        (claims.get(f"{_CLAIM}ext") or {}).get("user_username"),  # Moodle's
        claims.get("email"),
    )
    ids = (printable(str(each))[:100] for each in found if each)
    return [each for each in ids if not each.startswith("$")]  # a variable that it did not know
