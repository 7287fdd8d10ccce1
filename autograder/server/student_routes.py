"""All that a student's link leads to. Whose work a request is about comes only from that link."""

import base64
import json
import re
import threading
from collections import defaultdict
from pathlib import PurePosixPath
from typing import Any, TypeVar

from flask import Blueprint, Response, abort, g, jsonify, redirect, request, send_file
from flask.typing import ResponseReturnValue
from markupsafe import escape
from werkzeug.exceptions import HTTPException, TooManyRequests

from autograder.roster.students import Student
from autograder.server import student_views
from autograder.server.classroom import Classroom
from autograder.server.hand_ins import LARGEST_HAND_IN
from autograder.server.page_jobs import TYPED_PRELAB, is_code
from autograder.server.rate_limit import BYTES_FOR_ONE, RateLimit
from autograder.server.saved_work import MOST_KEYS
from autograder.server.syncing import Batch, exchange
from autograder.site.building import PAGE
from labs.errors import GraderError, InputError
from labs.workspace.programs import LARGEST_PRELAB

_Value = TypeVar("_Value")
_LARGEST_JSON = 2**21
_BROKEN = re.compile("[\ud800-\udfff]")  # halves of characters, which SQLite cannot hold
_COSTS = {
    "hand_in": 25,
    "receipts": 5,
    "standing": 5,
    "feedback": 10,
    "query": 10,
    "begin_job": 5,
    "history": 5,
}
_TYPES = {".js": "text/javascript", ".wasm": "application/wasm", ".html": "text/html"}
_TYPES |= {".txt": "text/plain", ".json": "application/json"}
# What each job may be told, by type. `Lab` has what they mean.
_JOBS: dict[str, dict[str, type]] = {
    "check": {"step": str},
    "trace": {"step": str, "which": str},
    "replay": {"step": str, "which": str},
    "run": {"step": str, "entropy": int, "began_ms": int, "typed": list},
    "unpack": {"chosen": list},
}
_NO_SUCH_LINK = (
    "This link does not work. It may be cut short, or your instructor may have made you a new one."
)
_UNCONFINED = "This server cannot run programs safely, so it runs none. Tell your instructor."


def student_routes(room: Classroom) -> Blueprint:
    routes, limit = Blueprint("student", __name__), RateLimit()
    handing_in: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
    page = (room.site / PAGE).read_text(encoding="utf-8")
    steps = {key.removeprefix("step:") for key in room.file_names}

    @routes.before_request
    def admit() -> ResponseReturnValue | None:
        g.student = room.links.student_of((request.view_args or {}).pop("secret"))
        if g.student is None:
            return _refusal(_NO_SUCH_LINK, 403)
        request.max_content_length = _LARGEST_JSON if request.is_json else LARGEST_HAND_IN
        limit.require(g.student.id)
        cost = _COSTS.get((request.endpoint or "").rpartition(".")[2], 1)
        limit.spend(g.student.id, cost + (request.content_length or 0) / BYTES_FOR_ONE)
        return None

    @routes.after_request
    def finish(response: Response) -> Response:
        if g.get("student"):
            limit.spend(g.student.id, (response.content_length or 0) / BYTES_FOR_ONE)
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    @routes.errorhandler(InputError)
    @routes.errorhandler(GraderError)
    @routes.errorhandler(HTTPException)
    def explain(error: Exception) -> ResponseReturnValue:
        if not isinstance(error, HTTPException):
            return _refusal(str(error), 503 if isinstance(error, GraderError) else 400)
        too_large = f"That is over {(request.max_content_length or 0) // 2**20} MB."
        return _refusal(
            too_large if error.code == 413 else str(error.description), error.code or 400
        )

    # The site

    @routes.get("")
    def without_its_slash() -> ResponseReturnValue:
        return redirect(f"{request.path.rpartition('/')[2]}/")

    @routes.get("/")
    @routes.get(f"/{PAGE}")
    def site() -> ResponseReturnValue:
        name = escape(g.student.name or g.student.id)
        storage = room.derived_name(f"the work of {g.student.id}")
        return page.replace("<body ", f'<body data-student="{name}" data-storage="{storage}" ', 1)

    @routes.get("/<path:name>")
    def site_file(name: str) -> ResponseReturnValue:
        if name not in room.site_files:
            abort(404)
        kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        response = send_file(room.site / name, kind, etag=False)
        if name.startswith("assets/"):
            response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
            # This binds the worker in which the student's program runs: it can reach no route.
            homes = f"{request.host}/", room.address
            only = " ".join(f"{home}{room.links.path_of(g.student)}assets/" for home in homes)
            policy = f"default-src 'none'; connect-src {only}; script-src {only} 'wasm-unsafe-eval'"
            response.headers["Content-Security-Policy"] = policy
        return response

    # Saved work

    @routes.post("/api/sync")
    def sync() -> ResponseReturnValue:
        """Takes the page's changes, and gives it those from elsewhere."""
        known, changes = _table("known", int), _table("changes", str, type(None))
        machine, step = _field("machine", str)[:40], _field("step", str)
        if _field("isActive", bool):
            room.lab_hour.note_here(g.student.id, step if step in steps else "")
        batch = Batch(machine, known, changes, stands_alone="standsAlone" in request.json)
        return jsonify(exchange(room, g.student, batch))

    @routes.get("/api/work")
    def lab_folder() -> ResponseReturnValue:
        room.work(g.student).keep_as_it_is()
        files, lab = room.files_of(g.student), room.derived_name("this lab")
        return jsonify(id=g.student.id, name=g.student.name, files=files, lab=lab)

    @routes.get("/api/history")
    def history() -> ResponseReturnValue:
        return jsonify(student_views.history(room.work(g.student), request.args.get("key", "")))

    @routes.get("/api/version/<int(max=9007199254740991):number>")
    def version(number: int) -> ResponseReturnValue:
        found = room.work(g.student).version(number) or abort(404, "That version is gone.")
        return jsonify(text=found.text)

    @routes.post("/api/clash-seen")
    def clash_seen() -> ResponseReturnValue:
        room.work(g.student).note_clash_seen(_field("key", str))
        return jsonify({})

    @routes.post("/api/attachment")
    def attach() -> ResponseReturnValue:
        request.max_content_length = LARGEST_PRELAB
        return jsonify(digest=room.store.put_file(g.student.id, request.get_data()))

    @routes.get("/api/attachment/<digest>")
    def attachment(digest: str) -> ResponseReturnValue:
        headers = {"Content-Disposition": "attachment", "Content-Security-Policy": "sandbox"}
        data = room.store.file(g.student.id, digest)
        return Response(data, content_type="application/octet-stream", headers=headers)

    # Checks that the browser cannot make

    @routes.post("/api/job")
    def begin_job() -> ResponseReturnValue:
        if room.tickets is None:
            raise GraderError(_UNCONFINED)
        do, files, given = _field("do", str), _table("files", str), _field("details", dict)
        if do not in _JOBS or not all(name == TYPED_PRELAB or is_code(name) for name in files):
            abort(400)
        details = {name: given.get(name, kind()) for name, kind in _JOBS[do].items()}
        is_sound = all(type(details[name]) is kind for name, kind in _JOBS[do].items())
        if not is_sound or details.get("step", next(iter(steps))) not in steps:
            abort(400)
        if do == "unpack":
            details["chosen"] = _decoded(details["chosen"])
        return jsonify(ticket=room.tickets.submit(g.student.id, do, files, details))

    @routes.route("/api/job/<int:ticket>", methods=["GET", "DELETE"])
    def job(ticket: int) -> ResponseReturnValue:
        if room.tickets is None:
            raise GraderError(_UNCONFINED)
        if request.method == "DELETE":
            room.tickets.cancel(g.student.id, ticket)
            return jsonify({})
        news = json.dumps(room.tickets.news(g.student.id, ticket), default=_encoded)
        return Response(news, mimetype="application/json")

    # Handing in, and afterwards

    @routes.post("/api/hand-in")
    def hand_in() -> ResponseReturnValue:
        """Their saved work, or else the zip that comes with the request."""
        student: Student = g.student
        if not handing_in[student.id].acquire(blocking=False):
            raise TooManyRequests("Your last hand-in is still on its way. Wait a moment.")
        try:
            if request.is_json:
                is_new, notes = room.hand_in_saved(student)
            else:
                is_new, notes = room.hand_in_zip(student, request.get_data())
        finally:
            handing_in[student.id].release()
        receipt = student_views.receipts(room, student)[0]
        due = student_views.standing_of(room, student).due_text
        return jsonify(receipt=receipt, isNew=is_new, notes=notes, course=room.stamp, due=due)

    @routes.get("/api/receipts")
    def receipts() -> ResponseReturnValue:
        return jsonify(student_views.receipts(room, g.student))

    @routes.get("/api/standing")
    def standing() -> ResponseReturnValue:
        own = student_views.standing_of(room, g.student)
        term = room.host.links.link_of(g.student) if room.name else ""
        return jsonify(text=f"{own.due_text} {own.late_days_text}".strip(), term=term)

    @routes.post("/api/help")
    def help_line() -> ResponseReturnValue:
        if _field("on", bool):
            step = _field("step", str)
            room.lab_hour.ask_for_help(g.student.id, step * (step in steps), _field("note", str))
        else:
            room.lab_hour.end_help(g.student.id)
        return jsonify(place=room.lab_hour.place_in_line(g.student.id))

    @routes.get("/feedback")
    def feedback() -> ResponseReturnValue:
        return student_views.feedback_page(room, g.student)

    @routes.post("/feedback")
    def query() -> ResponseReturnValue:
        item, text = request.form.get("item", ""), request.form.get("text", "")
        try:
            student_views.ask(room, g.student, item, text)
        except (InputError, GraderError) as error:
            return student_views.feedback_page(room, g.student, str(error), item, text), 400
        return redirect("feedback#queries", 303)

    return routes


def _refusal(problem: str, status: int) -> ResponseReturnValue:
    if "/api/" in request.path:
        return jsonify(problem=problem), status
    return Response(f"{problem}\n", status, mimetype="text/plain")


def _field(name: str, kind: type[_Value]) -> _Value:
    try:
        fields = request.get_json()
    except RecursionError:
        abort(400)
    value = fields.get(name) if isinstance(fields, dict) else None
    if not isinstance(value, kind) or (isinstance(value, str) and _BROKEN.search(value)):
        abort(400, f"The request's {name} is missing, or cannot be used. Reload the page.")
    return value


def _table(name: str, *kinds: type) -> dict[str, Any]:
    table = _field(name, dict)
    is_sound = all(not _BROKEN.search(key) and type(table[key]) in kinds for key in table)
    if len(table) > 10 * MOST_KEYS or not is_sound:
        abort(400, f"The request's {name} cannot be used. Reload the page.")
    return table


def _decoded(chosen: list[Any]) -> list[tuple[str, bytes]]:
    try:
        return [(str(name), base64.b64decode(data["base64"])) for name, data in chosen]
    except (ValueError, TypeError, LookupError):
        abort(400)


def _encoded(data: bytes) -> dict[str, str]:
    return {"base64": base64.b64encode(data).decode()}
