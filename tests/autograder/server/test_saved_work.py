"""Versions, and two machines."""

import random
import time
from contextlib import closing

import pytest

from autograder.server import saved_work
from autograder.server.saved_work import SavedWork
from autograder.server.store import Store
from labs.errors import InputError

KEY = "step:step6"
LONG = "print('a line of a program')\n" * 20


@pytest.fixture
def work(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.change("PRAGMA synchronous = OFF")
        yield SavedWork(store, "s-01")


def texts(work):
    return [each.text for each in work.history(KEY)]


def test_a_minute_of_typing_is_one_version(work, monkeypatch):
    base = 0
    for seconds in range(0, 150, 10):
        monkeypatch.setattr(time, "time_ns", lambda at=seconds: (1000 + at) * 10**9)
        base = work.save(KEY, LONG + "x" * seconds, "laptop", base)
    assert texts(work) == [LONG + "x" * 50, LONG + "x" * 110, LONG + "x" * 140]


@pytest.mark.parametrize("after", ["", None, LONG[:200], "something else"])
def test_a_large_deletion_leaves_a_version(work, after):
    work.save(KEY, after, "laptop", work.save(KEY, LONG, "laptop", 0))
    assert texts(work) == [LONG, after]
    assert not work.summary()[1]


def test_a_save_whose_answer_was_lost_does_not_undo_later_work(work):
    first = work.save(KEY, LONG, "laptop", 0)
    unheard = work.save(KEY, LONG + "1", "laptop", first)
    work.save(KEY, LONG + "12", "lab", unheard)
    assert work.save(KEY, LONG + "1", "laptop", first) == unheard
    assert (work.texts()[KEY], work.summary()[1]) == (LONG + "12", [])


@pytest.mark.parametrize("seed", range(20))
def test_no_machine_ever_replaces_unseen_work_without_keeping_it(work, seed):
    chance, bases = random.Random(seed), dict.fromkeys("abc", 0)
    for turn in range(40):
        machine, old = chance.choice("abc"), work.current(KEY)
        if old and chance.random() < 0.4:
            bases[machine] = old.number
            continue
        was_unseen = old and old.machine != machine and old.number != bases[machine]
        work.note_clash_seen(KEY)
        number = work.save(KEY, f"{LONG}{turn}", machine, bases[machine])
        bases[machine] = number if chance.random() < 0.8 else bases[machine]
        assert work.summary()[1] == [KEY] * bool(was_unseen)
        assert not old or old.machine == machine or old.text in texts(work)
        assert work.texts()[KEY] == f"{LONG}{turn}"


def test_history_is_bounded_and_keeps_the_latest(work, monkeypatch):
    monkeypatch.setattr(saved_work, "MOST_HISTORY", 50_000)
    for turn in range(200):
        work.save(KEY, str(turn) * 300, "laptop", 0)
    assert 10 < len(texts(work)) < 50
    assert texts(work)[-2:] == ["198" * 300, "199" * 300]


@pytest.mark.parametrize(
    ("key", "text", "words"),
    [
        ("helper:../x.py", "", "that name"),
        ("other:x", "", "that name"),
        (KEY, "x" * 300_000, "over 256 KB"),
        ("attached:a.png", "0" * 64, "has not reached"),
    ],
    ids=range(4),
)
def test_what_cannot_be_kept_is_refused(work, key, text, words):
    with pytest.raises(InputError, match=words):
        work.save(key, text, "laptop", 0)


def test_work_follows_the_student_and_one_refusal_holds_back_nothing_else(shared):
    laptop, lab = shared.student(), shared.student(machine="lab")
    answer = laptop.sync({KEY: "é\0\n", "helper:../x.py": "", "helper:dice.py": "d"})
    assert [*answer["refused"]] == ["helper:../x.py"]
    lab.sync()
    assert lab.texts == {KEY: "é\0\n", "helper:dice.py": "d"}
    lab.sync({KEY: "from the lab"})
    assert laptop.sync({KEY: "from home"})["clashes"] == [KEY]
    assert laptop.versions() == ["from home", "from the lab", "é\0\n"]


def test_a_page_that_is_ahead_of_a_restored_server_is_asked_for_its_work(shared):
    page = shared.student("s-02")
    page.sync({KEY: "old"})
    page.known = {KEY: page.known[KEY] + 1, "helper:new.py": 5}
    answer = page.sync()
    assert (sorted(answer["lost"]), answer["newer"]) == (["helper:new.py", KEY], {})


def test_a_store_from_a_newer_release_is_refused(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.change("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer version"):
        Store(tmp_path)
