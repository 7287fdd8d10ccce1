"""What the student checked is what is graded, whatever their files are called."""

import json
import os
import random
import re
import zipfile

import pytest

from labs.browser.archives import unpack
from labs.checking.languages import CPP, PYTHON
from labs.checking.sources import Sources
from labs.course.course import STOCK, Assignment, Course
from labs.course.course_file import read_course
from labs.workspace.folder import Folder
from labs.workspace.packing import pack
from labs.workspace.programs import begun_steps, sources_of
from labs.workspace.submission import MANIFEST_NAME, write_submission
from tests.autograder.support import take_in, write, zipped
from tests.own_course import write_course

WORK, OTHER = "print('work')\n", "print('other')\n"
STEPS = ("step3", "step4", "step6")


def course_of(**files):
    return Course(assignments={step: Assignment(file=file) for step, file in files.items()})


THREE_STEPS = course_of(step3="", step4="", step6="")
RENAMED = course_of(step3="dice", step4="craps", step6="part1")
COURSES = [STOCK, THREE_STEPS, RENAMED, course_of(step4=""), course_of(step4="craps")]


def texts(files):
    return {name: data.decode() for name, data in files.items()}


def checked(lab, course):
    """What `labs stepN` runs, for each step that is begun, and all that it says of the folder."""
    programs, said = {}, []
    for step in course.assigned():
        folder = Folder(lab, course)
        if (work := folder.work(step)) and work.started:
            programs[step] = texts(sources_of(work).files)
        said += folder.warnings
    return programs, " ".join(said)


def submitted(lab, course, drop):
    folder = Folder(lab, course)
    files, roles = pack(folder, begun_steps(folder))
    return write_submission("sample", files, drop, course, roles).path, " ".join(folder.warnings)


def graded(path, course):
    taken = take_in(path, course=course).get("sample")
    programs = taken.record.programs if taken else {}
    begun = [step for step in course.assigned() if step in programs]
    return {step: taken.files[step] for step in begun if not programs[step].is_starter}


def shape(programs):
    """Each step's own text, whatever it is called, and its helpers by name."""
    listed = {step: list(files.items()) for step, files in programs.items()}
    return {
        step: (own, {name: text for name, text in helpers if text != own})
        for step, ((_, own), *helpers) in listed.items()
    }


def inside(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_roles(path, roles):
    files = inside(path)
    fields = {**json.loads(files[MANIFEST_NAME]), "roles": roles}
    path.write_bytes(zipped(files | {MANIFEST_NAME: json.dumps(fields)}))
    return path


def everywhere(tmp_path, files, course=THREE_STEPS):
    """The programs that every way of handing in agrees on."""
    lab = write(tmp_path / "plain/sample", files)
    at_home = shape(checked(lab, course)[0])
    handed_in, _ = submitted(lab, course, tmp_path / "drop")
    write(tmp_path, {"drop/classmate/step3.py": OTHER, "plain/classmate/step3.py": OTHER})
    assert shape(graded(handed_in.parent, course)) == at_home
    assert shape(graded(with_roles(handed_in, None).parent, course)) == at_home
    assert shape(graded(lab.parent, course)) == at_home
    if not any("/" in name for name in files):
        uploads = {f"Lab_sample_attempt_2030-03-04-12-00-00_{n}": files[n] for n in files}
        assert shape(graded(write(tmp_path / "blackboard", uploads), course)) == at_home
    return {step: [own, *sorted(helpers)] for step, (own, helpers) in at_home.items()}


@pytest.mark.parametrize(
    "helper",
    [
        *("step4_dice", "step3_helpers", "part3", "p3", "step4_2", "step3_copy", "Step4_dice"),
        *("prelab_utils", "test_x", "lab_step6"),
    ],
)
def test_what_a_step_imports_is_its_helper_whatever_it_is_called(tmp_path, helper):
    main, starter = f"import os, {helper} as h\n", STOCK.step("step3").starter(PYTHON)
    files = {"step4.py": main, f"{helper}.py": WORK, "step3.py": starter}
    assert everywhere(tmp_path, files) == {"step4": [main, f"{helper}.py"]}
    for handed_in in ("drop", "plain"):
        assert take_in(tmp_path / handed_in)["sample"].record.prelabs == []


@pytest.mark.parametrize(
    ("files", "programs"),
    [
        (
            {"step4.py": "from step3 import *", "step3.py": WORK},
            {"step3": [WORK], "step4": ["from step3 import *", "step3.py"]},
        ),
        (
            {"step4.py": "import Step_03", "Step_03.py": WORK},
            {"step3": [WORK], "step4": ["import Step_03", "Step_03.py"]},
        ),
        (
            {"lee_step4.py": "import lee_step3", "lee_step3.py": WORK},
            {"step3": [WORK], "step4": ["import lee_step3", "lee_step3.py"]},
        ),
        (
            {"step4.py": "import step3", "step3_final.py": WORK},
            {"step3": [WORK], "step4": ["import step3", "step3.py"]},
        ),
        (
            {"step4_main.py": "import step4_dice", "step4_dice.py": WORK},
            {"step4": ["import step4_dice", "step4_dice.py"]},
        ),
        (
            {"step4.py": "x = 1  # import step3_final", "step3_final.py": WORK},
            {"step3": [WORK], "step4": ["x = 1  # import step3_final"]},
        ),
        (
            {"step4.py": "from game import step3", "game/step3.py": WORK, "step3.py": OTHER},
            {"step3": [OTHER], "step4": ["from game import step3", "game/step3.py"]},
        ),
        (
            {"step4.py": "import a1, a2", "a1/part3.py": WORK, "a2/part3.py": OTHER},
            {"step4": ["import a1, a2", "a1/part3.py", "a2/part3.py"]},
        ),
        (
            {"step4.cpp": '#include "p3.h"', "p3.h": '#include "odds.inc"', "p3.cpp": "int x;"}
            | {"odds.inc": "1, 2"},
            {"step4": ['#include "p3.h"', "odds.inc", "p3.cpp", "p3.h"]},
        ),
    ],
)
def test_steps_and_helpers_are_told_apart_by_what_uses_what(tmp_path, files, programs):
    assert everywhere(tmp_path, files) == programs


def test_the_only_program_of_a_one_step_course_may_have_a_helper_named_for_the_step(tmp_path):
    files = {"main.py": "import step4_dice", "step4_dice.py": WORK}
    programs = everywhere(tmp_path, files, course_of(step4=""))
    assert programs == {"step4": ["import step4_dice", "step4_dice.py"]}


@pytest.mark.parametrize(
    ("text", "used"),
    [
        ("import a, b.c as d; from e.f import g", "abe"),
        ("try: import a\nexcept ImportError: from\tb import (c,\n d)", "ab"),
        ("import a, \\\n  b  # import c", "ab"),
        ("print('#'); import a\nimportant = b", "a"),
        ("importlib.import_module('a')\n__import__('b')", "ab"),
    ],
)
def test_only_what_is_imported_is_used(text, used):
    files = {f"{name}.py": b"" for name in "abcdefg"} | {"main.py": text.encode()}
    assert list(Sources("main.py", files).files)[1:] == [f"{name}.py" for name in used]


# What is left out


def test_a_helper_named_for_a_step_with_no_work_puts_that_zero_in_doubt(tmp_path):
    lab = write(tmp_path / "in/sample", {"step4.py": "import part3", "part3.py": WORK})
    handed_in, said = submitted(lab, THREE_STEPS, tmp_path / "drop")
    assert "part3.py counts as a helper" in said and "copy as step3.py" in said
    for path in (handed_in, lab.parent):
        assert take_in(path)["sample"].record.unplaced.programs == ["part3.py"]


def test_a_step_that_may_be_only_another_programs_helper_is_in_doubt(tmp_path):
    write(tmp_path / "sample", {"craps.py": "import step4_dice", "step4_dice.py": WORK})
    doubt = take_in(tmp_path / "sample")["sample"].record.programs["step4"].doubt
    assert "helper of craps.py" in doubt


def test_every_program_that_is_left_out_is_named_and_only_the_students_own_is_packed(tmp_path):
    cells = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": WORK}]})
    packed = {"craps.py": OTHER, "Craps.java": "class A {}", "step4.txt": WORK, "try.ipynb": cells}
    only_named = {"huge.py": WORK * 30_000, "src/step4.py": "print(4)", "cut.ipynb": "{"}
    no_doubt = {"step3_old.py": "print(3)", "test_dice.py": "print(5)"}
    others = {
        "env/pyvenv.cfg": "",
        "env/bin/run.py": "print(6)",
        "step4.zip": zipped({"a.py": "1"}),
    }
    others |= {"friend/.labs.json": "{}", "friend/step4.py": "print(7)", "cstdlib.py": "print(8)"}
    lab = write(tmp_path / "lab", {"step3.py": WORK} | packed | only_named | no_doubt | others)

    handed_in, said = submitted(lab, THREE_STEPS, tmp_path / "drop")

    assert all(name in said for name in (*packed, *only_named, *no_doubt))
    assert not any(name in said for name in others)
    assert set(inside(handed_in)) == {MANIFEST_NAME, "step3.py", *packed}
    record = take_in(handed_in, course=THREE_STEPS)["sample"].record
    absent = [f"{name} (not in the zip)" for name in only_named]
    assert (set(record.unplaced.programs), record.refusal) == ({*packed, *absent}, "")


def test_nothing_more_is_packed_when_every_step_has_work(tmp_path):
    lab = write(tmp_path / "lab", {"step3.py": WORK, "step4.py": WORK, "diary.py": OTHER})
    handed_in, said = submitted(lab, course_of(step3="", step4=""), tmp_path / "drop")
    assert "diary.py" in said and b"diary" not in inside(handed_in)[MANIFEST_NAME]


# The roles in a zip


@pytest.fixture
def handed_in(tmp_path):
    files = {"step4.py": "import dice", "dice.py": WORK, "cards.py": OTHER}
    return submitted(write(tmp_path / "lab", files), THREE_STEPS, tmp_path / "drop")[0]


def test_roles_hold_where_the_course_gives_a_step_the_helpers_name(handed_in):
    expected = {"step4": ("import dice", {"dice.py": WORK})}
    assert shape(graded(handed_in, RENAMED)) == expected
    assert shape(graded(handed_in, course_of(step3="", step4="dice"))) == expected


def test_an_unplaced_file_is_graded_under_a_course_that_names_it(handed_in):
    assert graded(handed_in, course_of(step4="", step6="cards"))["step6"] == {"cards.py": OTHER}


def test_a_file_that_the_instructor_renames_or_adds_goes_by_its_name(handed_in, tmp_path):
    files = inside(handed_in)
    files |= {"step6.py": files.pop("cards.py"), "Step3.py": WORK}
    taken = take_in(write(tmp_path / "sample", files))["sample"]
    assert taken.programs == {"step3": WORK, "step4": "import dice", "step6": OTHER}
    assert not taken.record.unplaced.programs


@pytest.mark.parametrize(
    "roles",
    [
        ["step4.py"],
        {"step4.py": 4, "dice.py": None},
        {"step4.py": "program:step99", "dice.py": "juggler"},
        {"../step4.py": "program:step3", "gone.py": "program:step6", "\x1b[2J": "unplaced"},
    ],
)
def test_roles_that_cannot_be_used_leave_it_to_the_names(handed_in, roles):
    taken = take_in(with_roles(handed_in, roles))["sample"]
    assert taken.files == {"step4": {"step4.py": "import dice", "dice.py": WORK}}
    assert taken.record.unplaced.programs == ["cards.py"]


# Given files


def test_given_files_are_nobodys_work_until_a_prelab_form_is_filled_in(tmp_path):
    given = {"step6_demo.py": WORK, "data/run.py": OTHER, "prelab.txt": "Plan:", "odds.pdf": "%PDF"}
    given |= {"more.zip": zipped({"step6.py": WORK})}
    course_file = write_course(tmp_path / "course")
    write(tmp_path / "course/steps/twice/given", given)
    course = read_course(course_file)
    lab = write(tmp_path / "in/sample", given | {"part4.py": "1", "step6_demo.py": "print('mine')"})
    for plan, prelabs in (("Plan:", []), ("Plan: roll", ["prelab.txt"])):
        write(lab, {"prelab.txt": plan})
        handed_in, said = submitted(lab, course, tmp_path / "drop")
        assert (set(inside(handed_in)), said) == ({MANIFEST_NAME, "part4.py", *prelabs}, "")
        record = take_in(lab.parent, course=course)["sample"].record
        assert (list(record.programs), any(record.unplaced)) == (["step4"], False)
        assert [each.name for each in record.prelabs] == prelabs


def test_work_in_a_notebook_that_was_given_is_graded(tmp_path):
    def notebook(source):
        return json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": source}]})

    course_file = write_course(tmp_path / "course")
    write(tmp_path / "course/steps/twice/given", {"lab.ipynb": notebook("# write it here")})
    files = {"lab.ipynb": notebook(f"%%writefile twice.py\n{WORK}")}
    lab = write(tmp_path / "sample", files)
    assert graded(lab, read_course(course_file)) == {"twice": {"twice.py": WORK}}


# Any names at all

STEMS = [
    *("step{}", "step{}", "Step{}", "step_{}", "step0{}", "part{}", "p{}", "step{} (1)"),
    *("step{}_2", "step{}_dice", "step{}_final", "lee_step{}", "test_step{}", "step{}-1"),
    *("dice", "dice (1)", "craps", "Craps", "main", "part1", "prelab_utils", "tools/step{}"),
]


def random_folder(chance, course):
    language = chance.choice([PYTHON, PYTHON, CPP])
    stems = [chance.choice(STEMS).format(chance.choice(STEPS)[-1]) for _ in range(6)]
    stems = list({stem.lower(): stem for stem in stems}.values())
    usable = [stem for stem in [*stems, *map(course.stem, STEPS)] if re.fullmatch(r"[\w/]+", stem)]
    files = {}
    if chance.random() < 0.5:
        steps = map(course.step, set(STEPS) & set(course.assigned()))
        files = {step.file_name(language): step.starter(language) for step in steps}
    for number, stem in enumerate(stems):
        used = chance.sample(usable, chance.choice([0, 0, 1, 2]))
        if language is PYTHON:
            lines = [f"import {name.replace('/', '.')}" for name in used]
        else:
            lines = [f'#include "{name}.h"' for name in used]
            files |= {f"{name}.h": f"int of_{number}();" for name in used}
        files[stem + language.suffix] = "\n".join([*lines, f"print({number})  # mine\n"])
    return language, files


def loaded_in_the_site(path, course, page, starters):
    """What its Check button runs once the zip is loaded, and what it says of the loading."""
    loaded = unpack([(path.name, path.read_bytes())], course)
    write(page, starters | loaded.texts)
    names = {step: course.stem(step) + PYTHON.suffix for step in course.assigned()}
    begun = {step: name for step, name in names.items() if "# mine" in loaded.texts.get(name, "")}
    programs = {step: texts(Sources.of(page / name).files) for step, name in begun.items()}
    return shape(programs), " ".join(loaded.notes)


@pytest.mark.parametrize(
    "first", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 9))]
)
def test_the_terminal_the_site_and_the_grader_agree_on_any_names(tmp_path, first):
    for seed in range(100 * first, 100 * first + 100):
        chance, home = random.Random(seed), tmp_path / str(seed)
        course = chance.choice(COURSES)
        language, files = random_folder(chance, course)
        lab = write(home / "in/sample", files)
        for name in sorted(files):
            os.utime(lab / name, (time := 10**9 + 60 * chance.randrange(10**4), time))
        programs, warned = checked(lab, course)
        at_home, why = shape(programs), (seed, course.assignments, files)
        if not at_home:
            continue

        path, said = submitted(lab, course, home / "drop")
        if "Two files could be" in said:
            continue
        assert shape(graded(path, course)) == at_home, why
        elsewhere = shape(graded(path, chance.choice([THREE_STEPS, RENAMED])))
        assert all(elsewhere[step] == at_home[step] for step in at_home if step in STEPS), why
        own = {name: text for name, text in files.items() if "# mine" in text}
        kept = set(texts(inside(path)).values())
        assert all(name in said for name, text in own.items() if text not in kept), why
        if language is PYTHON:
            starters = {name: text for name, text in files.items() if name not in own}
            in_site, noted = loaded_in_the_site(path, course, home / "page", starters)
            assert in_site == at_home or "cannot become" in noted, why

        # A folder has no manifest, and of two versions the grader takes the later.
        if "only this folder is looked in" in said:
            continue
        in_folder = shape(graded(lab.parent, course))
        for step, program in at_home.items():
            if in_folder[step] != program:
                ours, theirs = (
                    {("", own), *rest.items()} for own, rest in (program, in_folder[step])
                )
                others = [text for _, text in theirs - ours]
                differing = [name for name, text in files.items() if text in others]
                assert any(name in warned + said for name in differing), why


@pytest.mark.parametrize("on_disk", ["d\xe9s", "de\u0301s"])
@pytest.mark.parametrize("imported", ["d\xe9s", "de\u0301s"])
def test_an_accent_is_the_same_however_it_is_stored(tmp_path, on_disk, imported):
    files = {"step4.py": f"import {imported}", f"{on_disk}.py": WORK}
    assert everywhere(tmp_path, files) == {"step4": [f"import {imported}", "d\xe9s.py"]}
    assert take_in(tmp_path / "drop")["sample"].record.notes == []
    loaded = unpack([(name, text.encode()) for name, text in files.items()], THREE_STEPS)
    assert set(loaded.texts) == {"step4.py", "d\xe9s.py"}
