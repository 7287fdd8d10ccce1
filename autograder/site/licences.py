"""licences.txt: the licence of all that a site ships.

Pyodide's npm package holds none for what it is built from, so those are kept in licences/.
"""

from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from autograder.site.tools import HERE

_KEPT = HERE / "licences"
_NOT_SHIPPED = ("@esbuild/", "@types/", "esbuild", "ws")


def licences(packages: Path) -> bytes:
    """`packages` is the node_modules that the site is built from."""
    parts = [f"== {name}\n\n".encode() + text for name, text in _texts(packages)]
    # A host may not say that a .txt is UTF-8, and the mark makes a browser read it so.
    return b"\n".join(["\ufeff".encode() + (_KEPT / "README.txt").read_bytes(), *parts])


def _texts(packages: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(_KEPT.glob("*.txt")):
        if file.stem != "README":
            yield file.stem, file.read_bytes()
    for path in metadata.files("chardet") or ():
        if path.name.startswith("LICENSE"):
            yield "chardet", path.read_binary()
    for file in sorted([*packages.glob("*/LICENSE"), *packages.glob("@*/*/LICENSE")]):
        name = file.parent.relative_to(packages).as_posix()
        if not name.startswith(_NOT_SHIPPED):
            yield name, file.read_bytes()
