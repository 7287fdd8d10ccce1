"""The words that a game looks for. Case, spacing, punctuation and other text are free."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple, Protocol

from labs.checking.games.firmness import Firmness, firmness_between, sentence_around
from labs.checking.mistakes import Mistake

NOT_SAID = Mistake(
    "phrase-missing",
    "Something is not printed in the words asked for",
    "Next, the checker looks for these words{numbers}:\n\n{phrases}\n\n"
    "Capitals, spacing and other text around them are up to you.",
    brief="Use the words `{phrase}`.",
    points_at="words",
)

NUMBER = r"-?\$?(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,15})(?:\.\d{1,15})?"
_LONGEST_LINE = 4000
_SPACED_OUT = r"(?<![a-z])(?:[a-z] ){2,}[a-z](?![a-z])"
_SUIT_SIGNS = str.maketrans("♥♡♣♧♠♤♦♢", "hhccssdd", "\ufe0e\ufe0f")
_RECITES_A_RULE = r"\b(?:if|unless|when|whenever|otherwise|for each|for every|per)\b"
DENIED = r"\b(?:neither|nor|not|not a|(?<!oh )no) +$"
# What programs print in a number's place: None, nan, <function fee>, or {fee} for want of an f.
_NO_NUMBER = r"(?:null|nan|inf)(?!\w)|<\w[^<>]*>|\{[^{}]*\}"


class Mention(NamedTuple):
    """A phrase, where it stands in a line that has been `simplified`."""

    phrase: "Phrase"
    start: int
    end: int
    value: Any = ()
    firmness: Firmness = Firmness.PLAIN
    form: str = ""  # names another way to say it, which may turn out to be only small talk


class Finder(Hashable, Protocol):
    def find(self, text: str) -> Iterable[Mention]: ...


class Phrase:
    """Words with a `{}` for each number, as in `Phrase("You win ${}")`.

    `unreadable` is the mistake of a program that says it in other words.
    A subclass reads other values than numbers: it has its own `find`, `token` and `value_of`.
    """

    token = NUMBER  # one value, wherever it stands
    is_everyday = is_result = False  # see `Announcement`

    def __init__(self, text: str, unreadable: Mistake = NOT_SAID) -> None:
        self.text, self.unreadable = re.sub(r"\{\w+\}", "{}", text), unreadable
        self.sizes: Sequence[int] = (self.text.count("{}"),)  # how many values it may come with

    def value_of(self, tokens: Sequence[str]) -> Any:
        return tuple(map(number_in, tokens))

    @property
    def shown(self) -> str:
        return self.text.replace("{}", "N")

    def are_likely(self, values: Sequence[Any]) -> bool:
        """Whether a line in other words, which gave these in many games, can be this phrase."""
        return True

    def find(self, text: str) -> Iterator[Mention]:
        for match in self._pattern.finditer(text):
            if match.groups():
                firmness = Firmness.CONDITIONAL if _is_recited(match) else Firmness.PLAIN
                yield Mention(self, *match.span(), self.value_of(match.groups()), firmness)
            elif not re.search(DENIED, text[: match.start()]):
                yield Mention(self, *match.span(), (), firmness_between(*sentence_around(match)))
        if "{}" in self.text:
            yield from self._without_numbers(text)

    def _without_numbers(self, text: str) -> Iterator[Mention]:
        """`Fee: $None`, and `Fee: unknown`. Three words or more are a remark."""
        label = self.text.partition("{}")[0]
        if re.search(_NO_NUMBER, text):
            blanks = {"": rf"(?:({_NO_NUMBER})|{NUMBER})"}
            for form in (self.text, label + "{}")[: 1 + bool(words_of(label))]:
                for match in re.finditer(pattern_of(form, blanks), text):
                    if any(match.groups()) and not _is_recited(match):
                        yield Mention(self, *match.span(), match[0], Firmness.NO_NUMBER)
        if not (words_of(label) and text.startswith(words_of(label)[0])):
            return
        if worded := re.match(
            rf"{pattern_of(label)} ?[:=]((?:[^\w?:]*[^\W\d]+\b){{1,2}})[^\w?:]*$", text
        ):
            yield Mention(self, *worded.span(), worded[1], Firmness.NO_NUMBER, "in words")

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(pattern_of(self.text, {"": rf"(?:(?:and|an?)\b\W*?)?({NUMBER})"}))


QUESTION = Phrase("")  # stands for a place where the program waits for input
phrase_for = cache(Phrase)


class Reader:
    """Finds some phrases in each line. It skips the `ignored` forms, given as (phrase, form)."""

    def __init__(
        self, finders: Sequence[Finder], ignored: frozenset[tuple[Phrase, str]] = frozenset()
    ) -> None:
        self._everyday = [each for each in finders if getattr(each, "is_everyday", False)]
        self._others = [each for each in finders if each not in self._everyday]
        self._ignored = ignored
        self.read_line = lru_cache(maxsize=8192)(self._read_line)  # games repeat their lines

    def _read_line(self, line: str) -> tuple[Mention, ...]:
        text = simplified(line)
        found = self._mentions(self._others, text)
        for _, start, end, *_ in found:  # so "Player rolled 7 and you win" is no tally of 7
            text = text[:start] + "." * (end - start) + text[end:]
        everyday = self._mentions(self._everyday, text)
        if not everyday:
            return tuple(found)
        results = {(each.phrase, each.firmness) for each in everyday if each.phrase.is_result}
        for each in everyday:
            # "7: player wins, 12: house wins" recites the rules.
            is_one_of_two = sum(firmness == each.firmness for _, firmness in results) > 1
            found.append(each._replace(firmness=Firmness.CONDITIONAL) if is_one_of_two else each)
        found.sort(key=lambda each: each.start)
        if len(found) == 2 and found[:1] == everyday and not found[0].firmness:
            found.reverse()  # "You win! You rolled 7."
        return tuple(found)

    def _mentions(self, finders: Sequence[Finder], text: str) -> list[Mention]:
        """In order. Of two that overlap, the earlier counts, or else the longer."""
        kept: list[Mention] = []
        found = (each for finder in finders for each in finder.find(text))
        for each in sorted(
            found, key=lambda each: (each.start, each.firmness is Firmness.NO_NUMBER, -each.end)
        ):
            is_clear = not kept or each.start >= kept[-1].end
            if is_clear and (each.phrase, each.form) not in self._ignored:
                kept.append(each)
        return kept


reader_of = lru_cache(maxsize=64)(Reader)


def blanks_for(phrases: Sequence[Phrase]) -> dict[str, Any]:
    """For the message of a mistake such as `NOT_SAID`."""
    numbers = ", with your own number for N" * any("{}" in each.text for each in phrases)
    shown = [each.shown for each in phrases]
    return {"phrases": "\n".join(shown), "phrase": shown[0], "numbers": numbers}


def simplified(line: str) -> str:
    """In lower case, with plain spaces, and with letters for the suits' signs."""
    line = line[:_LONGEST_LINE]
    if "H" in line or "C" in line or "S" in line or "D" in line:
        # A card that is printed with no line break, as in "draws 9SHit or stand?"
        line = re.sub(r"(?<=[0-9AJQK][HCSD])(?=[A-Z][a-z])", " ", line)
    if "None" in line or "True" in line or "False" in line:  # in lower case, they are only English
        line = re.sub(r"\b(None|True|False)\b", r"<\1>", line)
    text = line.lower().replace("_", " ")
    if not text.isascii():
        text = text.translate(_SUIT_SIGNS)
    text = " ".join(text.replace("  ", " ~ ").split())  # a wide gap ends a spaced-out word
    if len(text) > 4 and text.count(" ") * 3 > len(text):
        text = re.sub(_SPACED_OUT, lambda letters: letters[0].replace(" ", ""), text)
    return re.sub(r"(?: ?~ ?)+", " ", text) if "~" in text else text


def words_of(phrase: str) -> list[str]:
    """Its words and blanks, which are all that counts: case and punctuation are free."""
    return re.findall(r"\{\w*\}|[^\W_]+", phrase.lower())


def pattern_of(phrase: str, blanks: Mapping[str, str] = {}) -> str:
    """Matches the phrase in text that is in lower case. `blanks` has a pattern for each blank."""
    pattern, previous = "", ""
    for word in words_of(phrase):
        is_blank = word.startswith("{")
        if previous:
            pattern += r"[^\w.]+?" if is_blank and previous.startswith("{") else r"\W*?"
        pattern += blanks[word[1:-1]] if is_blank else re.escape(word)
        previous = word
    return rf"(?<![a-z]){pattern}" + ("" if previous.startswith("{") else "(?![a-z])")


def number_in(text: str) -> float:
    digits = text.replace("$", "").replace(",", "")
    return float(digits) if "." in digits else int(digits)


def _is_recited(match: re.Match[str]) -> bool:
    """As in `You win $1 for each match`: the rest of its sentence makes it a rule, not news."""
    before = re.split(r"[.!?]", match.string[: match.start()])[-1]
    after = re.match(r"[\w ]*", match.string[match.end() :])
    return bool(re.search(_RECITES_A_RULE, f"{before} {after and after[0]}"))


def letters_of(text: str) -> str:
    return "".join(filter(str.isalpha, text))
