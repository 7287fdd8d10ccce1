"""A small Canvas on loopback, with its file store on another port.

It follows Canvas's API documentation for submissions, pagination, throttling and file uploads, and
its source for how a group is graded. No live service was compared with it.
"""

import itertools
import json
import re
import threading
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit

TOKEN = "7~SampleTokenForTheStandIn"
DUE = "2030-03-08T23:59:59Z"
ASSIGNMENT = "/api/v1/courses/1/assignments/5"
PAGE = 3  # Canvas caps per_page at a number that it does not state
HANG_UP = object()


def serve(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if (reply := answer(self)) is HANG_UP:
                return
            status, body, headers = reply
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_PUT = do_GET

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    return server


class Canvas:
    def __init__(self):
        self.assignment = {"id": 5, "course_id": 1, "name": "Lab 6", "points_possible": 10.0}
        self.assignment |= {"due_at": DUE, "group_category_id": None, "grading_type": "points"}
        self.users, self.work, self.groups, self.files, self.sections = {}, {}, {}, {}, []
        self.late_policy = None
        self.requests, self.store_headers = [], []
        self.interfere = lambda method, path, answer: answer()  # tests put their faults here
        self.upload_redirects = True  # or else it answers 201, which the docs allow too
        self._ids = itertools.count(9001)
        self._servers = serve(self._answer), serve(self._answer_as_store)
        self.site, self.store = (f"http://127.0.0.1:{it.server_port}" for it in self._servers)
        self.address = f"{self.site}/courses/1/assignments/5"

    def close(self):
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def enrol(self, user, name, section="A", group=None, **work):
        self.sections += [section] * (section not in self.sections)
        enrolment = {"type": "StudentEnrollment", "course_section_id": self.sections.index(section)}
        self.users[user] = {"id": user, "name": name, "sortable_name": name}
        self.users[user] |= {"login_id": f"sample-{user}", "enrollments": [enrolment]}
        self.work[user] = {
            **{"user_id": user, "assignment_id": 5, "cached_due_date": DUE, "excused": None},
            **{"score": None, "entered_score": None, "grade_matches_current_submission": True},
            **{"submission_history": [{"submitted_at": None}], "submission_comments": []},
        } | work
        if group:
            self.assignment["group_category_id"] = 3
            self.groups.setdefault(group, []).append(user)

    def upload(self, name, text):
        file = next(self._ids)
        self.files[file] = text.encode()
        url = f"{self.site}/files/{file}/download?verifier=secret-{file}"
        return {"id": file, "display_name": name, "size": len(self.files[file]), "url": url}

    def submit(self, user, *files, at="2030-03-08T12:00:00Z", **fields):
        """Each file is a name and its text, or else the result of `upload`."""
        files = [each if isinstance(each, dict) else self.upload(*each) for each in files]
        for work in (self.work[each] for each in self._group_of(user)):
            attempt = {"submitted_at": at, "late": at > work["cached_due_date"]}
            attempt |= {"submission_type": "online_upload", "attachments": files} | fields
            work["submission_history"].append(attempt)
            work["attempt"] = len(work["submission_history"]) - 1
            work["grade_matches_current_submission"] = work["score"] is None

    def scores(self):
        return {user: "EX" if it["excused"] else it["score"] for user, it in self.work.items()}

    def pages(self, user):
        """The files attached to the comments that a student sees beside their latest attempt."""
        work = self.work[user]
        latest = work.get("attempt", 1)
        comments = [it for it in work["submission_comments"] if it.get("attempt", 1) == latest]
        return [self.files[it].decode() for each in comments for it in each.get("files", [])]

    def changes(self):
        return [each for each in self.requests if each[0] != "GET"]

    def _group_of(self, user):
        return next((sorted(each) for each in self.groups.values() if user in each), [user])

    def _answer(self, request):
        url = urlsplit(request.path)
        self.requests.append((request.command, url.path))
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            error = {"errors": [{"message": "Invalid access token."}]}
            return 401, error, {"WWW-Authenticate": 'Bearer realm="canvas-lms"'}
        asked = parse_qs(url.query) | parse_qs(request.body.decode())
        route = f"{request.command} {url.path}"
        return self.interfere(request.command, url.path, lambda: self._route(route, asked))

    def _route(self, route, asked):
        number = int(([0, *re.findall("[0-9]+", route)])[-1])
        if route == f"GET {ASSIGNMENT}":
            return 200, self.assignment, {}
        if route == "GET /api/v1/courses/1/late_policy" and self.late_policy:
            return 200, {"late_policy": self.late_policy}, {}
        if route == f"PUT {ASSIGNMENT}/submissions/{number}":
            return self._update(number, {key: values[0] for key, values in asked.items()})
        if route == f"POST {ASSIGNMENT}/submissions/{number}/comments/files":
            return 200, {"upload_url": self.store, "upload_params": {"key": next(self._ids)}}, {}
        if route == f"GET /api/v1/files/{number}/create_success":
            return 200, {"id": number, "url": f"{self.site}/files/{number}/download"}, {}
        if route == f"GET /files/{number}/download" and number in self.files:
            return 302, b"", {"Location": f"{self.store}/{number}"}
        optional = {"submission_history", "submission_comments", "enrollments"}
        left_out = optional - set(asked.get("include[]", []))
        lists = {
            "courses/1/sections": [{"id": at, "name": it} for at, it in enumerate(self.sections)],
            "courses/1/search_users": list(self.users.values()),
            "courses/1/assignments/5/submissions": list(self.work.values()),
            "group_categories/3/groups": [
                {"id": at, "name": it} for at, it in enumerate(self.groups)
            ],
        }
        for at, members in enumerate(self.groups.values()):
            lists[f"groups/{at}/users"] = [self.users[each] for each in members]
        if (items := lists.get(route.removeprefix("GET /api/v1/"))) is None:
            return 404, {"errors": [{"message": "The specified resource does not exist."}]}, {}
        start = int(asked.get("page", ["at:0"])[0].removeprefix("at:"))
        query = urlencode(asked | {"page": f"at:{start + PAGE}"}, doseq=True)
        link = f'<{self.site}{route.removeprefix("GET ")}?{query}>; rel="next"'
        page = [{key: it[key] for key in it.keys() - left_out} for it in items[start:][:PAGE]]
        return 200, page, {"link": link} if items[start + PAGE :] else {}

    def _update(self, user, asked):
        if "submission[excuse]" in asked:
            self.work[user].update(excused=True, score=None, entered_score=None)
        if "submission[posted_grade]" in asked:
            is_alone = self.assignment.get("grade_group_students_individually")
            graded = [user] if is_alone else self._group_of(user)
            graded = [each for each in graded if each == user or not self.work[each]["excused"]]
            points = float(asked["submission[posted_grade]"])
            for work in (self.work[each] for each in graded):
                deducted = work.get("points_deducted", 0)
                work.update(entered_score=points, score=points - deducted, excused=False)
                work["grade_matches_current_submission"] = True
            user = graded[0]  # as in Canvas, the reply and any comment are now this member's
        if "comment[text_comment]" in asked:
            comment = {
                "id": next(self._ids),
                "author_id": 1,
                "attempt": int(asked.get("comment[attempt]", 1)),
                "comment": asked["comment[text_comment]"],
            }
            comment["files"] = [int(asked["comment[file_ids][]"])]
            self.work[user]["submission_comments"].append(comment)
        return 200, self.work[user], {}

    def _answer_as_store(self, request):
        self.store_headers.append(str(request.headers))
        if request.command == "GET":
            return 200, self.files[int(request.path[1:])], {}
        kind = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
        key, file = BytesParser().parsebytes(kind + request.body).get_payload()  # the file is last
        number = int(key.get_payload())
        self.files[number] = file.get_payload(decode=True)
        location = f"{self.site}/api/v1/files/{number}/create_success"
        if self.upload_redirects:
            return 303, b"", {"Location": location}
        return 201, {"location": location}, {"Location": location}
