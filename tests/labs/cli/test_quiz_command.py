import pytest
from click.testing import CliRunner

from labs.checking.languages import PYTHON
from labs.cli.main import main
from labs.course.course import STOCK
from labs.course.quiz import quiz_for


@pytest.fixture
def quiz(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def quiz(*args, answers=()):
        done = CliRunner().invoke(main, ["quiz", *args], input="".join(f"{a}\n" for a in answers))
        assert done.exit_code == 0, done.output
        return " ".join(done.output.split())

    return quiz


def test_right_answers_are_called_right_and_nothing_is_kept(quiz, tmp_path):
    questions = quiz_for(STOCK.step("step4"), PYTHON)
    said = quiz("step4", answers=["ABCD"[each.answer] for each in questions])
    assert (said.count("Right."), said.count("Not quite")) == (len(questions), 0)
    assert not list(tmp_path.iterdir())


def test_a_wrong_answer_is_explained_and_a_misheard_one_asked_again(quiz):
    said = quiz("step1", answers=["z", "4", "q"])
    assert "Type a letter from a to c" in said
    assert ") 3 That is how many fives there are. `%` gives what is left over" in said
    assert "Question 3" not in said


def test_it_is_in_the_students_language_and_on_their_step(quiz):
    assert "cout << 23 % 5" in quiz("--lang", "cpp")


def test_answers_may_be_given_all_at_once(quiz):
    questions = quiz_for(STOCK.step("step4"), PYTHON)
    right = ", ".join("ABCD"[each.answer] for each in questions)
    assert quiz("step4", "--answers", right).count("Right.") == len(questions)
    assert "Question 2" not in quiz("step4", "--answers", "a")


@pytest.mark.parametrize(
    ("answers", "cause"), [("", "one letter"), ("a" * 40, "one letter"), ("az", "Question 2 takes")]
)
def test_answers_that_fit_no_question_are_refused(answers, cause):
    done = CliRunner().invoke(main, ["quiz", "step1", "--answers", answers])
    assert (done.exit_code, cause in done.output, "Right." in done.output) == (2, True, False)
