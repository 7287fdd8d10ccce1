"""What the page asks of the checker. Each request brings all the student's own files, as text.

They are put in a folder, so that what follows is what `labs` does in a lab folder.
The class server answers in the same way, for what a browser cannot run.
"""

import re
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from labs import steps
from labs.browser import archives
from labs.browser.channel import Interpreter, InterpreterChannel
from labs.browser.frames import frames_of
from labs.checking.mistakes import Failed
from labs.checking.plans import Plan
from labs.checking.program import Program
from labs.checking.results import Finding
from labs.checking.running.programs import program_for
from labs.checking.running.python.children import in_place_of_children
from labs.checking.running.python.program import PythonProgram
from labs.checking.sources import Sources
from labs.course.course import Course, has_prelab
from labs.course.file_names import prelab_name
from labs.course.paths import as_source_file, write_tree
from labs.errors import GraderError, InputError
from labs.reporting.html import finding_html, report_html
from labs.workspace.folder import Folder
from labs.workspace.packing import pack
from labs.workspace.programs import begun_steps
from labs.workspace.submission import write_submission

Answer = dict[str, Any]


class Lab:
    def __init__(self, course: Course, folder: Path, interpreter: Interpreter | None = None):
        """With no `interpreter`, programs run in confined children."""
        self.course, self.folder, self.interpreter = course, folder, interpreter
        if interpreter:
            in_place_of_children(lambda: InterpreterChannel(interpreter))

    def answer(self, do: str, files: dict[str, str], details: dict[str, Any]) -> Answer:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        write_tree({n: text.encode(errors="replace") for n, text in files.items()}, self.folder)
        try:
            answer: Answer = getattr(self, do)(**details)
        except (InputError, GraderError) as error:
            return {"refusal": str(error)}
        return answer

    def check(self, step: str) -> Answer:
        sources = self._sources(step)
        report = steps.check(step, sources, course=self.course)
        share = (report.score or 0) / (report.max_score or 1)
        findings = [check.finding for check in report.problems if check.finding]
        return {
            "report": report.to_json(),
            "points": None if report.score is None else self.course.points(step) * share,
            "used": list(sources.files),
            "html": report_html(report, with_style=False),
            "marks": _marks(findings[:1]),
            "hint": self.course.step(step).first_hint(sources.language, report),
            "mistake": findings[0].title if findings else "",
        }

    def run(
        self, step: str, entropy: int, began_ms: int, typed: Sequence[tuple[str, int]]
    ) -> Answer:
        """`typed` has each answer so far, with its time. An interpreter's output goes straight to
        the page, and a child's is in the answer."""
        own, sources = self.course.step(step), self._sources(step)
        given, printed = own.given(sources.language), ""
        if interpreter := self.interpreter:
            times = [int(ms) * 10**6 for _, ms in typed]
            channel = partial(InterpreterChannel, interpreter, times)
            program: Program = PythonProgram(sources, given, own.functions, channel)
        else:
            program = program_for(sources, given, own.functions)
        try:
            program.prepare()
            answers = tuple(text for text, _ in typed)
            (run,) = program.play([Plan(0, int(began_ms) * 10**6, int(entropy), answers)])
            printed = "" if interpreter else "".join(run.pieces[len(typed) :])
            finding = run.ending and run.ending.finding
            if run.ending and run.ending.kind == "asked":
                return {"asks": True, "html": "", "marks": [], "printed": printed}
        except Failed as failed:
            finding = failed.finding
        finally:
            program.close()
        shown = _shown(finding and own.in_course_words(finding, sources.language))
        return shown | {"printed": printed}

    def replay(self, step: str, which: str) -> Answer:
        lines, finding = steps.replay(step, self._sources(step), course=self.course, **_read(which))
        if finding:
            return _shown(finding._replace(excerpt=lines or finding.excerpt, replay="", trace=None))
        return _shown(None) | {"output": "".join(f"{line.text}\n" for line in lines)}

    def trace(self, step: str, which: str) -> Answer:
        trace = steps.trace(step, self._sources(step), course=self.course, **_read(which))
        frames = list(frames_of(trace))
        return {
            "title": trace.title,
            "ending": trace.ending,
            "frames": frames,
            "focus": trace.focus,
        }

    def hand_in(self, student_id: str, attached: Sequence[tuple[str, bytes]]) -> Answer:
        self._attach(attached)
        self._give(self.course.assigned())
        folder = Folder(self.folder, self.course)
        begun = begun_steps(folder)
        files, roles = pack(folder, begun)
        if not files:
            prelab = "no pre-lab, and " * has_prelab(self.course)
            problem = f"There is nothing to hand in: {prelab}no step is begun."
            raise InputError(" ".join([problem, *folder.warnings]))
        receipt = write_submission(student_id, files, self.folder / "out", self.course, roles)
        if has_prelab(self.course) and not folder.prelab():
            folder.warn("No pre-lab is in the zip." if self.interpreter else "It has no pre-lab.")
        return {
            "name": receipt.path.name,
            "data": receipt.path.read_bytes(),
            "sha256": receipt.sha256,
            "files": list(files),
            "notes": folder.warnings,
        }

    def unpack(self, chosen: Sequence[tuple[str, bytes]]) -> Answer:
        paths = (path for path in self.folder.rglob("*") if as_source_file(path.name))
        in_page = {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}
        files = [(name, bytes(data)) for name, data in chosen]
        return archives.unpack(files, self.course, in_page)._asdict()

    def _attach(self, attached: Sequence[tuple[str, bytes]]) -> None:
        """They are the pre-lab, whatever they are called."""
        for number, (name, data) in enumerate(attached, 1):
            suffix = re.sub("[^a-z0-9]", "", Path(name).suffix.lower())[:10]
            proper = prelab_name(name[-80:]) or f"prelab.{suffix or 'txt'}"
            while (self.folder / proper).exists():
                proper = proper.replace("prelab.", f"prelab.{number}.", 1)
            (self.folder / proper).write_bytes(data)

    def _give(self, names: Sequence[str]) -> None:
        for name in names:
            write_tree(
                self.course.step(name).given(self.course.language_in_page(name)), self.folder
            )

    def _sources(self, step: str) -> Sources:
        self._give([step])
        return Sources.of(self.folder / self.course.file_in_page(step))


def _read(which: str) -> dict[str, int]:
    """A command's option, such as `--seed 7` or `--case 7`."""
    return {name: int(number) for name, number in re.findall(r"--(seed|case) (-?\d+)", which)}


def _shown(finding: Finding | None) -> Answer:
    findings = [finding] if finding else []
    return {"asks": False, "html": "".join(map(finding_html, findings)), "marks": _marks(findings)}


def _marks(findings: Sequence[Finding]) -> list[dict[str, Any]]:
    """The lines to point at in the editor."""
    return [
        {"file": each.file, "line": each.line, "note": each.note or finding.title}
        for finding in findings
        for each in finding.lines
    ]
