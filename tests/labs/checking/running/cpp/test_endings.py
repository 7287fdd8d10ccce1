"""A run that goes wrong keeps its output, and is told why and on which line."""

import pytest

from labs.checking import program as limits

TROUBLES = """
int deep(int n) { return n < 0 ? 0 : 1 + deep(n + 1); }                       // recursion
int lazy(int n) { if (n > 99) return n; }                                     // return
void chatty(int n) { cout << "Player rolled"; if (n) chatty(n + 1); }         // loud recursion
int main() {
    int three[3] = {}, zero = 0, *nowhere = nullptr, n;
    vector<string> names;
    string way;
    cout << "before";
    getline(cin, way);
    cout << "after";
    if (way == "recursion") deep(0);
    if (way == "loud recursion") chatty(1);
    if (way == "return") lazy(0);
    if (way == "null") *nowhere = 1;                                          // null
    if (way == "printf") printf("%s!", (char*)8);                             // printf
    if (way == "array") three[zero - 1] = 1;                                  // array
    if (way == "vector") names[5] = "";                                       // vector
    if (way == "at") way.at(9);                                               // at
    if (way == "stoi") stoi(way);                                             // stoi
    if (way == "divide") n = 1 % zero;                                        // divide
    if (way == "throw") throw runtime_error("oops");                          // throw
    if (way == "assert") assert(zero == 1);                                   // assert
    while (way == "silent") {                                                 // silent
        for (int i = 0; i < 5; i++)
            zero += rand() % 2;
    }
    if (way == "empty") for (;;);                                             // empty
    while (way == "loud") {                                                   // loud
        n = 0;
        while (n++ < 3) cout << "Player rolled 4" << endl;
    }
    while (way == "growing") names.push_back(string(99999, 'x'));             // growing
    while (way == "asking" && cin >> way) way = "asking";                     // asking
    while (way == "letter" && !(cin >> n)) cout << "A number, please: ";      // letter
    if (way == "kill") raise(SIGKILL);
    if (way == "quit") _Exit(0);
}"""
EXPECTED = {
    "recursion": "endless-recursion",
    "loud recursion": "endless-recursion",
    "return": "missing-return",
    "null": "segmentation-fault",
    "printf": "segmentation-fault",
    "array": "index-out-of-range",
    "at": "index-out-of-range",
    "stoi": "not-a-number",
    "divide": "division-by-zero",
    "throw": "crash",
    "assert": "crash",
    "silent": "endless-loop",
    "empty": "endless-loop",
    "loud": "endless-loop",
    "growing": "out-of-memory",
    "asking": "keeps-asking",
    "letter": "input-failed",
}


def test_each_ending_is_named_and_placed(each_compiler, on_linux, build, play, monkeypatch):
    monkeypatch.setattr(limits, "RUN_SECONDS", 0.2)
    program = build(TROUBLES, "vector cassert csignal cstdio")
    ways = [*EXPECTED, "vector", "kill", "quit", "well"]
    runs = dict(zip(ways, play(program, *({"answers": (way, "y")} for way in ways)), strict=True))
    findings = {way: runs[way].ending.finding for way in EXPECTED}
    assert {way: finding.mistake for way, finding in findings.items()} == EXPECTED
    marks = {way: finding.lines[0].text.rpartition("// ")[2] for way, finding in findings.items()}
    assert marks == {way: way for way in EXPECTED}
    assert all(run.pieces[0] + run.pieces[1][:5] == "beforeafter" for run in runs.values())
    assert "position -1 of an array of 3" in findings["array"].message
    assert "runtime_error" in findings["throw"].message
    assert "`zero == 1`" in findings["assert"].message
    assert runs["vector"].ending.kind == "crash"  # older libraries do not say why
    assert runs["kill"].ending.kind == "killed"
    assert runs["quit"].ending is runs["well"].ending is None


@pytest.mark.parametrize(
    "body", ["signal(SIGPROF, SIG_IGN); while (true);", "pause();"], ids=["silenced", "blocked"]
)
def test_the_parent_keeps_its_own_clock(build, play, monkeypatch, body):
    monkeypatch.setattr(limits, "RUN_SECONDS", 0.05)
    program = build(f"int main() {{ if (cin.get() == 'y') {{ {body} }} }}", "csignal unistd.h")
    stuck, next_one = play(program, {"answers": ("y",)}, {"answers": ("n",)})
    assert (stuck.ending.finding.mistake, next_one.ending) == ("endless-loop", None)


@pytest.mark.slow
def test_a_report_on_undefined_behaviour_is_the_same_every_time(check, model):
    source = model("step5", ("int pWins = 0;", "int pWins;"))
    report = check("step5", source)
    assert report == check("step5", source)
    assert report.findings[0].mistake == "unset-variable"


def test_reading_to_the_end_of_input_does_not_hang(check, model):
    source = model("step5", ("while (answer == 'y')", "while (!cin.eof())"))
    assert check("step5", source).findings[0].mistake == "plays-on-after-no"


def test_a_warning_is_a_hint_even_when_the_checks_pass(each_compiler, check, model):
    spare = "int spare(int n) { if (n = 2) return 1; }\nint main"
    report = check("step1", model("step1", ("int main", spare)))
    assert report.status == "passed"
    assert report.notes[0].startswith("step1.cpp, line 7: ")


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("total == 7 || total == 11", "total = 7", "assignment-in-condition"),
        ("total == 7 || total == 11", "total != 7 || total != 11", "always-true"),
        ("total == 7 || total == 11", "total == 7 && total == 11", "never-true"),
    ],
)
@pytest.mark.one_in(2)
def test_a_bug_in_the_source_explains_the_failure(check, model, old, new, mistake):
    finding = check("step3", model("step3", (old, new))).findings[0]
    assert (finding.mistake, finding.where) == (mistake, "step3.cpp, line 21")
