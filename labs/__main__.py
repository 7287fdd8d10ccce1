"""Where `labs` and `python -m labs` begin."""

import os
import sys

from labs.cli.startup import prepare_process


def main() -> None:
    prepare_process()
    # `labs stepN [FILE]` is run after every edit and has no options to parse, so it skips loading
    # click, which would be a fifth of its time.
    words = sys.argv[1:]
    is_plain = len(words) in (1, 2) and not words[-1].startswith("-")
    is_own = is_plain and _is_own_step(words[0])
    if is_own or (is_plain and words[0].startswith("step")):
        _start_child(*words)
    from labs.course.course import STOCK

    if is_own or (is_plain and words[0] in STOCK.step_names()):
        sys.exit(_check(*words))

    from labs.cli.main import main as labs

    labs(prog_name="labs")


def _is_own_step(word: str) -> bool:
    """Of the course in this folder. A command of the same name comes first."""
    exists = os.path.exists
    steps = ".labs-course/steps" if exists(".labs-course") else exists("course.toml") and "steps"
    command = f"{__file__.removesuffix('__main__.py')}cli/commands/{word}.py"
    is_a_name = word.isidentifier() and word.islower() and word not in ("check", "test", "help")
    return is_a_name and bool(steps) and exists(f"{steps}/{word}/checks.py") and not exists(command)


def _start_child(step: str, file: str = "") -> None:
    """Before any other import, because the check would otherwise wait for the child to boot."""
    from labs.checking.running.python.children import start_early
    from labs.errors import GraderError

    try:
        if any(name.endswith(".py") for name in ([file] if file else os.listdir())):  # noqa: PTH208
            start_early()
    except (GraderError, OSError):
        pass  # the check tries again, and says what is wrong


def _check(step: str, file: str | None = None) -> int:
    from pathlib import Path

    from labs.cli.exits import EXIT_NOT_YET, explain_to_print

    try:
        from labs.cli.check_step import check_step
        from labs.cli.following import name_course

        name_course()
        return check_step(step, None if file is None else Path(file))
    except KeyboardInterrupt:
        print("\nStopped before the check had finished.", file=sys.stderr)
        return EXIT_NOT_YET
    except BrokenPipeError:  # a reader such as `head` has left: end quietly, as click does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_NOT_YET
    except Exception as error:
        message, code = explain_to_print(error)
        print(f"Error: {message}", file=sys.stderr)
        return code


if __name__ == "__main__":
    main()
