"""One student's uploads, however many attempts they were, as the work to grade."""

from collections import Counter
from datetime import UTC

from autograder.intake.limits import Refused
from autograder.intake.names import ARCHIVE, code_name, is_prelab, is_scaffolding, step_mentioned
from autograder.intake.prelabs import is_blank
from autograder.intake.programs import choose_programs
from autograder.intake.unpack import File, Unpacked, arrival_of
from autograder.intake.unplaced import find_unplaced
from autograder.intake.uploads import Upload
from autograder.intake.versions import drop_older_attempts, name_order, newest
from autograder.intake.work import Prelab, Unplaced, Work, last_arrival

_SEVERAL = "If these are several students, move their work up beside the others'."


def read_work(uploads: list[Upload]) -> Work:
    """The latest attempt that holds programs, whole, and the pre-labs of every attempt."""
    attempts: dict[object, list[Upload]] = {}
    for place, upload in enumerate(uploads):
        sender = upload.label.sender
        attempt = place if sender.system == "folder" else (sender, upload.label.time)
        attempts.setdefault(attempt, []).append(upload)
    works = [(parts[0], _read_attempt(parts)) for parts in attempts.values()]
    if not works:
        return Work()

    serious = [(first, work) for first, work in works if work.programs or work.refusal] or works
    recent = newest(serious, lambda pair: _timestamp(*pair))
    first, latest = max(recent, key=lambda pair: (_rank(pair[0]), _timestamp(*pair)))
    if len(serious) > 1:
        latest.notes.append(f"Of {len(serious)} attempts, the latest was graded.")
        if any(_rank(each) == _rank(first) and _differ(work, latest) for each, work in recent):
            doubt = f"{first.node.name} was graded, but another attempt is just as recent."
            for step, program in latest.programs.items():
                latest.programs[step] = program._replace(doubt=doubt)
        refusals = [work.refusal for _, work in serious if work.refusal and work is not latest]
        latest.warnings += [f"Another attempt was refused. {each}" for each in refusals]
        earlier = {step for _, work in serious for step in _worked_on(work)}
        if (lost := sorted(earlier - set(latest.programs))) and not latest.refusal:
            latest.warnings.append(f"Only an earlier attempt holds {', '.join(lost)}.")

    # A pre-lab that came with several attempts arrived with the first of them.
    prelabs: dict[bytes, Prelab] = {}
    for _, work in sorted(works, key=lambda pair: _timestamp(*pair)):
        for prelab in work.prelabs:
            prelabs.setdefault(prelab.data, prelab)
    latest.prelabs = list(prelabs.values())
    latest.unplaced = _joined(
        [work.unplaced for _, work in works if work is latest or not work.programs]
    )
    return latest


def _joined(parts: list[Unplaced]) -> Unplaced:
    return Unplaced(
        sorted({name for part in parts for name in part.programs}),
        sorted({name for part in parts for name in part.documents}),
    )


def _read_attempt(uploads: list[Upload]) -> Work:
    work = Work(arrival=last_arrival([arrival_of(upload, upload.node) for upload in uploads]))
    try:
        unpacked = Unpacked(uploads)
    except Refused as refusal:
        work.refusal = str(refusal)
        return work
    prelabs = [file for file in unpacked.files if is_prelab(file.name)]
    prelabs = [file for file in prelabs if not is_blank(file.name, file.data)]
    prelabs.sort(key=lambda file: (file.number, file.sent))
    work.prelabs = [Prelab(file.name, file.data, file.arrival) for file in prelabs]
    sources = [file for file in unpacked.files if not is_prelab(file.name)]
    work.programs, used = choose_programs(drop_older_attempts(sources, work.notes), work.notes)
    if used:
        work.arrival = last_arrival([file.arrival for file in used])
    work.warnings += unpacked.notes
    work.unplaced = find_unplaced(sources, used, unpacked.others)
    if len(unpacked.submitted_as) > 1:
        work.warnings.append(f"It holds zips from {', '.join(unpacked.submitted_as)}. {_SEVERAL}")
    elif not unpacked.submitted_as and (copies := _most_copies(sources)) > 3:
        work.warnings.append(f"It holds the same step in {copies} folders. {_SEVERAL}")
    _account_for_the_rest(work, unpacked, sources)
    return work


def _account_for_the_rest(work: Work, unpacked: Unpacked, sources: list[File]) -> None:
    """Whatever gave no program is an unreadable step, a warning, or a refusal."""
    for step, reason in unpacked.unreadable.items():
        if step and step not in _worked_on(work):
            work.unreadable[step] = reason
            work.programs.pop(step, None)
        elif work.programs:
            work.warnings.append(reason)
        else:
            work.refusal = reason
    unused = [file.name for file in sources if _is_own(file.name)] + unpacked.others
    if work.programs:
        unused = [name for name in unused if step_mentioned(name) not in ("", *work.programs)]
        unused = [name for name in unused if not is_scaffolding(name)]
    elif archives := [name for name in unused if ARCHIVE.search(name)]:
        work.refusal = f"{archives[0]} is not a zip, the one kind of archive that can be opened."
    if unused and not work.refusal:
        work.warnings.append(f"No step's program was found in: {', '.join(unused[:8])}.")


def _rank(upload: Upload) -> tuple[str, object]:
    """Orders attempts that arrived together, as they seem to once a folder has been copied."""
    made = upload.label.time or upload.made
    return made.isoformat() if made else "", name_order(upload.node.name)


def _most_copies(files: list[File]) -> int:
    places = {(code.step, file.folder) for file in files if (code := code_name(file.name))}
    return max(Counter(step for step, _ in places if step).values(), default=0)


def _is_own(name: str) -> bool:
    code = code_name(name)
    return code is None or code.name != "cstdlib.py"


def _worked_on(work: Work) -> set[str]:
    return {step for step, program in work.programs.items() if not program.is_starter}


def _differ(one: Work, other: Work) -> bool:
    files = [{step: each.files for step, each in work.programs.items()} for work in (one, other)]
    return files[0] != files[1]


def _timestamp(first: Upload, work: Work) -> float:
    time = work.arrival.time
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp() if time else first.node.saved
