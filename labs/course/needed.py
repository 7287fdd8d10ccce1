"""Which files under steps/ a step needs, as far as reading its code shows. None of it is run.

Only these reach students, so a backup or a draft that lies beside them does not.
"""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from labs.checking.languages import LANGUAGES
from labs.course.given import files_under, read_given
from labs.course.paths import PAGES, PICTURES

_MODULES = ("__init__.py", "checks.py", "pages.py", "quiz.py")
_STARTERS = tuple(f"starter{language.suffix}" for language in LANGUAGES.values())
_PROGRAMS = tuple(language.suffix for language in LANGUAGES.values())


def all_files(steps: Path) -> dict[str, Path]:
    """By their paths in steps/, in which a folder may be a link."""
    found = files_under(steps)
    for link in (each for each in steps.iterdir() if each.is_symlink() and each.name[0] != "."):
        found |= {f"{link.name}/{name}": file for name, file in files_under(link).items()}
    return found


def needed_files(steps: Path, names: Iterable[str], also: Collection[str] = ()) -> dict[str, Path]:
    """For the steps with these `names`. `also` has any more that they were seen to use."""
    there = all_files(steps)
    needed = {*also}
    for step in names:
        needed |= {f"{step}/{name}" for name in (*_MODULES, *PAGES, *_STARTERS)}
        needed |= {f"{step}/given/{name}" for name in read_given(steps / step)}
        needed |= {*_pictures(step, there)}
        roots = [f"{step}/{name}" for name in _MODULES]
        modules = _with_imports([*roots, *(name for name in also if name.endswith(".py"))], there)
        words = {word for tree in modules.values() for word in _path_parts(tree)}
        needed |= {*modules, *(name for name in there if _is_named(name, step, words))}
    return {name: there[name] for name in sorted(needed & there.keys())}


def _pictures(step: str, there: dict[str, Path]) -> Iterator[str]:
    pages = (there[page] for name in PAGES if (page := f"{step}/{name}") in there)
    text = unquote("\n".join(page.read_text("utf-8", errors="replace") for page in pages))
    for name in there:
        if name.startswith(f"{step}/") and name.lower().endswith(PICTURES):
            link = re.escape(name.removeprefix(f"{step}/"))
            if re.search(rf"""(\]\(<?|\]: +|src=\\?["'])(\./)?{link}(?![\w.])""", text):
                yield name


def _with_imports(roots: list[str], there: dict[str, Path]) -> dict[str, ast.AST]:
    """These modules, and all that they import at any depth, even inside a function."""
    modules: dict[str, ast.AST] = {}
    waiting = list(roots)
    while waiting:
        if (name := waiting.pop()) in modules or name not in there:
            continue
        try:
            modules[name] = ast.parse(there[name].read_bytes())
        except (SyntaxError, ValueError):  # whatever loads it says so, with the line
            modules[name] = ast.Pass()
        waiting += _imported(modules[name], PurePosixPath(name).parent.parts)
    return modules


def _imported(tree: ast.AST, package: tuple[str, ...]) -> Iterator[str]:
    """Each file that one of its relative imports could mean."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and 0 < node.level <= len(package) + 1:
            module = [*package[: len(package) + 1 - node.level], *(node.module or "").split(".")]
            for alias in node.names:
                parts = [part for part in (*module, alias.name) if part]
                for path in ("/".join(parts[: end + 1]) for end in range(len(parts))):
                    yield from (f"{path}.py", f"{path}/__init__.py")


def _path_parts(tree: ast.AST) -> Iterator[str]:
    """Its strings, cut at slashes. In an f-string each blank is a `*`, as in `case*.txt`."""
    for node in ast.walk(tree):
        text = ""
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            text = node.value
        elif isinstance(node, ast.JoinedStr):
            parts = (each.value if isinstance(each, ast.Constant) else "*" for each in node.values)
            text = "".join(map(str, parts))
        yield from re.split(r"[/\\]", text)


def _is_named(name: str, step: str, words: set[str]) -> bool:
    """Whether the code spells out this data file, and each folder on the way to it."""
    *folders, file = name.removeprefix(f"{step}/").split("/")
    if file.endswith(_PROGRAMS) or not words.issuperset(folders):
        return False
    # Beside checks.py, a bare `*.txt` would take in the author's notes as well.
    is_narrow = r".*\*.*\.\w+" if folders else r"\w.*\*.*\.\w+"
    patterns = (word for word in words if re.fullmatch(is_narrow, word))
    return file in words or any(fnmatchcase(file, pattern) for pattern in patterns)
