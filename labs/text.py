"""Users' text: decoding it as it was saved, and showing it without letting it act."""

import codecs
import re

# What editors and spreadsheets save in. Each rarer encoding would be one more way to guess wrong.
_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be "
    "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 mac-roman "
    "cp932 shift_jis_2004 cp949 gb18030 big5hkscs"
)
_CONTROLS = "[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def encoding_of(data: bytes) -> str:
    """Python's name for the encoding that a file was most likely saved in."""
    if data.isascii() and b"\0" not in data:  # UTF-16 has zeros between its ASCII letters
        return "utf-8"
    import chardet  # it takes a tenth of a second to load

    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=_ENCODINGS.split(), compat_names=False
    )
    return found["encoding"] or "utf-8"  # what is not text, such as a picture, has none


def decode(data: bytes, encoding: str = "") -> str:
    """The text of a file, however it was saved, with plain newlines."""
    data = data.removeprefix(codecs.BOM_UTF8)  # no part of the text, whatever follows it
    return plain_text(data.decode(encoding or encoding_of(data), errors="replace"))


def plain_text(text: str) -> str:
    """With plain newlines, and without the marks that some editors put at a file's two ends."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\r\r\n" in text:  # converted twice. Each run is tried once, or this would be quadratic.
        text = re.sub(r"(?<!\r)\r++\n", "\n", text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def common_start(*texts: str) -> str:
    """What they all begin with."""
    pairs = enumerate(zip(min(texts), max(texts), strict=False))
    return min(texts)[: next((at for at, (one, other) in pairs if one != other), None)]


def printable(text: str) -> str:
    """Spell out the control characters that could drive a terminal. Newlines and tabs stay."""
    if text.isprintable():  # as most is, which spares compiling the pattern
        return text
    return re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)
