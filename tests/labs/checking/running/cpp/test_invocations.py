"""A run as a shell would make it: arguments, files, an end of input, errors and a status."""

import pytest

from labs.checking import program as limits
from labs.checking.plans import Invocation, Plan
from labs.errors import GraderError


def invoked(*answers, args=(), files={}):  # noqa: B006
    return {"answers": answers, "invocation": Invocation(tuple(args), tuple(files.items()))}


def test_arguments_and_status_belong_to_one_run(build_c, play):
    source = """int main(int argc, char **argv) {
        for (int i = 1; argv[i]; i++) printf("[%s]", argv[i]);
        if (argc == 2) exit(atoi(argv[1]));
        if (argc > 2) return argc;
    }"""
    program = build_c(source, "stdlib")
    odd = ["", "two; words", "é♠\n"]
    runs = play(program, invoked(args=odd), invoked(), invoked(args=["-1"]), {}, invoked())
    assert program.is_rewindable
    assert [(run.pieces, run.status) for run in runs] == [
        (["[][two; words][é♠\n]"], 4),
        ([""], 0),
        (["[-1]"], -1),
        ([""], 0),
        ([""], 0),
    ]


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ('void main() { printf("seven"); }', 0),
        ("void main() { exit(3); }", 3),
        ("int main() { _Exit(4); }", 4),
    ],
)
@pytest.mark.slow
def test_other_ways_to_end(build_c, play, source, status):
    program = build_c(source, "stdlib")
    assert [run.status for run in play(program, invoked(), {})] == [status, 0]


READERS = """int main(int argc, char** argv) {
    int n, total = 0; char text[99]; string line; char way = *argv[1];
    cout << feof(stdin) << cin.eof();
    while (way == 's' && scanf("%d", &n) != EOF) total += n;
    while (way == 'g' && (n = getchar()) != EOF) total += n > '0' ? n - '0' : 0;
    while (way == 'f' && fgets(text, 99, stdin)) total += atoi(text);
    while (way == 'c' && cin >> n) total += n;
    while (way == 'l' && getline(cin, line)) total += stoi(line);
    while (way == 'r' && read(0, text, 99) > 0) total += *text - '0';
    cout << total;
    cout << " ended " << feof(stdin);
}"""


@pytest.mark.slow
def test_input_ends_for_every_way_of_reading(each_compiler, build, play):
    plans = [invoked("3", "4", args=[way]) for way in "sgfclr"]
    for source in (READERS, READERS.replace("read(0, text, 99)", "0")):
        program = build(source, "cstdio unistd.h")
        *runs, plain = play(program, *plans[: 6 - program.is_rewindable], invoked(args=["s"]))
        assert {(*run.pieces, run.ending) for run in runs} == {("00", "", "", "7 ended 1", None)}
        assert plain.pieces == ["00", "0 ended 1"]


LOOPS = """int main(int argc, char** argv) {
    int n = 1; char way = *argv[1];
    while (way == 'a' && n) { printf("Number? "); scanf("%d", &n); }      // a
    while (way == 'b' && getchar() != '.');                               // b
    while (way == 'c' && n) { cout << "Number? "; cin >> n; }             // c
    while (way == 'd' && n) cin >> n;                                     // d
    while (way == 'f' && cin >> n);
    while (way == 'f') cout << "stuck";                                   // f
    while (way == 'g' && n) { cout << string(300, '-'); scanf("%d", &n); }  // g
    for (int i = 0; way == 'h' && i < 5000; i++) getchar();
}"""


def test_a_loop_that_misses_the_end_of_input_is_named(on_linux, build, play, monkeypatch):
    monkeypatch.setattr(limits, "RUN_SECONDS", 0.1)
    program = build(LOOPS, "cstdio")
    *runs, well = play(program, *(invoked("5", args=[way]) for way in "abcdgfh"))
    findings = [run.ending.finding for run in runs]
    assert [each.mistake for each in findings] == ["misses-end-of-input"] * 5 + ["endless-loop"]
    assert "".join(each.lines[0].text[-1] for each in findings) == "abcdgf"
    assert (runs[0].ending.kind, len(runs[0].pieces)) == ("asked", limits.PAUSES + 3)
    assert well.ending is None
    (letter,) = play(build("int main() { int n; while (!(cin >> n)) cout << 1; }"), invoked("x"))
    assert letter.ending.finding.mistake == "input-failed"


def test_errors_are_output_but_the_librarys_last_words_are_not(build, play):
    source = """int main(int argc, char** argv) {
        cout << 1; cerr << 2; clog << 3; fprintf(stderr, "4"); write(2, "5", 1); wcerr << 6;
        errno = ENOENT; perror("7"); cerr << 8;
        assert(argc != 2);
        if (argc == 3) throw runtime_error("oops");
    }"""
    program = build(source, "cassert cstdio unistd.h")
    plain, *runs = play(program, {}, *(invoked(args=["x"] * count) for count in range(3)))
    assert plain.pieces == ["1"]
    assert [run.pieces for run in runs] == [["1234567: No such file or directory\n8"]] * 3
    assert "`argc != 2` was false" in runs[1].ending.finding.message
    assert "runtime_error" in runs[2].ending.finding.message


FILES = r"""
void show(char *path) {
    char text[99] = "none";
    FILE *file = fopen(path, "r");
    if (file) fgets(text, 99, file);
    printf("%s ", text);
}
int main(int argc, char **argv) {
    show("given.txt"), show("in/marks.txt"), show("out.txt");
    if (argc == 2) {
        fputs("caf\xc3\xa9 \xff\"\n", fopen("out.txt", "w"));
        fputs("+", fopen("in/marks.txt", "a"));
        fputs("same", fopen("same.txt", "w"));
        fopen("empty", "w"), remove("given.txt"), remove("old.txt");
        symlink("out.txt", "link"), symlink("in", "folder"), mkfifo("pipe", 0600);
        exit(2);
    }
    for (int n = 39; argc == 3 && n >= 10; n--) {
        char name[9];
        sprintf(name, "%d", n);
        FILE *file = fopen(name, "w");
        for (int i = 0; i < 140000; i++) putc(1, file);
    }
}"""


def test_files_are_put_in_place_and_read_back(build_c, play):
    program = build_c(FILES, "stdlib unistd sys/stat", given={"given.txt": b"course"})
    files = {"in/marks.txt": "90", "same.txt": "same", "old.txt": ""}
    writing, over, plain, many = play(
        program,
        invoked(args=["w"], files=files),
        invoked(files={"given.txt": "case"}),
        {},
        invoked(args=["w", "w"]),
    )
    assert (writing.pieces, writing.status) == (["course 90 none "], 2)
    assert writing.files == {
        **{"out.txt": 'café \ufffd"\n', "in/marks.txt": "90+", "empty": ""},
        **{"given.txt": None, "old.txt": None},
    }
    assert (over.pieces, over.files) == (["case none none "], {})
    assert (plain.pieces, plain.files) == (["course none none "], {})
    cut = "\1" * limits.OUTPUT_BYTES
    assert many.files == {str(10 + n): cut for n in range(limits.WRITTEN_FILES)}
    with pytest.raises(GraderError, match="inside its folder"):
        play(program, invoked(files={"../x": ""}))


@pytest.mark.slow
def test_the_standard_streams_may_be_reopened(build, play):
    source = """int main() {
        int a, b;
        freopen("in", "r", stdin), freopen("out", "w", stdout);
        scanf("%d", &a), cin >> b;
        printf("%d", a), cout << b;
    }"""
    (run,) = play(build(source, "cstdio"), invoked(files={"in": "3 4"}))
    assert (run.pieces, run.ending, run.files) == ([""], None, {"out": "34"})


def test_long_cases_are_sent_in_several_requests(build_c, play):
    source = """int main(int argc, char **argv) {
        static char line[70000];
        int lines = 0, length = 0;
        while (fgets(line, sizeof line, stdin)) lines++, length += strlen(line);
        printf("%d %d %d", argc, lines, length);
    }"""
    plans = [invoked("x" * (2**16 - n)) for n in range(40)]
    *runs, many = play(build_c(source, "string"), *plans, invoked(*[""] * 30000, args=[""] * 30000))
    assert [run.pieces[-1] for run in runs] == [f"1 1 {2**16 + 1 - n}" for n in range(40)]
    assert many.pieces[-1] == "30001 30000 30000"


def test_a_trace_has_the_invocation_too(on_linux, build_c):
    source = """int main(int argc, char **argv) {
        if (getchar() == EOF)
            fprintf(stderr, "%s%c", argv[1], getc(fopen("f", "r")));
    }"""
    plan = Plan.of(1)._replace(**invoked(args=["a"], files={"f": "b"}))
    (execution,) = build_c(source).trace_runs([plan])
    assert [(each.line, each.printed) for each in execution.line_events[-2:]] == [
        (3, "\n"),
        (4, "ab"),
    ]
