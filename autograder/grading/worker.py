"""A worker process: a job on each line of its input, a report on each line of its output."""

import json
import signal
import sys
from contextlib import suppress

from autograder.grading.jobs import Job, run_job


def serve() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it clears up as it goes
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(KeyboardInterrupt, BrokenPipeError):
        for line in sys.stdin.buffer:
            if line.endswith(b"\n"):
                replies.write(json.dumps(run_job(Job.from_line(line)).to_json()).encode() + b"\n")
                replies.flush()


if __name__ == "__main__":
    serve()
