"""Values as JSON, for the parent and the child alike.

None, True, 7, 0.5 and "text" stand for themselves. Anything else is an array that begins with its
tag: `(1, [2])` is `["tuple", 1, ["list", 2]]`. The student's code shares the child, so what comes
back is checked field by field, and unpacking it can make only the types that are named here.
"""

from __future__ import annotations

from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from itertools import chain
from json.encoder import encode_basestring_ascii

TYPE_CHECKING = False  # the child has not imported `typing`
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

# Of one call's arguments, or its right answer. Every 16 characters of text count as an item.
MOST_ITEMS, DEEPEST = 500_000, 100
# A right result may be a little bulkier than the right answer, with Fractions for its floats.
MOST_RETURNED = 2 * MOST_ITEMS

_WIDEST_INT = 2**63  # a larger one goes in hexadecimal, which Python converts at any length
_THEMSELVES = frozenset((float, bool, type(None)))
_COLLECTIONS: dict[str, Any] = {
    kind.__name__: kind for kind in (list, tuple, set, frozenset, deque)
}
_FACTORIES: dict[str, Any] = {kind.__name__: kind for kind in (int, float, str, list, set, dict)}
# Known by name, so that their modules are imported only when such a value turns up.
_TAGS = {
    *(f"builtins.{kind}" for kind in ("int", "float", "complex", "str", "bytes", "bytearray")),
    *(f"builtins.{kind}" for kind in ("list", "tuple", "set", "frozenset", "dict", "range")),
    *(f"datetime.{kind}" for kind in ("date", "time", "datetime", "timedelta")),
    *("collections.deque", "decimal.Decimal", "fractions.Fraction"),
}
_known_tags: dict[type, str] = {}


class Unsendable(Exception):
    """Says what about a value keeps it from being sent, as in "it holds a generator"."""


class Keywords(dict[str, object]):
    """As the last of a call's arguments, those that are given by name."""


class Opaque:
    """A result that is not data, such as an object of the student's class. It equals nothing."""

    def __init__(self, type_name: str, text: str) -> None:
        self.type_name, self.text = type_name, text

    def __repr__(self) -> str:
        return self.text


def pack_arguments(arguments: Iterable[object]) -> tuple[list[object], int]:
    """One call's, and how many items they hold. Raises `Unsendable`."""
    packer = _ArgumentPacker(MOST_ITEMS)
    return packer.pack_all([], arguments, 0), MOST_ITEMS - packer.room


def unpack_arguments(data: list[Any]) -> list[Any]:
    return [_unpack(each, _UNPACK_ARGUMENT, 0) if type(each) is list else each for each in data]


def pack_result(value: object, most: int = MOST_RETURNED) -> tuple[object, int]:
    """With how many items it holds. Whatever cannot be sent is described."""
    if _is_small(value):
        return value, 1
    packer = _ResultPacker(most)
    try:
        return packer.pack_all([], [value], 0)[0], most - packer.room
    except (Unsendable, RecursionError) as why:
        name = type(value).__name__
        return ["opaque", name, f"<{name} that cannot be checked: {why}>"], 1


def unpack_result(data: Any) -> Any:
    """Raises ValueError for anything that `pack_result` does not make."""
    if type(data) not in (list, dict):
        return data
    try:
        return _unpack(data, _UNPACK, 0)
    except (TypeError, LookupError, ArithmeticError) as error:
        raise ValueError("not a packed value") from error


def as_result(value: object) -> tuple[Any, int]:
    """A copy, as it would come back from a child, and its size. Raises `Unsendable`."""
    if _is_small(value):
        return value, 1
    packer = _Packer(MOST_ITEMS)
    return unpack_result(packer.pack_all([], [value], 0)[0]), MOST_ITEMS - packer.room


def _is_small(value: Any) -> bool:
    """Whether it stands for itself, as one item. Most values do, so this is asked first."""
    kind = type(value)
    if kind is str:
        return len(value) < 14 and bool(value.isalnum() and value.isascii())
    return -_WIDEST_INT < value < _WIDEST_INT if kind is int else kind in _THEMSELVES


class _Packer:
    """Packs a subclass as its base, and refuses what is not data."""

    def __init__(self, room: int) -> None:
        self.most = self.room = room

    def pack_all(self, packed: list[object], values: Iterable[Any], depth: int) -> list[object]:
        if depth > DEEPEST:
            raise Unsendable(f"it holds itself, or is nested over {DEEPEST} deep")
        for value in values:
            if _is_small(value):
                packed.append(value)
            elif type(value) is list:
                packed.append(self.pack_all(["list"], value, depth + 1))
            else:
                packed.append(self.pack(value, _tag_of(type(value)), depth + 1))
            self.room -= 1
            if self.room < 0:
                raise self.too_large()
        return packed

    def pack(self, value: Any, tag: str, depth: int) -> object:
        """By the base's own methods, which a subclass cannot have changed."""
        match tag:
            case "deque":
                return self.pack_all([tag, value.maxlen], deque.__iter__(value), depth)
            case "list" | "tuple" | "set" | "frozenset":
                return self.pack_all([tag], _COLLECTIONS[tag].__iter__(value), depth)
            case "dict":
                base: Any = OrderedDict if isinstance(value, OrderedDict) else dict
                return self.pack_all([tag], chain.from_iterable(base.items(value)), depth)
            case "str":
                return self.pack_text(str.__str__(value))
            case "float":
                return float.__float__(value)
            case "int":
                return [tag, self.counted(hex(int.__int__(value)))]
            case "bytes" | "bytearray":
                return [tag, self.counted(memoryview(value).hex())]
            case "complex":
                return self.pack_all([tag], (value.real, value.imag), depth)
            case "range":
                return self.pack_all([tag], (value.start, value.stop, value.step), depth)
            case "timedelta":
                return self.pack_all([tag], (value.days, value.seconds, value.microseconds), depth)
            case "Fraction":
                return [tag, self.counted("{:x}/{:x}".format(*value.as_integer_ratio()))]
            case "Decimal" if not value.is_snan():  # which no comparison survives
                return [tag, self.counted(format(value, ""))]
            case "date":
                return [tag, self.counted(value.isoformat())]
            case "time" | "datetime":  # a named zone becomes its offset
                return [tag, self.counted(value.isoformat()), value.fold]
        return self.pack_other(value)

    def pack_other(self, value: object) -> object:
        raise Unsendable(f"a value of type {type(value).__name__} is not plain data")

    def pack_text(self, text: str) -> object:
        if len(text) > 16 * self.room + 15:
            raise self.too_large()
        try:
            text.encode()
        except UnicodeEncodeError:  # JSON would join two lone surrogates into one character
            return ["str", self.counted(text.encode("utf-8", "surrogatepass").hex())]
        self.counted(encode_basestring_ascii(text))
        return text

    def counted(self, text: str) -> str:
        self.room -= len(text) // 16
        return text

    def too_large(self) -> Unsendable:
        return Unsendable(f"it holds over {self.most:,} items")


class _ResultPacker(_Packer):
    def pack_other(self, value: object) -> object:
        name = type(value).__name__[:100]
        try:
            text = repr(value)[:200]
        except Exception:
            text = f"<{name}>"
        return ["opaque", self.counted(name), self.counted(text)]


class _ArgumentPacker(_Packer):
    """The student's code may rely on what `collections` adds to a dict or a tuple."""

    def pack(self, value: Any, tag: str, depth: int) -> object:
        packed: Any = super().pack(value, tag, depth)
        if tag in ("set", "frozenset"):  # or its order would change with the grader's hashes
            packed[1:] = sorted(packed[1:], key=repr)
        elif tag == "tuple" and hasattr(value, "_fields"):
            packed[:1] = "namedtuple", type(value).__name__, " ".join(value._fields)
        elif isinstance(value, Keywords):
            packed[0] = "Keywords"
        elif isinstance(value, Counter | OrderedDict):
            packed[0] = "Counter" if isinstance(value, Counter) else "OrderedDict"
        elif isinstance(value, defaultdict) and (factory := value.default_factory):
            if factory not in _FACTORIES.values():
                raise Unsendable(f"a defaultdict may only make {', '.join(_FACTORIES)}")
            packed[:1] = "defaultdict", factory.__name__
        return packed


def _tag_of(kind: type) -> str:
    """That of the nearest base that is data, or "" if there is none."""
    if kind in _known_tags:
        return _known_tags[kind]
    for base in kind.__mro__:
        if f"{base.__module__}.{base.__qualname__}" in _TAGS:
            _known_tags[base] = base.__name__  # never a student's class, which would outlive a run
            return base.__name__
    return ""


def _unpack(data: Any, makers: dict[str, Callable[[list[Any]], object]], depth: int) -> Any:
    if type(data) is not list or depth > DEEPEST:
        raise TypeError("a JSON object, or too deep")
    parts = [
        _unpack(part, makers, depth + 1) if type(part) in (list, dict) else part
        for part in data[1:]
    ]
    return makers[data[0]](parts)


def _fields(parts: list[Any], *kinds: type) -> list[Any]:
    if tuple(map(type, parts)) != kinds:
        raise TypeError("the wrong fields")
    return parts


def _text(parts: list[Any]) -> str:
    text: str = _fields(parts, str)[0]
    return text


def _dict(parts: list[Any]) -> dict[object, object]:
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _fraction(parts: list[Any]) -> object:
    from fractions import Fraction

    numerator, denominator = _text(parts).split("/")
    return Fraction(int(numerator, 16), int(denominator, 16))


def _decimal(parts: list[Any]) -> object:
    from decimal import Decimal

    if (number := Decimal(_text(parts))).is_snan():
        raise ValueError("a signalling NaN")
    return number


def _dated(kind: str, parts: list[Any]) -> object:
    import datetime

    if kind == "timedelta":
        return datetime.timedelta(*_fields(parts, int, int, int))
    if kind == "date":
        return datetime.date.fromisoformat(_text(parts))
    text, fold = _fields(parts, str, int)
    return getattr(datetime, kind).fromisoformat(text).replace(fold=fold)


def _opaque(parts: list[Any]) -> Opaque:
    type_name, text = _fields(parts, str, str)
    return Opaque(type_name[:100], tidied(text[:300]))


def _named_tuple(parts: list[Any]) -> object:
    name, fields, *items = parts
    if (name, fields) not in _named_tuples:
        _named_tuples[name, fields] = namedtuple(name, fields, rename=True)
    return _named_tuples[name, fields](*items)


def tidied(text: str) -> str:
    """Without an object's address, which changes from run to run, or any sign of our stand-ins."""
    import re

    text = text.replace("staticmethod", "builtin_function_or_method")  # as our clock's are made
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text).replace("__main__.", "")


_named_tuples: dict[tuple[str, str], Any] = {}
_UNPACK: dict[str, Callable[[list[Any]], object]] = {
    **_COLLECTIONS,
    "deque": lambda parts: deque(parts[1:], parts[0]),
    "dict": _dict,
    "int": lambda parts: int(_text(parts), 16),
    "str": lambda parts: bytes.fromhex(_text(parts)).decode("utf-8", "surrogatepass"),
    "bytes": lambda parts: bytes.fromhex(_text(parts)),
    "bytearray": lambda parts: bytearray.fromhex(_text(parts)),
    "complex": lambda parts: complex(*_fields(parts, float, float)),
    "range": lambda parts: range(*_fields(parts, int, int, int)),
    "Fraction": _fraction,
    "Decimal": _decimal,
    "date": lambda parts: _dated("date", parts),
    "time": lambda parts: _dated("time", parts),
    "datetime": lambda parts: _dated("datetime", parts),
    "timedelta": lambda parts: _dated("timedelta", parts),
    "opaque": _opaque,
}
# Only the checks write arguments, so these need not be doubted.
_UNPACK_ARGUMENT = (
    _UNPACK
    | {
        "namedtuple": _named_tuple,
        "Keywords": lambda parts: Keywords(_dict(parts)),  # type: ignore[arg-type]
        "Counter": lambda parts: Counter(_dict(parts)),
        "OrderedDict": lambda parts: OrderedDict(_dict(parts)),
        "defaultdict": lambda parts: defaultdict(_FACTORIES[parts[0]], _dict(parts[1:])),
    }
)
