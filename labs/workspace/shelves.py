"""A student's files by the paths that a program could use for them. A path may have versions."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from labs.checking.sources import Sources
from labs.course.paths import is_safe_path


class File(Protocol):
    """On disk, in a zip or in a notebook's cell."""

    @property
    def folder(self) -> tuple[str, ...]: ...
    @property
    def name(self) -> str: ...
    @property
    def data(self) -> bytes: ...


F = TypeVar("F", bound=File)


def path_of(file: File) -> str:
    return "/".join((*file.folder, file.name))


class Shelves(Generic[F]):
    """`names_of` gives all that a file may be called by its neighbours. More may be on `disk`."""

    def __init__(
        self, files: Sequence[F], names_of: Callable[[F], Iterable[str]], disk: Path | None
    ) -> None:
        self._files, self._names_of, self._disk = files, names_of, disk

    def versions(self, user: F, path: str) -> list[F]:
        return self._by_folder.get(user.folder, {}).get(path, [])

    def read(
        self, file: F, name: str, choose: Callable[[F, str], F | None]
    ) -> tuple[Sources, dict[str, F]]:
        """`file` as the program `name`, and the version of each path that was chosen for it."""
        paths = self._by_folder.get(file.folder, {})
        shelf = _Shelf({name: file}, paths, lambda path: choose(file, path))
        sources = Sources(name, shelf, self._disk)
        return sources, {path: shelf.chosen[path] for path in sources.files if path in shelf.chosen}

    @cached_property
    def _by_folder(self) -> dict[tuple[str, ...], dict[str, list[F]]]:
        """A program can use the files in its own folder, and those below it."""
        folders: dict[tuple[str, ...], dict[str, list[F]]] = {}
        for file in self._files:
            for depth in range(len(file.folder) + 1):
                paths = folders.setdefault(file.folder[:depth], {})
                for name in [file.name] if file.folder[depth:] else self._names_of(file):
                    paths.setdefault("/".join((*file.folder[depth:], name)), []).append(file)
        return folders


class _Shelf(Mapping[str, bytes], Generic[F]):
    """A file is chosen and read only when it is asked for."""

    def __init__(
        self, chosen: dict[str, F], paths: Collection[str], choose: Callable[[str], F | None]
    ) -> None:
        self.chosen, self._paths, self._choose = chosen, paths, choose

    def __getitem__(self, path: str) -> bytes:
        is_new = path not in self.chosen and path in self._paths and is_safe_path(path)
        if is_new and (file := self._choose(path)):
            self.chosen[path] = file
        return self.chosen[path].data

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)
