"""JSON, straight from the C code under the `json` module, which takes longer to import than
a hundred games take to play."""

from __future__ import annotations

from _json import encode_basestring_ascii, make_encoder, make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Defaults:
    strict = True
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


_scan = make_scanner(_Defaults)  # type: ignore[arg-type]
_chunks = make_encoder(None, repr, encode_basestring_ascii, None, ":", ",", False, False, True)


def decode(line: bytes) -> Any:
    return _scan(line.decode(), 0)[0]


def encode(value: object) -> bytes:
    return "".join(_chunks(value, 0)).encode()
