"""Source is compiled as written, and its first error is told on the student's own line."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labs.checking.mistakes import Failed
from labs.checking.program import BadReply
from labs.checking.running.cpp import compiler, imports, source
from labs.checking.running.cpp.build_cache import BuildCache
from labs.checking.running.cpp.replies import read_reply

ERRORS = {
    "missing-semicolon": "int a = 1 // here\nint b = c;",
    "undeclared-name": "later(); // here\n} void later() {",
    "missing-include": "vector<int> rolls; // here",
    "curly-quotes": "cout << \u201cPlayer\u201d; // here",
    "arrows-reversed": "int a; cin << a; // here",
    "unclosed-bracket": 'cout << "Player; // here',
    "else-without-if": "if (true); {}\nelse {} // here",
    "wrong-arguments": "rand(6); // here",
    "types-do-not-match": "string name = 7; // here",
    "function-never-defined": "void roll(int); // here\nroll(1);",
}


@pytest.mark.parametrize("mistake", ERRORS)
def test_only_the_first_error_is_told(each_compiler, build, mistake):
    with pytest.raises(Failed) as failed:
        build(f"int main() {{\n{ERRORS[mistake]}\n}}")
    finding = failed.value.finding
    assert finding.mistake == mistake
    assert [line.text.endswith("// here") for line in finding.lines] == [True]
    assert not any(word in finding.message for word in ("vegas", "work/", "basic_string"))


@pytest.mark.parametrize(
    ("line", "keyword"),
    [
        ("int throw = 7;", "throw"),
        ("int old = 1, new = 2;", "new"),
        ("char operator;", "operator"),
        ("int double(int n);", "double"),
        ("int *a = new int(unknown);", None),
        ("bool operator==(Unknown a, Unknown b);", None),
    ],
)
def test_a_keyword_cannot_be_a_name(each_compiler, build, line, keyword):
    with pytest.raises(Failed) as failed:
        build(f"int main() {{\n{line}\n}}")
    finding = failed.value.finding
    assert (finding.mistake == "keyword-as-name") == bool(keyword)
    assert not keyword or f"`{keyword}` is a keyword" in finding.message


def test_a_missing_brace_is_not_blamed_on_our_own_code(check, model):
    finding = check("step6", model("step6").rstrip().removesuffix("}")).findings[0]
    assert (finding.mistake, finding.where) == ("unclosed-bracket", "step6.cpp, line 16")


def test_an_error_inside_the_library_is_traced_to_the_students_line(each_compiler, build):
    with pytest.raises(Failed) as failed:
        build("struct Card {} a, b;\nint main() {\nmax(a, b); // here\n}")
    assert failed.value.finding.lines[0].text.endswith("// here")


def test_a_precompiled_header_hides_no_missing_include(check):
    late = "void greet() { std::cout << 1; }\n#include <iostream>\nint main() {}"
    assert check("step1", late).findings[0].where == "step1.cpp, line 1"


HABITS = {
    "no <ctime>, and rand declared again": [
        ("#include <ctime>", ""),
        ("int rollDice", "int rand();\nint rollDice"),
    ],
    "pauses and sleeps": [("srand(", 'system("pause"); cin.get(); srand(')],
    "redefines int": [
        ("int rollDice", "#define int long long\nint rollDice"),
        ("int main", "signed main"),
    ],
    "a new engine for each roll": [
        ("<ctime>", "<random>"),
        ("int die1 =", "random_device device; mt19937 engine(device());\nint die1 ="),
        *[("rand() % 6 + 1", "uniform_int_distribution<>(1, 6)(engine)")] * 2,
    ],
    "a global engine": [
        ("<ctime>", "<random>"),
        ("int rollDice", "default_random_engine engine(time(0));\nint rollDice"),
        *[("rand() % 6 + 1", "uniform_int_distribution<>(1, 6)(engine)")] * 2,
    ],
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.one_in(2)
def test_a_right_program_passes_whatever_its_habits(check, model, habit):
    report = check("step3", model("step3", *HABITS[habit]))
    assert report.status == "passed", report.findings


@pytest.mark.parametrize("seed", ["", "(42)"])
def test_in_step_1_an_engine_needs_no_seed(check, model, seed):
    die = ("rand() % 6 + 1", "uniform_int_distribution<>(1, 6)(engine)")
    engine = ("int main", f"default_random_engine engine{seed};\nint main")
    report = check("step1", model("step1", ("<cstdlib>", "<random>"), engine, die, die))
    assert report.status == "passed", report.findings


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("utf-16", "-Step1 (2).CPP"), ("utf-8-sig", '@a"b.cpp'), ("cp1252", "step1.cpp.txt")],
)
def test_how_the_file_was_saved_makes_no_difference(check, model, encoding, name):
    text = model("step1", ("return 0", 'cout << "Adiós, José"; return 0')).replace("\n", "\r\n")
    assert check("step1", text, name=name, encoding=encoding).status == "passed"


def test_helper_files_are_compiled_with_it(check, model):
    text = model("step3")
    dice, main = text[: text.index("int main")], text[text.index("int main") :]
    helpers = {
        "table/dice.h": "#pragma once\nint rollDice();",
        "table/dice.cpp": dice,
        "step2.h": '#include "whole.cpp"',
        "step2.cpp": "int main() {}",
        "whole.cpp": "using namespace std; int games;",
    }
    start = '#include <iostream>\n#include "table/dice.h"\n#include "step2.h"\n'
    assert check("step3", start + main, helpers).status == "passed"
    helpers["table/dice.cpp"] = dice.replace("return total", "return totl")
    assert check("step3", start + main, helpers).findings[0].where == "table/dice.cpp, line 14"


def test_with_no_compiler_the_status_is_an_error(check, model, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(compiler.CHOICE, raising=False)
    report = check("step1", model("step1"))
    assert (report.status, report.score) == ("error", None)
    assert "Install one with" in report.findings[0].message


def test_a_broken_compiler_is_an_error_too(check, model, monkeypatch):
    monkeypatch.setenv(compiler.CHOICE, "false")
    assert check("step1", model("step1")).status == "error"


def test_windows_is_pointed_to_wsl(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(compiler.GraderError, match="WSL"):
        patch.setattr(compiler.toolchain, "IS_SUPPORTED", False)
        compiler.find_compiler()


def test_graders_that_start_together_share_one_precompiled_header():
    kit = BuildCache(compiler.find_compiler())
    with ThreadPoolExecutor(4) as pool:
        made = set(
            pool.map(lambda _: kit.precompiled(["cctype"]).with_suffix(".h.gch").stat(), range(4))
        )
    assert len({(each.st_ino, each.st_mtime_ns) for each in made}) == 1


def test_a_damaged_precompiled_header_costs_only_time(check, model, monkeypatch, tmp_path):
    header = BuildCache(compiler.find_compiler()).precompiled(["iostream"])
    (tmp_path / "cut.h.gch").write_bytes(header.with_suffix(".h.gch").read_bytes()[:100_000])
    (tmp_path / "cut.h").write_bytes(header.read_bytes())
    monkeypatch.setattr(BuildCache, "precompiled", lambda kit, headers: tmp_path / "cut.h")
    monkeypatch.setattr(
        compiler.Compiler,
        "own_files",
        lambda self, own=compiler.Compiler.own_files: [*own(self), str(tmp_path)],
    )
    assert check("step1", model("step1")).status == "passed"


@given(
    st.lists(st.sampled_from([*"\"'\\\n({});a1 ", "//", "/*", "*/", 'R"(', "while", "do"])).map(
        "".join
    )
)
def test_reading_source_keeps_every_line_in_place(text):
    code = source.code_of(text)
    assert [len(line) for line in code.split("\n")] == [len(line) for line in text.split("\n")]
    loops = source.enclosing_loops({"a": text}, source.Place("a", 2))
    assert all(place.line <= 2 for _, place in loops)


@given(st.binary())
def test_nothing_from_the_child_is_trusted(data):
    assert not imports.is_rewindable(b"\x7fELF\x02\x01" + data)
    with pytest.raises(BadReply):
        read_reply(b"[" + data)


def test_a_mistake_has_one_title_whatever_the_language():
    def declared(folder):
        texts = (file.read_text(encoding="utf-8") for file in folder.rglob("*.py"))
        return set(re.findall(r'Mistake\(\s*"(.+)",\s*"(.+)",', "".join(texts)))

    cpp = Path(compiler.__file__).parent
    ours = dict(declared(cpp))
    assert "bare-or" in ours
    assert [
        name for name, title in declared(cpp.parents[1]) if ours.get(name, title) != title
    ] == []
