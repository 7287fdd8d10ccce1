"""Text comes back as it was typed, however an editor saved it."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labs.text import decode
from tests.project import ROOT

SEEDED = settings(derandomize=True, max_examples=150, deadline=None, database=None)
PROGRAM = 'import random\n\nbank = random.randint(1, 6)\nprint("You rolled", bank)\n'
MODEL = (ROOT / "solutions/step3/step3.py").read_text(encoding="utf-8")
# A stale declaration, and the first letters of a picture's or a program's file.
OPENINGS = [
    "",
    "# -*- coding: cp1252 -*-\n",
    "# <meta charset=shift_jis>\n",
    "BM = 1\n",
    "MZ = 1\n",
]
few_characters = st.text(
    st.characters(min_codepoint=0xA0, codec="utf-8", exclude_characters="\ufeff"),
    min_size=1,
    max_size=2,
)


@SEEDED
@given(st.sampled_from(OPENINGS), few_characters, st.sampled_from(["", "\n", f"\n{PROGRAM}"]))
def test_utf8_is_always_read_as_utf8(opening, characters, rest):
    text = f"{opening}# {characters}{rest}"
    assert decode(text.encode()) == text


def test_utf8_is_known_by_one_character_at_the_end_of_a_large_file():
    text = PROGRAM * 20_000 + "# é"
    assert decode(text.encode()) == text


@SEEDED
@given(
    st.just("") | few_characters,
    st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]),
    st.sampled_from(["", "\ufeff"]),
    st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"]),
)
def test_any_form_of_unicode_is_read_with_or_without_a_bom(characters, encoding, bom, newline):
    text = f"# {characters}\n{PROGRAM}"
    assert decode((bom + text.replace("\n", newline)).encode(encoding)) == text


@SEEDED
@given(
    st.text("£€¡¿«»°½§ñéßü\xa0\u2019\u201c\u2013", min_size=1, max_size=2),
    st.sampled_from(["# {}", 'print(f"{}{{bank}}")', 'print("{}\\"")', 'print("{}\\\\")']),
    st.integers(1, 5),
    st.sampled_from(["cp1252", "mac-roman"]),
)
def test_a_guess_at_a_western_code_page_swallows_no_code(characters, line, count, encoding):
    text = MODEL + f"{line.format(characters)}\n" * count
    read = decode(text.encode(encoding, "ignore"))
    assert read.encode("ascii", "ignore") == text.encode("ascii", "ignore")


@pytest.mark.parametrize(
    ("encoding", "word"), [("shift_jis", "表"), ("cp932", "ソ"), ("big5", "功"), ("cp1251", "я")]
)
def test_a_declared_code_page_is_followed(encoding, word):
    """The second byte of the first three is that of a backslash."""
    text = f'# coding: {encoding}\n{PROGRAM}print("{word}", "\\n")\n'
    assert decode(text.encode(encoding)) == text


def test_a_stray_byte_after_a_bom_spoils_only_its_own_comment():
    assert decode(PROGRAM.encode("utf-8-sig") + b"# caf\xe9\n").startswith(f"{PROGRAM}# caf")


def test_plain_ascii_loads_no_detector():
    code = "import sys, labs.text; labs.text.decode(b'x = 1'); print('chardet' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
