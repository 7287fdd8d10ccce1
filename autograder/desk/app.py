"""The desk's addresses, and who may use them.

Every address starts with a marker's secret. There is no cookie, which a browser would also send
to any other server on the same machine.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType
from urllib.parse import urlsplit

from flask import (
    Blueprint,
    Flask,
    Response,
    abort,
    g,
    jsonify,
    redirect,
    request,
    send_from_directory,
)
from flask.typing import ResponseReturnValue

from autograder.desk.changes import ACTIONS, Saved, make_change
from autograder.desk.conflicts import OutOfDate, Unconfirmed
from autograder.desk.index import ClassIndex
from autograder.desk.output_updater import OutputUpdater
from autograder.desk.request import Request
from autograder.desk.staff import Staff
from autograder.desk.views import Tab, Views, problem_page
from autograder.gradebook.book import Gradebook
from autograder.gradebook.opening import share_gradebook
from autograder.grading.marking import Marker
from labs.errors import GraderError, InputError

_OWN_HOSTS = ("127.0.0.1", "localhost", "::1")
_LARGEST_REQUEST = 2**16
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NOT_ADMITTED = "Open your own link, exactly as it was given to you.\n"


class Desk:
    """A server adds its own `routes`, `tabs` and `actions`, before `add_desk`."""

    def __init__(self, folder: Path, staff: Staff, updater: OutputUpdater, allow_extra: bool):
        self.folder, self.staff, self.updater, self.allow_extra = (
            folder,
            staff,
            updater,
            allow_extra,
        )
        self.index, self._lock = ClassIndex(staff.handle_key, list(staff.secrets)), threading.Lock()
        self.actions: dict[str, Callable[[Request], None]] = dict(ACTIONS)
        self.tabs = [
            Tab("queue", "./", "Queue"),
            Tab("mistakes", "mistakes", "Mistakes"),
            Tab("unmatched", "unmatched", "Unmatched", lambda: len(self.index.unmatched)),
            Tab("history", "history", "History"),
        ]
        self.routes = _routes(self)
        with self.class_now():
            pass

    @contextmanager
    def gradebook(self) -> Iterator[Gradebook]:
        with self._lock, share_gradebook(self.folder) as book:
            yield book

    @contextmanager
    def class_now(self, may_be_stale: bool = False) -> Iterator[tuple[Gradebook, ClassIndex]]:
        with self.gradebook() as book:
            if not may_be_stale:
                with book.transaction():
                    self.index.refresh(book)
            yield book, self.index

    @contextmanager
    def views(self, may_be_stale: bool = False) -> Iterator[Views]:
        with self.class_now(may_be_stale) as (book, index):
            problem = self.updater.problem
            yield Views(book, index, self.staff, g.marker, request.args, problem, self.tabs)


class _App(Flask):
    def log_exception(
        self,
        exc_info: tuple[type, BaseException, TracebackType] | tuple[None, None, None],
    ) -> None:
        """Flask's own would log the address, with its secret."""
        self.logger.error(f"Exception on {request.url_rule}", exc_info=exc_info)


def create_app(desk: Desk) -> Flask:
    app = bare_app()
    add_desk(app, desk)
    return app


def add_desk(app: Flask, desk: Desk, address: str = "") -> None:
    """`address` is the server's own, if it has one besides this machine's."""

    @desk.routes.before_request
    def admit() -> None:
        g.marker = desk.staff.named_by((request.view_args or {}).pop("secret", ""))
        if not (g.marker and _is_from_here(address)):
            abort(404)

    app.register_blueprint(desk.routes, url_prefix="/<secret>")


def bare_app() -> Flask:
    """Whatever it does not have, it refuses in the same words."""
    app = _App(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST

    @app.errorhandler(404)
    def refuse(_: Exception) -> Response:
        return Response(_NOT_ADMITTED, 403, mimetype="text/plain")

    @app.before_request
    def redirect_nothing() -> None:
        if request.routing_exception:
            abort(404)

    @app.get("/favicon.ico")
    def icon() -> ResponseReturnValue:
        return Response(status=204)

    @app.after_request
    def protect(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    return app


def _routes(desk: Desk) -> Blueprint:
    routes, staff, index = Blueprint("desk", __name__), desk.staff, desk.index

    @routes.errorhandler(InputError)
    @routes.errorhandler(GraderError)
    def explain(error: Exception) -> ResponseReturnValue:
        status = 409 if isinstance(error, OutOfDate) else 400
        status = 503 if isinstance(error, GraderError) else status
        if request.method == "POST":
            button = error.button if isinstance(error, Unconfirmed) else ""
            return jsonify(problem=str(error), button=button), status
        return problem_page(str(error)), status

    @routes.get("/", defaults={"page": "queue"})
    @routes.get("/<any(mark, mistakes, unmatched, history):page>")
    def show(page: str) -> ResponseReturnValue:
        with desk.views() as pages:
            return pages.render(page)

    @routes.get("/go")
    def go() -> ResponseReturnValue:
        with desk.views() as pages:
            return redirect(pages.destination(), 303)

    @routes.get("/news")
    def news() -> ResponseReturnValue:
        with desk.views() as pages:
            return jsonify(pages.news())

    @routes.get("/prelab")
    def prelab() -> ResponseReturnValue:
        file, part = request.args.get("file", ""), request.args.get("part", type=int)
        with desk.views() as pages:
            name, media_type, data = pages.student.prelab_file(file, part)
        # Even an SVG that is opened by itself is then saved, and never run.
        headers = {
            "Content-Disposition": f'attachment; filename="{name}"',
            "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
        }
        return Response(data, content_type=media_type, headers=headers)

    @routes.get("/static/<name>")
    def script(name: str) -> ResponseReturnValue:
        # Named here, as Windows may have another type for .js in its registry.
        home = "../reports/templates" if name == "search.js" else "static"
        return send_from_directory(home, name, mimetype="text/javascript")

    @routes.post("/change")
    def change() -> ResponseReturnValue:
        fields = request.get_json()
        if not (isinstance(fields, dict) and all(type(it) is str for it in fields.values())):
            abort(400)
        with desk.gradebook() as book, book.transaction(is_writing=True):
            if fields.get("action") == "hide-names":
                staff.hide_names(book, g.marker, bool(fields.get("on")))
                return jsonify(Saved([], [], [])._asdict())
            index.refresh(book)
            marker = Marker(index.results, g.marker, desk.allow_extra)
            hides_names = staff.hides_names(book, g.marker)
            saved = make_change(Request(book, index, marker, fields, hides_names), desk.actions)
        desk.updater.ask()
        return jsonify(saved._asdict())

    return routes


def _is_from_here(address: str) -> bool:
    """Another site may link to the desk, as webmail does. It may do nothing else."""
    headers, public = request.headers, urlsplit(address)
    if urlsplit(f"//{request.host}").hostname not in (*_OWN_HOSTS, public.hostname or ""):
        return False
    if request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document":
        return True
    if site := headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    own = None, f"http://{request.host}", f"{public.scheme}://{public.netloc}"
    return headers.get("Origin") in own
