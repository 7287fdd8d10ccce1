"""One student's uploads, however many attempts they were, as the work to grade."""

from collections import Counter

from autograder.intake.limits import MOST_ATTEMPTS, MOST_BYTES, Budget, Refused
from autograder.intake.names import ARCHIVE
from autograder.intake.programs import place_files
from autograder.intake.unpack import File, Unpacked, arrival_of
from autograder.intake.uploads import Upload
from autograder.intake.versions import name_order, newest
from autograder.intake.work import HandIn, Prelab, Unplaced, last_arrival
from labs.course.course import Course
from labs.course.file_names import code_name, is_scaffolding, step_mentioned

_SEVERAL = "If these are several students, move their work up beside the others'."
_MOST_REMARKS = 20

_Attempt = tuple[Upload, HandIn]  # its first upload, and all that it holds


def read_work(uploads: list[Upload], course: Course, keeps_all: bool = False) -> HandIn:
    """The latest attempt that holds programs, whole, and the pre-labs of every attempt."""
    if not uploads:
        return HandIn()
    attempts, unread = _read_attempts(uploads, course)
    with_work = [each for each in attempts if each[1].programs or each[1].refusal] or attempts
    recent = newest(with_work, _timestamp)
    first, latest = max(recent, key=lambda each: (_rank(each[0]), _timestamp(each)))
    others = [(upload, work) for upload, work in with_work if work is not latest]
    if others:
        _mention_others(latest, [work for _, work in others])
    if any(upload.label.sender.system == "folder" for upload in uploads):  # anyone could claim it
        latest.earlier |= {upload.node.name: work for upload, work in others if work.programs}
    elif keeps_all:
        latest.earlier |= _as_it_stood(uploads, course)

    doubt = ""
    if any(_rank(each) == _rank(first) and _differ(work, latest) for each, work in recent):
        doubt = f"{first.node.name} was graded, but another attempt is just as recent."
    elif len({each.node.owner for each, _ in with_work} - {None}) > 1:
        doubt = f"{first.node.name} was graded, but another attempt is from a different account."
    elif len({each.label.unread_time or each.label.time for each in uploads}) > 1 and (
        time := max(each.label.unread_time for each in uploads)
    ):
        doubt = f"The time {time!r} cannot be read, so it is not known which work is the latest."
    elif unread:
        doubt = f"{first.node.name} was graded. {unread:,} earlier attempts were too many to read."
    for step, program in latest.programs.items():
        latest.programs[step] = program._replace(doubt=doubt or program.doubt)
    if unread and not latest.programs:
        latest.refusal = latest.refusal or f"There are too many attempts: {unread:,} were not read."

    # A pre-lab that came with several attempts arrived with the first of them.
    prelabs: dict[bytes, Prelab] = {}
    for _, work in sorted(attempts, key=_timestamp):
        for prelab in work.prelabs:
            prelabs.setdefault(prelab.data, prelab)
    latest.prelabs = list(prelabs.values())
    latest.submitted_as = sorted({each for _, work in attempts for each in work.submitted_as})
    latest.documents = {each for _, work in attempts for each in work.documents}
    unplaced = [work.unplaced for _, work in attempts if work is latest or not work.programs]
    latest.unplaced = Unplaced(
        sorted({name for part in unplaced for name in part.programs}),
        sorted({name for part in unplaced for name in part.documents}),
    )
    latest.notes, latest.warnings = _cut_short(latest.notes), _cut_short(latest.warnings)
    return latest


def _as_it_stood(uploads: list[Upload], course: Course) -> dict[str, HandIn]:
    """The work after each earlier time that an LMS took some in. Some uploads add to the last."""
    times = sorted({each.label.time for each in uploads if each.label.time})[-MOST_ATTEMPTS:-1]
    works = {
        f"the one of {time:%d %b %Y, %H:%M}": read_work(
            [each for each in uploads if each.label.time and each.label.time <= time], course
        )
        for time in times
    }
    return {name: work for name, work in works.items() if work.programs}


def _read_attempts(uploads: list[Upload], course: Course) -> tuple[list[_Attempt], int]:
    """The latest first, until the limits are reached; and how many were left unread."""
    grouped: dict[object, list[Upload]] = {}
    for place, upload in enumerate(uploads):
        sender = upload.label.sender
        if sender.system == "folder":
            attempt: object = (sender, upload.label.time) if upload.label.prefix else place
        else:  # numbered uploads add to one another, as in Canvas and Brightspace
            attempt = sender, None if upload.label.number else upload.label.time
        grouped.setdefault(attempt, []).append(upload)
    attempts: list[_Attempt] = []
    spent = 0
    for parts in sorted(
        grouped.values(), key=lambda parts: _order_unopened(parts[0]), reverse=True
    ):
        if len(attempts) == MOST_ATTEMPTS or spent > MOST_BYTES:
            break
        budget = Budget()
        attempts.append((parts[0], _read_attempt(parts, course, budget)))
        spent += min(budget.data, MOST_BYTES)
    return attempts, len(grouped) - len(attempts)


def _mention_others(latest: HandIn, others: list[HandIn]) -> None:
    latest.notes.append(f"Of {len(others) + 1} attempts, the latest was graded.")
    latest.warnings += [f"Another attempt was refused. {it.refusal}" for it in others if it.refusal]
    earlier = {step for work in others for step in _worked_on(work)}
    if (lost := sorted(earlier - set(latest.programs))) and not latest.refusal:
        latest.warnings.append(f"Only an earlier attempt holds {', '.join(lost)}.")


def _read_attempt(uploads: list[Upload], course: Course, budget: Budget) -> HandIn:
    work = HandIn(arrival=last_arrival([arrival_of(upload, upload.node) for upload in uploads]))
    try:
        unpacked = Unpacked(uploads, course, budget)
    except Refused as refusal:
        work.refusal = str(refusal)
        return work
    except MemoryError:
        work.refusal = "It is too large for this machine's memory."
        return work
    used = place_files(unpacked, course, work)
    sources = unpacked.sources
    if used:
        work.arrival = last_arrival([file.arrival for file in used])
    work.warnings += unpacked.notes
    work.submitted_as, work.documents = list(unpacked.submitted_as), unpacked.documents
    label = uploads[0].label
    if not (sources or work.prelabs or any(work.unplaced)) and label.sender.system != "folder":
        work.unplaced = Unplaced([label.file or uploads[0].node.name])  # it was handed in, even so
    if len(work.submitted_as) > 1:
        work.warnings.append(f"It holds zips from {', '.join(work.submitted_as[:8])}. {_SEVERAL}")
    elif not work.submitted_as and (copies := _most_copies(sources, course)) > 3:
        work.warnings.append(f"It holds the same step in {copies} folders. {_SEVERAL}")
    _account_for_the_rest(work, unpacked, used, course)
    return work


def _account_for_the_rest(
    work: HandIn, unpacked: Unpacked, used: list[File], course: Course
) -> None:
    """What could not be opened may hold any step, so it leaves no step at zero."""
    spare = [file.name for file in unpacked.sources if file not in used]
    unused = [name for name in spare if _is_own(name, course)] + unpacked.others
    unreadable = dict(unpacked.unreadable)
    for name in filter(ARCHIVE.search, unused):
        unreadable[""] = f"{name} is not a zip, the one kind of archive that can be opened."
    for step, reason in unreadable.items():
        if step in _worked_on(work):
            work.warnings.append(reason)
        elif step:
            work.unreadable[step] = reason
            work.programs.pop(step, None)
        else:
            work.refusal = reason
            work.programs = {step: it for step, it in work.programs.items() if not it.is_starter}
    if work.programs:
        unused = [
            name for name in unused if step_mentioned(name, course) not in ("", *work.programs)
        ]
        unused = [name for name in unused if not is_scaffolding(name)]
    if unused and not work.refusal:
        work.warnings.append(f"No step's program was found in: {', '.join(unused[:8])}.")


def _rank(upload: Upload) -> tuple[str, object]:
    """Orders attempts that arrived together, as they seem to once a folder has been copied."""
    made = upload.label.time or upload.made
    return made.isoformat() if made else "", name_order(upload.node.name)


def _order_unopened(upload: Upload) -> tuple[float, object]:
    return _timestamp((upload, HandIn(arrival=arrival_of(upload, upload.node)))), _rank(upload)


def _timestamp(attempt: _Attempt) -> float:
    upload, work = attempt
    return work.arrival.order or upload.node.saved


def _most_copies(files: list[File], course: Course) -> int:
    places = {(code.step, file.folder) for file in files if (code := code_name(file.name, course))}
    return max(Counter(step for step, _ in places if step).values(), default=0)


def _is_own(name: str, course: Course) -> bool:
    code = code_name(name, course)
    return code is None or code.name != "cstdlib.py"


def _worked_on(work: HandIn) -> set[str]:
    return {step for step, program in work.programs.items() if not program.is_starter}


def _differ(one: HandIn, other: HandIn) -> bool:
    files = [{step: each.files for step, each in work.programs.items()} for work in (one, other)]
    return files[0] != files[1]


def _cut_short(remarks: list[str]) -> list[str]:
    left = len(remarks) - _MOST_REMARKS
    return remarks[:_MOST_REMARKS] + [f"... and {left:,} more."] * (left > 0)
