"""How often an encoding is told rightly, and at what cost: `python -m benchmarks.decoding`."""

import ast
import random
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

from benchmarks.measuring import LABS, by_turns, judge, measure, median
from benchmarks.rival import ROOT
from labs.text import decode

ROUNDS = 15
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le")
LINES = ("# {}\n", 'word = "{}"\n', 'word = f"{}{{1}}"\n', 'word = "{}\\n"\n')
PROGRAM = "program"


def model(step: str) -> str:
    return (ROOT / f"solutions/{step}/{step}.py").read_text(encoding="utf-8")


def roster(names: list[str]) -> str:
    rows = (f"s{number},{name},s{number}@example.edu\n" for number, name in enumerate(names))
    return "student_id,name,email\n" + "".join(rows)


def samples(language: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each one's kind and text."""
    chance = random.Random(1)
    pairs = product(language["first_names"].split(), language["last_names"].split())
    names = [name for pair in pairs if not (name := " ".join(pair)).isascii()]
    for _ in range(10):
        yield "30 names", roster(chance.sample(names, 30))
        yield "1 name in 30", roster([chance.choice(names), *["Sample Student"] * 29])
    sentence = language["sentence"]
    letters = [each for each in sentence if not each.isascii()]
    programs = "import random\nprint(random.randint(1, 6))\n", model("step3")
    for program, line, words in product(programs, LINES, (sentence, *letters)):
        yield PROGRAM, line.format(words) + program


def is_python(text: str) -> bool:
    try:
        ast.parse(text)
    except SyntaxError:
        return False
    return True


def count_right() -> dict[str, bool]:
    samples_file = Path(__file__).with_name("sample_languages.toml")
    tried, right, broken = Counter[tuple[str, str]](), Counter[tuple[str, str]](), Counter[str]()
    for language in tomllib.loads(samples_file.read_text(encoding="utf-8")).values():
        for (kind, text), encoding in product(samples(language), (*UNICODE, language["encoding"])):
            read = decode(text.encode(encoding))
            tried[encoding, kind] += 1
            right[encoding, kind] += read == text
            broken[encoding] += kind == PROGRAM and read != text and not is_python(read)
    encodings, kinds = (list(dict.fromkeys(each)) for each in zip(*tried, strict=True))
    print(f"{'read rightly':12}", *(f"{each:>14}" for each in (*kinds, "syntax errors")))
    for encoding in encodings:
        shares = (f"{right[encoding, kind]}/{tried[encoding, kind]}" for kind in kinds)
        print(f"{encoding:12}", *(f"{each:>14}" for each in (*shares, broken[encoding])))
    return {
        "Unicode is always read rightly": all(
            encoding not in UNICODE for encoding, _ in tried - right
        ),
        "no wrong guess makes a syntax error": not broken.total(),
    }


def time_checks() -> None:
    with tempfile.TemporaryDirectory() as name:
        jobs = {}
        for encoding, comment in (("ascii", "Jose"), ("utf-8", "José"), ("cp1252", "José")):
            file = Path(name, encoding, "step4.py")
            file.parent.mkdir()
            file.write_text(f"# {comment}\n{model('step4')}", encoding=encoding)
            jobs[encoding] = partial(measure, [LABS, "step4"], file.parent)
        costs = by_turns(jobs, ROUNDS)
    print(f"{'labs step4':12} {'clock':>8} {'processor':>10} {'memory':>7}")
    for job, turns in costs.items():
        seconds, used, megabytes = median(turns)
        print(f"{job:12} {seconds * 1000:5.0f} ms {used * 1000:7.0f} ms {megabytes:4.0f} MB")


def main() -> int:
    time_checks()
    return judge(count_right())


if __name__ == "__main__":
    sys.exit(main())
