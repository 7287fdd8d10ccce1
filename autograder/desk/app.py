"""The desk's addresses, and who may use them.

Every address starts with a marker's secret. There is no cookie, which a browser would also send
to any other server on the same machine.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, Response, abort, g, jsonify, redirect, request, send_from_directory
from flask.typing import ResponseReturnValue

from autograder.desk.changes import Saved, make_change
from autograder.desk.conflicts import OutOfDate, Unconfirmed
from autograder.desk.index import ClassIndex
from autograder.desk.output_updater import OutputUpdater
from autograder.desk.request import Request
from autograder.desk.staff import Staff
from autograder.desk.views import Views, problem_page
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
_NOT_ADMITTED = "Open your own link, as `autograder desk` printed it.\n"


def create_app(folder: Path, staff: Staff, updater: OutputUpdater, allow_extra: bool) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST
    index, one_at_a_time = ClassIndex(staff.handle_key, list(staff.secrets)), threading.Lock()
    with share_gradebook(folder) as book, book.transaction():
        index.refresh(book)

    @contextmanager
    def gradebook() -> Iterator[Gradebook]:
        with one_at_a_time, share_gradebook(folder) as book:
            yield book

    @contextmanager
    def views() -> Iterator[Views]:
        with gradebook() as book:
            with book.transaction():
                index.refresh(book)
            yield Views(book, index, staff, g.marker, request.args, updater.problem)

    @app.before_request
    def admit() -> Response | None:
        if request.path == "/favicon.ico":
            return Response(status=204)
        g.marker = staff.named_by((request.view_args or {}).pop("secret", ""))
        if g.marker is None or not _is_from_here():
            return Response(_NOT_ADMITTED, 403, mimetype="text/plain")
        return None

    @app.after_request
    def protect(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @app.errorhandler(InputError)
    @app.errorhandler(GraderError)
    def explain(error: Exception) -> ResponseReturnValue:
        status = 409 if isinstance(error, OutOfDate) else 400
        status = 503 if isinstance(error, GraderError) else status
        if request.method == "POST":
            button = error.button if isinstance(error, Unconfirmed) else ""
            return jsonify(problem=str(error), button=button), status
        return problem_page(str(error)), status

    @app.get("/<secret>/", defaults={"page": "queue"})
    @app.get("/<secret>/<any(mark, mistakes, unmatched, history):page>")
    def show(page: str) -> ResponseReturnValue:
        with views() as pages:
            return pages.render(page)

    @app.get("/<secret>/go")
    def go() -> ResponseReturnValue:
        with views() as pages:
            return redirect(pages.destination(), 303)

    @app.get("/<secret>/news")
    def news() -> ResponseReturnValue:
        with views() as pages:
            return jsonify(pages.news())

    @app.get("/<secret>/prelab")
    def prelab() -> ResponseReturnValue:
        file, part = request.args.get("file", ""), request.args.get("part", type=int)
        with views() as pages:
            name, media_type, data = pages.student.prelab_file(file, part)
        # Even an SVG that is opened by itself is then saved, and never run.
        headers = {
            "Content-Disposition": f'attachment; filename="{name}"',
            "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
        }
        return Response(data, content_type=media_type, headers=headers)

    @app.get("/<secret>/static/<name>")
    def script(name: str) -> ResponseReturnValue:
        # Named here, as Windows may have another type for .js in its registry.
        home = "../reports/templates" if name == "search.js" else "static"
        return send_from_directory(home, name, mimetype="text/javascript")

    @app.post("/<secret>/change")
    def change() -> ResponseReturnValue:
        fields = request.get_json()
        if not (isinstance(fields, dict) and all(type(it) is str for it in fields.values())):
            abort(400)
        with gradebook() as book, book.transaction(is_writing=True):
            if fields.get("action") == "hide-names":
                staff.hide_names(book, g.marker, bool(fields.get("on")))
                return jsonify(Saved([], [], [])._asdict())
            index.refresh(book)
            marker = Marker(index.results, g.marker, allow_extra)
            hides_names = staff.hides_names(book, g.marker)
            saved = make_change(Request(book, index, marker, fields, hides_names))
        updater.ask()
        return jsonify(saved._asdict())

    return app


def _is_from_here() -> bool:
    """Another site may link to the desk, as webmail does. It may do nothing else."""
    headers = request.headers
    if urlsplit(f"//{request.host}").hostname not in _OWN_HOSTS:
        return False
    if request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document":
        return True
    if site := headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    return headers.get("Origin") in (None, f"http://{request.host}")
