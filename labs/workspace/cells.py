"""The files that a notebook's `%%writefile` cells stand for, however the cells were shuffled."""

import posixpath
import re
from pathlib import Path
from typing import NamedTuple

from labs.course.course import Course
from labs.course.paths import is_safe_path
from labs.workspace.ipynb import Cell, has_own_text, read_cells
from labs.workspace.starters import is_starter

_MAGIC = re.compile(r"%%(?:writefile|file)(?:\s+(.*))?")
_WORD = re.compile(r""""[^"]*"|'[^']*'|\S+""")
# A line of a cell that only runs or checks a program.
_NO_PROGRAM = re.compile(r"$|[#%!]|from labs|import labs|check\(")
_APPEND = ("-a", "--append")
_OUTSIDE = re.compile(r"/|~|\$|\{|\.\./|[A-Za-z]:")


class CellFiles(NamedTuple):
    files: dict[str, str]  # a safe relative path, with forward slashes -> its text
    warnings: tuple[str, ...]
    rivals: dict[str, str]  # for a file that another cell may as well be, why
    has_stray_work: bool  # it writes no work, but other cells hold something of the student's


class _Piece(NamedTuple):
    cell: Cell
    name: str
    text: str
    appends: bool
    doubt: str  # why Jupyter would not have written it beside the notebook, if so


def written_files(data: bytes, course: Course) -> CellFiles:
    """Read a notebook's bytes."""
    return files_in_cells(read_cells(data), course)


def files_in_cells(cells: list[Cell], course: Course) -> CellFiles:
    warnings: list[str] = []
    pieces: dict[str, list[_Piece]] = {}
    for cell in cells:
        if piece := _read_piece(cell, warnings):
            pieces.setdefault(piece.name, []).append(piece)
    folders = {str(folder) for name in pieces for folder in Path(name.lower()).parents}
    files = {}
    rivals: dict[str, str] = {}
    for name, found in pieces.items():
        if str(Path(name.lower())) in folders:
            warnings.append(f"{name} was left out: another cell uses that name for a folder.")
        else:
            files[name], doubt = _assemble(found, course, warnings)
            rivals |= {name: doubt} if doubt else {}
    writers = {piece.cell for found in pieces.values() for piece in found}
    others = [cell for cell in cells if cell not in writers]
    has_stray_work = has_own_text(list(filter(_may_be_a_program, others)) if files else others)
    has_stray_work &= all(is_starter(name, text, course) for name, text in files.items())
    return CellFiles(files, tuple(warnings), rivals, has_stray_work)


def _may_be_a_program(cell: Cell) -> bool:
    lines = cell.source.split("\n")
    return cell.is_code and not all(_NO_PROGRAM.match(line.strip()) for line in lines)


def _read_piece(cell: Cell, warnings: list[str]) -> _Piece | None:
    lines = cell.source.split("\n")
    start = next((at for at, line in enumerate(lines) if line.strip()[:1] not in ("", "#")), 0)
    magic = _MAGIC.fullmatch(lines[start].strip())
    if not magic:
        if cell.is_code and any(_MAGIC.fullmatch(line.strip()) for line in lines):
            warnings.append(f"Cell {cell.number} was left out: %%writefile must be its first line.")
        elif cell.is_code and cell.is_answer:
            warnings.append(f"Cell {cell.number} was left out: its %%writefile line is missing.")
        return None

    words = _WORD.findall(re.split(r"\s#", magic[1] or "")[0])
    paths = [word.strip("\"'") for word in words if word not in _APPEND]
    path = posixpath.normpath(paths[0].replace("\\", "/")) if len(paths) == 1 else ""
    name = posixpath.basename(path) if _OUTSIDE.match(path) else path
    if not is_safe_path(name):
        if cell.is_code:
            warnings.append(
                f"Cell {cell.number} was left out: %%writefile needs one plain file name."
            )
        return None

    doubt = ""
    if not cell.is_code:
        doubt = "is not a code cell"
    elif name != path:
        doubt = "writes to another folder"
    elif any(line.strip() for line in lines[:start]):
        doubt = "has a comment above its %%writefile line"
    # Jupyter takes the first line's indent off the whole cell, and ends it with a newline.
    indent = lines[start][: lines[start].index("%")]
    text = "\n".join(line.removeprefix(indent) for line in lines[start + 1 :])
    ending = "" if text.endswith("\n") or not text else "\n"
    return _Piece(cell, name, text + ending, appends=len(paths) < len(words), doubt=doubt)


def _assemble(pieces: list[_Piece], course: Course, warnings: list[str]) -> tuple[str, str]:
    """The file's text, and the doubt, if nothing shows which of its versions was meant."""
    name, doubt = pieces[0].name, ""
    # Run counts start again with each kernel, so times are better where every run has one.
    timed = all(piece.cell.run_time for piece in pieces if piece.cell.run_count)

    def when_run(piece: _Piece) -> tuple[str, int, int]:
        cell = piece.cell
        return cell.run_time if timed and cell.run_count else "", cell.run_count, cell.number

    copies = [piece for piece in pieces if not piece.appends]
    extras = [piece for piece in pieces if piece.appends]
    chosen = []
    if copies:
        worked_on = copies
        if differ := len({piece.text.strip() for piece in copies}) > 1:
            worked_on = [
                each for each in copies if not is_starter(name, each.text, course)
            ] or copies
        base = max(worked_on, key=lambda piece: (not piece.doubt, when_run(piece)))
        if differ:
            warnings.append(_explain_choice(base, copies, worked_on))
            rivals = [each for each in worked_on if each.text.strip() != base.text.strip()]
            # A pasted cell may keep its run count, and then that shows nothing either.
            if any(
                when_run(each)[:2] == when_run(base)[:2] and bool(each.doubt) == bool(base.doubt)
                for each in rivals
            ):
                doubt = f"Cells {_numbers(worked_on)} differ, and cell {base.cell.number} was used."
        chosen = [base]
        ran_after = [p for p in extras if p.cell.run_count and when_run(p) > when_run(base)]
        belong = {*ran_after, *_placed_under(base, pieces)}
        if left_out := [piece for piece in extras if piece not in belong]:
            warnings.append(f"Cell {_numbers(left_out)} was left out: it adds to an older {name}.")
        extras = [piece for piece in extras if piece in belong]
        if len(ran_after) == len(extras):
            extras.sort(key=when_run)
    else:
        warnings.append(f"Cell {_numbers(extras)} adds to {name}, but no cell starts that file.")

    distinct = {piece.text: piece for piece in extras}
    if len(distinct) < len(extras):
        warnings.append(f"A copied cell adds the same lines to {name} again. They were used once.")
    chosen += distinct.values()
    warnings += [
        f"Cell {piece.cell.number} {piece.doubt}, but was read as {name} all the same."
        for piece in chosen
        if piece.doubt
    ]
    return "".join(piece.text for piece in chosen), doubt


def _placed_under(base: _Piece, pieces: list[_Piece]) -> list[_Piece]:
    """The `-a` cells whose nearest start above (or the first of all) is a copy of `base`."""
    wanted = base.text.strip()
    is_copy = next(piece for piece in pieces if not piece.appends).text.strip() == wanted
    under = []
    for piece in pieces:
        if not piece.appends:
            is_copy = piece.text.strip() == wanted
        elif is_copy:
            under.append(piece)
    return under


def _explain_choice(base: _Piece, copies: list[_Piece], worked_on: list[_Piece]) -> str:
    used = base.text.strip()
    rivals = [piece for piece in worked_on if piece.text.strip() != used]
    if not rivals:
        reason = "the one with your work in it"
    elif all(piece.doubt for piece in rivals) and not base.doubt:
        reason = "the one that Jupyter would write here"
    else:
        reason = "the one run last" if base.cell.run_count else "the last of them"
    return (
        f"Cells {_numbers(copies)} hold different versions of {base.name}. "
        f"Cell {base.cell.number} was used, as {reason}. Delete the ones you do not want."
    )


def _numbers(pieces: list[_Piece]) -> str:
    return ", ".join(str(piece.cell.number) for piece in pieces[:10]) + ", ..." * (len(pieces) > 10)
