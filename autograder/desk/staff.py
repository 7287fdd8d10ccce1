"""The markers at the desk: their secret links, what each is looking at, and who sees names."""

import hmac
import secrets
import time
from collections.abc import Sequence

from autograder.gradebook.book import Gradebook

_VISIT = 12 * 3600  # seconds
_AWAY_AFTER = 90  # seconds. A page in a background tab may report only once a minute.


class Staff:
    def __init__(
        self, book: Gradebook, names: Sequence[str], renew: bool, always_hide_names: bool
    ) -> None:
        """The secrets are kept in the gradebook, so that open pages outlive a restart."""
        with book.transaction(is_writing=True):
            kept = {} if renew else book.setting("desk_secrets") or {}
            kept = {name: secrets.token_hex(16) for name in names} | kept
            book.put_setting("desk_secrets", kept)
            self.handle_key: str = book.setting("desk_handle_key") or secrets.token_hex(16)
            book.put_setting("desk_handle_key", self.handle_key)
        self.secrets: dict[str, str] = {name: kept[name] for name in names}
        self.always_hide_names = always_hide_names
        self._guests: dict[str, tuple[str, float]] = {}  # each one's secret, and when it ends
        self._open_pages: dict[str, tuple[str, str, float]] = {}

    def admit(self, name: str) -> str:
        """A secret for a marker whom the LMS has signed in. It lasts a working day."""
        secret, ends = self._guests.get(name, ("", 0))
        now = time.monotonic()
        self._guests[name] = (
            secret if secret and ends > now else secrets.token_hex(16),
            now + _VISIT,
        )
        return self._guests[name][0]

    def named_by(self, secret: str) -> str | None:
        given, now = secret.encode(errors="replace"), time.monotonic()
        guests = {name: own for name, (own, ends) in [*self._guests.items()] if ends > now}
        everyone = (self.secrets | guests).items()
        return next((it for it, own in everyone if hmac.compare_digest(own.encode(), given)), None)

    def storage_name(self, marker: str) -> str:
        """The browser's key for their unsaved typing. It reveals no link, and outlives it."""
        data = f"storage {marker}".encode(errors="replace")
        return hmac.new(self.handle_key.encode(), data, "sha256").hexdigest()[:16]

    def hides_names(self, book: Gradebook, marker: str) -> bool:
        return self.always_hide_names or bool(book.setting(f"desk_hides_names {marker}"))

    def hide_names(self, book: Gradebook, marker: str, is_hidden: bool) -> None:
        book.put_setting(f"desk_hides_names {marker}", is_hidden)

    def note_open(self, marker: str, item: str, handle: str) -> None:
        self._open_pages[marker] = item, handle, time.monotonic()

    def others_at(self, marker: str, item: str) -> dict[str, str]:
        """The handle of the student whom each of the other markers has open for that item."""
        return {
            other: handle
            for other, (its, handle, since) in self._open_pages.items()
            if other != marker and its == item and time.monotonic() - since < _AWAY_AFTER
        }
