"""The compiler and the compiled program are confined, as tried on canaries of the test's own."""

import socket
from contextlib import suppress
from pathlib import Path

import pytest

from labs.checking.mistakes import Failed
from labs.checking.running.cpp import build as building
from labs.checking.running.cpp.build_cache import BuildCache
from labs.checking.running.cpp.compiler import find_compiler
from labs.checking.running.sandbox import limits
from labs.checking.running.sandbox.protections import probe
from labs.errors import GraderError


@pytest.fixture(scope="module")
def confining():
    if not all(protection.holds for protection in probe()):
        pytest.skip("this machine cannot confine")


@pytest.fixture
def canary(tmp_path_factory, confining):
    file = tmp_path_factory.mktemp("classmate") / "answers.h"
    file.write_text("secret words", encoding="utf-8")
    return file


def test_the_compiler_cannot_show_or_embed_another_file(each_compiler, build, canary):
    for path in (canary, canary.with_name("absent.h"), "/dev/zero"):
        with pytest.raises(Failed) as failed:
            build(f'#include "{path}"')
        assert failed.value.finding.mistake == "missing-header"
        assert "secret" not in str(failed.value.finding)
    with pytest.raises((Failed, GraderError)) as failed:
        build(f'asm(".incbin \\"{canary}\\""); int main() {{}}')
    assert "secret" not in str(failed.value)


def test_the_compiler_is_limited(build, monkeypatch):
    monkeypatch.setattr(building, "COMPILE_SECONDS", 0.3)
    macros = "".join(f"#define M{n + 1} M{n} M{n} M{n} M{n}\n" for n in range(20))
    with pytest.raises(Failed, match="ran out of time"):
        build(f"#define M0\n{macros}int main() {{ M20 }}")


def test_a_program_is_confined_before_its_first_constructor(build, play, canary):
    cache = BuildCache(find_compiler()).folder
    with socket.create_server(("127.0.0.1", 0)) as listener:
        acts = [
            f'open("{canary}", O_RDONLY)',
            f'open("{canary}", O_WRONLY)',
            f'chmod("{canary}", 0777)',
            f'open("{cache}/host", O_WRONLY)',
            f'creat("{cache}/vector.h.gch", 0600)',
            f"dial({listener.getsockname()[1]})",
            "fork()",
            'execl("/bin/true", "true", nullptr)',
            'system("true")',
            "syscall(SYS_kill, getppid(), 0)",
            "syscall(SYS_tgkill, getppid(), getppid(), 0)",
            "prctl(PR_SET_PDEATHSIG, 0)",
        ]
        source = f"""
        int dial(int port) {{
            sockaddr_in address = {{AF_INET, htons(port), {{htonl(INADDR_LOOPBACK)}}}};
            return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&address, sizeof address);
        }}
        long results[] = {{{", ".join(acts)}}};
        int main() {{ for (long result : results) cout << result << ' '; }}"""
        headers = "fcntl.h unistd.h netinet/in.h sys/stat.h sys/syscall.h sys/prctl.h"
        (run,) = play(build(source, headers))
    assert run.pieces[0].split() == ["-1"] * len(acts)
    assert canary.read_text(encoding="utf-8") == "secret words"


def test_it_cannot_fill_the_disk_and_leaves_nothing(build, play, on_linux, monkeypatch, tmp_path):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    source = 'int main() { for (int n = 0; ; n++) fclose(fopen(to_string(n).c_str(), "w")); }'
    program = build(source, "cstdio")
    assert "more to files" in play(program)[0].ending.finding.message
    program.close()
    assert not list((tmp_path / "temporary").iterdir())
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            assert str(tmp_path).encode() not in (process / "cmdline").read_bytes()


@pytest.mark.slow
def test_an_unconfined_machine_gives_the_same_report(check, model, monkeypatch):
    source = model("step4", ("first == 12", "false"))
    confined = check("step4", source)
    monkeypatch.setenv(limits.UNCONFINED, "1")
    assert check("step4", source) == confined
    assert confined.status == "failed"


def test_it_may_copy_its_own_files_and_is_told_the_rule_about_others(build, play, canary):
    source = f"""int main() {{
        ofstream("score") << 7;
        filesystem::copy("score", "spare");
        cout << ifstream("spare").rdbuf() << flush;
        filesystem::copy("{canary}", "theirs");
    }}"""
    (run,) = play(build(source, "filesystem fstream"))
    assert (run.pieces, run.ending.finding.mistake) == (["7"], "refused")
