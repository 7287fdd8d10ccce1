"""A queue: one item, for the whole class or a part of it, in the order in which it is marked."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import urlencode

from autograder.desk.index import ANY_ITEM, ClassIndex, Topic
from labs.errors import InputError

_FILTERS: dict[str, Topic] = {"share": "share", "by": "by", "entry": "entry", "mistake": "mistake"}


class Queue:
    def __init__(self, index: ClassIndex, query: Mapping[str, str], is_shuffled: bool) -> None:
        """`query` has an item, a section, and `only`, such as `share:Sam` or `mistake:no-loop`."""
        if not index.items:
            raise InputError("Nothing counts in this class, so there is nothing to mark.")
        self.item = query.get("item") or index.items[0]
        if self.item not in index.items:
            raise InputError(f"{self.item} does not count in the class as it now stands.")
        self.section, self.only = query.get("section", ""), query.get("only", "")
        # The roster's order would give hidden names away.
        self._rank: Any = index.handles.__getitem__ if is_shuffled else int
        self._index = index

        kind, _, value = self.only.partition(":")
        self._filters = [index.places(_FILTERS[kind], self.item, value)] if kind in _FILTERS else []
        self._filters += [index.places("section", ANY_ITEM, self.section)] if self.section else []
        if kind == "doubt":  # about any item, and however much is marked
            self._filters.append(index.places("doubt", ANY_ITEM))
            self.due = self.waiting = set.intersection(*self._filters)
        else:
            self.due = index.places("due", self.item).intersection(*self._filters)
            self.waiting = self.due - index.places("done", self.item)

    def everyone(self) -> list[int]:
        """With those who have nothing to mark."""
        return sorted(
            set(range(len(self._index.rows))).intersection(*self._filters), key=self._rank
        )

    def neighbour(self, place: int, is_forward: bool) -> int | None:
        order = sorted(self.due, key=self._rank)
        if is_forward:
            at = bisect_right(order, self._rank(place), key=self._rank)
        else:
            at = bisect_left(order, self._rank(place), key=self._rank) - 1
        return order[at] if 0 <= at < len(order) else None

    def next_unmarked(self, place: int | None, taken: Collection[str]) -> int | None:
        """It goes round to the start, and passes over the handles that other markers have open."""
        order = sorted(self.waiting - {place}, key=self._rank)
        at = 0 if place is None else bisect_right(order, self._rank(place), key=self._rank)
        handles = self._index.handles
        return next((it for it in order[at:] + order[:at] if handles[it] not in taken), None)

    def link(self, page: str, **changes: str) -> str:
        query = {"item": self.item, "section": self.section, "only": self.only} | changes
        return f"{page}?{urlencode({name: value for name, value in query.items() if value})}"
