"""A sheet that Excel saved in its country's code page."""

from itertools import product

import pytest

from autograder.roster.reading import read_roster
from tests.autograder.support import BROKEN, autograder, grade, write


@pytest.mark.parametrize(
    ("encoding", "firsts", "lasts"),
    [
        ("cp1252", "Zoé Hélène François Jörg Søren", "Lefèvre Côté Müller Groß Araújo Kjær"),
        ("mac-roman", "Zoé Hélène François Jérôme Léa", "Lefèvre Côté Gagné Bruyère Roy Noël"),
        ("cp1250", "Łukasz Paweł Bożena Józef Anna", "Wójcik Dąbrowski Woźniak Król Żak Nowak"),
        ("cp1251", "Анна Пётр Иван Юлия Олег", "Иванов Смирнов Попов Козлов Лебедев Новиков"),
        (
            "cp1254",
            "Çağlar Ayşe Bar\u0131ş Gül Tuğba",
            "Y\u0131lmaz Şahin Doğan Ayd\u0131n Koç Güneş",
        ),
        ("cp932", "山田 佐藤 鈴木 高橋 能登", "花子 太郎 美咲 さくら ソニア 健一"),
        ("cp949", "김 이 박 최 정", "민수 영희 지훈 서연 현우 수빈"),
    ],
)
def test_thirty_names_are_read_in_their_own_script(tmp_path, encoding, firsts, lasts):
    names = [" ".join(pair) for pair in product(firsts.split(), lasts.split())]
    rows = "".join(f"{number},{name}\r\n" for number, name in enumerate(names))
    write(tmp_path, {"roster.csv": f"id,name\r\n{rows}".encode(encoding)})
    roster = read_roster(tmp_path / "roster.csv")
    assert [each.name for each in roster.students] == names
    assert "taken to be" in roster.guess and names[0] in roster.guess


def test_every_command_that_reads_a_sheet_names_its_guess(tmp_path):
    sheet = "Student,ID,Section,Lab (5),step6\nJosé Sample,101,A,,{}\n"
    write(tmp_path, {"in/101/step6.py": BROKEN, "sheet.csv": sheet.format(3).encode("cp1252")})
    write(tmp_path, {"refused.csv": sheet.format("½").encode("cp1252")})
    for said in (
        grade("in", "out", "--roster", "sheet.csv"),
        autograder("mark", "out", "--sheet", "sheet.csv"),
        autograder("mark", "out", "--sheet", "refused.csv", code=2),
        autograder("export", "canvas", "out", "sheet.csv"),
    ):
        assert "was taken to be cp125" in said and 'gives "José Sample"' in said


def test_unicode_needs_no_guess(tmp_path):
    (tmp_path / "roster.csv").write_text("id,name\n1,Łukasz", encoding="utf-8")
    assert read_roster(tmp_path / "roster.csv").guess == ""


# Python would write this character, which is common in names, as two other bytes than Windows does.
WINDOWS_SPELLING = b"\xfb\xfc" + "橋さくら 山田ひろし 佐藤あかり".encode("cp932")


@pytest.mark.parametrize("name", ["Анна".encode("cp1251"), WINDOWS_SPELLING, b"\x81\x8d\xff"])
def test_an_upload_has_the_bytes_that_the_sheet_had(tmp_path, name):
    sheet = b"Student,ID,Section,Lab (5)\n" + name + b",101,A,"
    write(tmp_path, {"in/101/step6.py": BROKEN, "sheet.csv": sheet + b"\n"})
    grade("in", "out", "--roster", "sheet.csv")
    autograder("export", "canvas", "out", "sheet.csv")
    assert (tmp_path / "out/canvas-upload.csv").read_bytes() == sheet + b"0\n"


def test_feedback_that_the_code_page_cannot_hold_leaves_the_names_as_they_were(graded):
    name = "Анна".encode("cp1251")
    heading = b"Last Name,First Name,Username,Lab [Total Pts: 10 Score] |77\n"
    write(graded, {"sheet.csv": heading + name + b",Sample,sample-01,\n"})
    autograder("mark", graded / "out", "101", "-m", "Four of \u2660")
    autograder("export", "blackboard", graded / "out", graded / "sheet.csv", "--feedback")
    data = (graded / "out/blackboard-upload.csv").read_bytes()
    assert name + b",Sample" in data and b"Four of &#9824;" in data
