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
    if is_plain and words[0].startswith("step"):
        _start_child(*words)
    from labs.course.course import STOCK

    if is_plain and words[0] in STOCK.step_names():
        sys.exit(_check(*words))

    from labs.cli.main import main as labs

    labs(prog_name="labs")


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
