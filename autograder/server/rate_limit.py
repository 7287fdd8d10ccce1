"""How much one student may ask of the server. A page in use needs about a tenth of it."""

import time

from werkzeug.exceptions import TooManyRequests

REFILL, BURST = 10, 200  # a second, and at once. A plain request costs 1.
BYTES_FOR_ONE = 500_000


class RateLimit:
    def __init__(self) -> None:
        self._full_at: dict[str, float] = {}  # by student

    def require(self, student: str) -> None:
        wait = self._full_at.get(student, 0) - time.monotonic() - BURST / REFILL
        if wait > 0:
            raise TooManyRequests(
                f"That is too many requests. Wait {int(wait) + 1} s, and try again.",
                retry_after=int(wait) + 1,
            )

    def spend(self, student: str, cost: float) -> None:
        self._full_at[student] = (
            max(self._full_at.get(student, 0), time.monotonic()) + cost / REFILL
        )
