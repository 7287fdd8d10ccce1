"""The class server: 300 students save every 2 s, and all hand in within a minute.

Each save's time is from when it was due to when its answer came, so a stalled server cannot hide.
A marker has the board open throughout. The students run on the same machine as the server.
"""

import asyncio
import csv
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import psutil

from benchmarks.measuring import AUTOGRADER, judge

_SOLUTIONS = Path(__file__).parents[1] / "solutions" / "step4"
_PROGRAMS = ("step4.py", "step4.py", "step4.py", "wrong/casino-rules.py")
_EVERY, _WARM_UP, _MINUTE = 2, 6, 60
_KEY = "step:step4"


class Outcome(NamedTuple):
    saves: list[float]
    hand_ins: list[float]
    megabytes: float
    lost: int
    graded_after: float


class Page:
    """One connection that stays open, as a browser's does."""

    def __init__(self, link: str) -> None:
        self._link = urlsplit(link)
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, fields: object = None) -> bytes:
        link = self._link
        self._streams = self._streams or await asyncio.open_connection(link.hostname, link.port)
        reader, writer = self._streams
        body, method = (b"", "GET") if fields is None else (json.dumps(fields).encode(), "POST")
        head = f"{method} {link.path}{path} HTTP/1.1\r\nHost: {link.netloc}\r\n"
        head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(head.encode() + body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        answer = await reader.readexactly(int(head.split("content-length:")[1].split()[0]))
        if head.split()[1] != "200":
            sys.exit(f"{path} got {head.split()[1]}: {answer.decode()}")
        return answer


async def _student(number: int, link: str, start: float, outcome: Outcome) -> bool:
    """Whether the server has just what it last acknowledged."""
    chance, page, known = random.Random(number), Page(link), dict[str, int]()
    text = (_SOLUTIONS / _PROGRAMS[number % len(_PROGRAMS)]).read_text() + f"# {number} "
    due, hands_in = start + chance.uniform(0, _EVERY), start + _WARM_UP + chance.uniform(0, _MINUTE)

    async def hand_in() -> None:
        await asyncio.sleep(hands_in - time.monotonic())
        await Page(link).ask("api/hand-in", {})
        outcome.hand_ins.append(time.monotonic() - hands_in)

    handing_in = asyncio.create_task(hand_in())
    while due < start + _WARM_UP + _MINUTE:
        await asyncio.sleep(due - time.monotonic())
        text += "typed "
        fields = {"machine": "m", "step": "step4", "isActive": True, "known": known}
        known |= json.loads(await page.ask("api/sync", fields | {"changes": {_KEY: text}}))["saved"]
        if due > start + _WARM_UP:
            outcome.saves.append(time.monotonic() - due)
        due += _EVERY
    await handing_in
    await asyncio.sleep(_EVERY)  # until the others have been timed
    files: dict[str, Any] = json.loads(await page.ask("api/work"))["files"]
    return files == {"step4.py": text} and len(json.loads(await page.ask("api/receipts"))) == 1


async def _class(links: list[str], desk: str, outcome: Outcome) -> int:
    async def watch() -> None:
        page = Page(desk.removesuffix("board"))
        while await page.ask("board"):
            await asyncio.sleep(3)

    marker, start = asyncio.create_task(watch()), time.monotonic() + 1
    whole = await asyncio.gather(*(_student(*each, start, outcome) for each in enumerate(links)))
    marker.cancel()
    return whole.count(False)


def _watch_memory(process: int) -> None:
    """In a process of its own, to keep out of the students' way. Shared pages count once."""
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(process)
        while server.status() != psutil.STATUS_ZOMBIE:
            total = 0
            for each in (server, *server.children(recursive=True)):
                with suppress(psutil.Error):
                    total += each.memory_full_info().pss
            print(total / 2**20, flush=True)
            time.sleep(0.5)


def _column(file: Path, name: str) -> list[str]:
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return [row[name] for row in csv.DictReader(stream)]


def lab_hour(count: int) -> Outcome:
    outcome = Outcome([], [], 0, 0, 0)
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        (home / "course.toml").write_text("[steps.step4]\n")
        (home / "roster.csv").write_text("id\n" + "".join(f"sample-{n}\n" for n in range(count)))
        command: list[Any] = [AUTOGRADER, "serve", "--roster", "roster.csv", "--port", "0"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=home, stdout=pipe, stderr=pipe, text=True) as server:
            try:
                desk = next(line.split()[-1] for line in server.stdout or () if "/board" in line)
                meter = [sys.executable, "-m", __spec__.name, "--memory", str(server.pid)]
                sizes = subprocess.Popen(meter, stdout=pipe, text=True)
                lost = asyncio.run(
                    _class(_column(home / "results/links.csv", "link"), desk, outcome)
                )
                ended = time.monotonic() - _EVERY
                while not all(totals := _column(home / "results/grades.csv", "total")):
                    if time.monotonic() - ended > 600:
                        break
                    time.sleep(0.5)
                graded_after = time.monotonic() - ended
            finally:
                server.terminate()
        megabytes = max(map(float, sizes.communicate()[0].split()))
    right = ["8" if "wrong" in _PROGRAMS[n % len(_PROGRAMS)] else "10" for n in range(count)]
    lost += sum(total != wanted for total, wanted in zip(totals, right, strict=True))
    return outcome._replace(megabytes=megabytes, lost=lost, graded_after=graded_after)


def _slowest(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def main(count: int) -> int:
    few, many = lab_hour(3), lab_hour(count)
    for size, each in ((3, few), (count, many)):
        print(
            f"{size:4} students: a save's 95th percentile {_slowest(each.saves) * 1000:.1f} ms, "
            f"a hand-in's {_slowest(each.hand_ins) * 1000:.0f} ms; {each.megabytes:.0f} MB; "
            f"{each.lost} lost; all graded {each.graded_after:.0f} s after the minute"
        )
    ratio = _slowest(many.saves) / _slowest(few.saves)
    return judge(
        {
            "nothing is lost": not (few.lost or many.lost),
            f"a save takes at most 5 times as long as with 3 students: {ratio:.1f}": ratio <= 5,
            "memory stays under 500 MB": many.megabytes < 500,
        }
    )


if __name__ == "__main__":
    if "--memory" in sys.argv:
        _watch_memory(int(sys.argv[-1]))
    else:
        sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 300))
