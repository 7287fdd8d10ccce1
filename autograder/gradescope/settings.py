"""What the zip carries besides code."""

import json
from typing import NamedTuple

from labs.errors import InputError

SETTINGS_FILE = "settings.json"
SETTINGS_FORMAT = 1


class Settings(NamedTuple):
    course: str  # the course file's text
    points: dict[str, float]
    seed: int
    unconfined: bool

    def to_json(self) -> str:
        return json.dumps({"format": SETTINGS_FORMAT} | self._asdict(), indent=2)

    @classmethod
    def from_json(cls, text: str) -> "Settings":
        fields = json.loads(text)
        if fields.pop("format") > SETTINGS_FORMAT:
            raise InputError(f"{SETTINGS_FILE} needs a newer version of Vegas Labs.")
        return cls(**fields)
