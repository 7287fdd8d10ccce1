"""What the desk gains on a server: the board, work as it stands, releasing, and the queries."""

import hmac
import time
import zlib
from collections import Counter
from datetime import UTC, datetime
from functools import partial
from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from autograder.desk.request import Request
from autograder.desk.views import Tab, Views
from autograder.reports.code_views import listing_of
from autograder.roster.students import Student
from autograder.server import page_jobs
from autograder.server.classroom import Classroom
from autograder.server.fair_queue import FOR_STAFF
from autograder.server.growth import HEIGHT, WIDTH, growth_of
from autograder.server.hand_ins import ungraded
from autograder.server.lab_hour import shared_mistakes
from autograder.server.student_views import receipts, time_text
from autograder.server.templating import templates
from labs.course.course import PRELAB
from labs.errors import GraderError, InputError

_LONGEST_LOOK = 35  # seconds


def add_to_desk(room: Classroom) -> None:
    desk, lab_hour, handing_back = room.desk, room.lab_hour, room.handing_back
    routes, steps = desk.routes, room.policy.course.assigned()
    desk.tabs.insert(0, Tab("board", "board", "Board", lambda: len(lab_hour.help_line)))
    desk.tabs.append(Tab("releasing", "feedback", "Feedback", handing_back.open_count))

    def render(views: Views, page: str, **values: Any) -> str:
        def when(seconds: float) -> str:
            return time_text(room, datetime.fromtimestamp(seconds, UTC))

        more = {"room": room, "steps": steps, "now": time.time(), "when": when}
        return views.render(page, templates(), minutes=_minutes, **more, **values)

    def student_of(views: Views | Request) -> Student:
        row = views.row if isinstance(views, Request) else views.student.row
        if row.student.id not in room.links.students:
            raise InputError("That student is not on the roster.")
        return room.links.students[row.student.id]

    @routes.get("/board")
    def board() -> ResponseReturnValue:
        seats = lab_hour.seats()
        here = {seat.student for seat in seats}
        line = [each for each in lab_hour.help_line if each.student in room.links.students]
        # It asks again every few seconds, and needs only the names.
        with desk.views(may_be_stale=True) as views:
            return render(
                views,
                "board",
                seats=seats,
                away=[student for student in room.links.students if student not in here],
                projector=room.derived_name("projector"),
                line=line,
                on_step=Counter(seat.step for seat in seats),
                mistakes=shared_mistakes(seats),
                handed_in=room.hand_ins.last_numbers(),
            )

    @routes.get("/live")
    def live() -> ResponseReturnValue:
        with desk.views(may_be_stale=True) as views:
            student = student_of(views)
        files, work = room.files_of(student), room.work(student)
        begun = [step for step in (PRELAB, *steps) if room.file_names[f"step:{step}"] in files]
        wanted = request.args.get("step") or lab_hour.last_step(student.id)
        step = wanted if wanted in begun else next(reversed(begun), "")
        turn = request.args.get("turn", 0, type=int)
        look, problem = _look(room, student, step, files, turn) if step in steps else (None, "")
        name = room.file_names.get(f"step:{step}", "")
        used = look.answer.get("used", [name]) if look else [name]
        marks = look.answer.get("marks", []) if look else []
        lines = {(each["file"], each["line"]) for each in marks}
        history = work.history(f"step:{step}")
        with desk.views(may_be_stale=True) as views:
            return render(
                views,
                "live",
                student=student,
                begun=begun,
                step=step,
                turn=turn,
                look=look,
                report=Markup(look.answer.get("html", "") if look else ""),
                problem=problem or (look.answer.get("refusal", "") if look else ""),
                listings=[listing_of(it, files[it], lines) for it in used if it in files],
                width=WIDTH,
                height=HEIGHT,
                growth=history and growth_of(history, _starter(room, step)),
                request=next((it for it in lab_hour.help_line if it.student == student.id), None),
                receipts=receipts(room, student),
            )

    @routes.get("/feedback")
    def feedback() -> ResponseReturnValue:
        with desk.views() as views:
            waiting = ungraded(room.store, views.book)
            rows = [views.index.row_of(student) for student in room.links.students]
            held: dict[str, list[int]] = {}
            for row in rows:
                why = handing_back.why_held(row, row.student.id not in waiting)
                held.setdefault(why, []).append(views.index.place_of_id(row.student.id))
            queries = [it for it in handing_back.queries() if it.student in room.links.students]
            return render(
                views,
                "releasing",
                held=held,
                unsent=[
                    it.id for it in room.links.students.values() if room.has_more_to_hand_in(it)
                ],
                unmarked=sum(row.grade.status == "unmarked" for row in rows),
                last=max(room.hand_ins.last_numbers().values(), default=0),
                queries=sorted(queries, key=lambda each: bool(each.answer)),
            )

    def release(asked: Request) -> None:
        """Of the hand-ins that there were when the page was drawn."""
        handing_back.release(asked.number("last") if asked.text("last") else None)

    def answer(asked: Request) -> None:
        handing_back.answer(asked.number("query"), asked.text("text"), asked.marker.name)

    def new_link(asked: Request) -> None:
        asked.confirm("Their old link will stop working. Their work stays.", "Make a new link")
        room.host.renew(student_of(asked))

    desk.actions |= {
        "helped": lambda asked: lab_hour.end_help(student_of(asked).id),
        "new-link": new_link,
        "release": release,
        "answer": answer,
    }


def projector_routes(room: Classroom) -> Blueprint:
    """Its address is on the wall for all to read, so it has a secret that opens nothing else."""
    routes = Blueprint("projector", __name__)

    @routes.get("/<secret>")
    def show(secret: str) -> ResponseReturnValue:
        if not hmac.compare_digest(secret.encode(), room.derived_name("projector").encode()):
            abort(404)
        seats = room.lab_hour.seats()
        counts = Counter(seat.step for seat in seats)
        steps = [step for step in (PRELAB, *room.policy.course.assigned()) if counts[step]]
        return (
            templates()
            .get_template("projector.html")
            .render(
                title=room.policy.title,
                here=len(seats),
                waiting=len(room.lab_hour.help_line),
                on_step=[(step, counts[step]) for step in steps],
                mistakes=shared_mistakes(seats),
            )
        )

    return routes


def _look(
    room: Classroom, student: Student, step: str, files: dict[str, str], turn: int
) -> tuple[page_jobs.Look | None, str]:
    if room.queue is None:
        return None, "Programs cannot be confined on this machine, so it was not run."
    seed = zlib.crc32(f"{student.id} {turn}".encode(errors="replace")) % 900_000 + 100_000
    call = partial(page_jobs.look, room.published, step, files, seed)
    job = room.queue.submit(f"the desk, at {student.id}", call, FOR_STAFF)
    try:
        return job.result(_LONGEST_LOOK), ""
    except TimeoutError:
        job.cancel()
        return None, "Its check is taking long. Reload the page to try again."
    except (GraderError, InputError, RuntimeError, OSError) as error:
        return None, f"It could not be checked: {error}"


def _starter(room: Classroom, step: str) -> str:
    course = room.policy.course
    return "" if step == PRELAB else course.step(step).starter(course.language_in_page(step))


def _minutes(seconds: float) -> str:
    minutes = int(seconds // 60)
    return f"{minutes // 60} h {minutes % 60} min" if minutes >= 60 else f"{minutes} min"
