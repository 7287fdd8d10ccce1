"""What the tool knows of the LMS: the platform, the one activity that it serves, and who is who."""

from typing import NamedTuple
from urllib.parse import urlsplit

from autograder.roster.students import Directory, Student
from autograder.server.store import Store
from labs.errors import InputError

_MOST_ACTIVITIES, _MOST_STRANGERS = 50, 500
_LOOPBACK = ("127.0.0.1", "localhost")


class Platform(NamedTuple):
    issuer: str = ""
    client_id: str = ""
    deployment_id: str = ""
    auth_url: str = ""
    token_url: str = ""
    keys_url: str = ""
    audience: str = ""  # of its token requests, if that is not `token_url`


class Activity(NamedTuple):
    """One assignment in one of the LMS's courses."""

    key: str
    title: str
    line_item: str  # the address of its column of grades, if it has one


class Registration:
    def __init__(self, store: Store, lab: str) -> None:
        """A term's labs have all of it in common, but for the activity that each accepts."""
        self._store, self._lab = store, lab

    @property
    def platform(self) -> Platform | None:
        fields = self._store.setting("lti_platform")
        return fields and Platform(*fields)

    def register(self, platform: Platform) -> None:
        if not all(platform[:-1]):
            raise InputError("Fill in all but the last of the LMS's details.")
        for address in (platform.auth_url, platform.token_url, platform.keys_url):
            if not _is_private(address):
                raise InputError(f"{address} is not an address that begins with https://.")
        with self._store.writing():
            if (old := self.platform) and old.issuer != platform.issuer:
                self._store.change("DELETE FROM accounts")  # its users' ids mean other people
                self._store.put_setting("lti_accepted", {})
            self._store.put_setting("lti_platform", platform)

    # Anyone who teaches in the LMS can point an activity here, so staff say which is theirs.

    def activities(self) -> list[Activity]:
        return [Activity(*each) for each in self._store.setting("lti_activities") or ()]

    @property
    def activity(self) -> Activity | None:
        accepted = self._accepted().get(self._lab)
        return next((each for each in self.activities() if each.key == accepted), None)

    def note_launch(self, activity: Activity) -> None:
        with self._store.writing():
            known, accepted = {each.key: each for each in self.activities()}, self._accepted()
            if activity.key in known and not activity.line_item:  # it may come only with a student
                activity = activity._replace(line_item=known[activity.key].line_item)
            if known.get(activity.key) != activity:
                kept = [*(known | {activity.key: activity}).values()]
                others = [each for each in kept if each.key not in accepted.values()]
                ours = [each for each in kept if each not in others]
                self._store.put_setting("lti_activities", [*ours, *others[-_MOST_ACTIVITIES:]])

    def accept(self, key: str) -> None:
        with self._store.writing():
            if others := [
                lab for lab, its in self._accepted().items() if its == key and lab != self._lab
            ]:
                raise InputError(f"{others[0]} has that assignment. Give this lab one of its own.")
            self._store.put_setting("lti_accepted", self._accepted() | {self._lab: key})

    def _accepted(self) -> dict[str, str]:
        return self._store.setting("lti_accepted") or {}

    # Accounts

    def student_of(self, user: str, label: str, ids: list[str], roster: Directory) -> str | None:
        """The first account to fit a student is theirs. Any other waits for staff to match it."""
        with self._store.writing():
            if known := self._store.value("SELECT student FROM accounts WHERE user = ?", user):
                return str(known)
            fits = {found.id for each in ids if (found := roster.only(each))}
            student = fits.pop() if len(fits) == 1 else None
            student = None if student in self.users() else student
            if student or len(self.strangers()) < _MOST_STRANGERS:
                self._store.change("REPLACE INTO accounts VALUES (?, ?, ?)", user, student, label)
        return student

    def users(self) -> dict[str, str]:
        """By student."""
        return dict(self._store.rows("SELECT student, user FROM accounts WHERE student NOT NULL"))

    def strangers(self) -> dict[str, str]:
        return dict(self._store.rows("SELECT user, label FROM accounts WHERE student IS NULL"))

    def match(self, user: str, student: Student) -> None:
        with self._store.writing():
            self._store.change("UPDATE accounts SET student = NULL WHERE student = ?", student.id)
            self._store.change("UPDATE accounts SET student = ? WHERE user = ?", student.id, user)


def _is_private(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    is_local = parts.scheme == "http" and parts.hostname in _LOOPBACK
    return is_local or (parts.scheme == "https" and bool(parts.hostname))
