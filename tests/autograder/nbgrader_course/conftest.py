import subprocess
import sys
from pathlib import Path

import pytest

from tests.jupyter import _shared_kernel, jupyter_env, kernel

__all__ = ["_shared_kernel", "jupyter_env", "kernel"]


@pytest.fixture(scope="session")
def server(jupyter_env):
    command = [sys.executable, Path(__file__).with_name("nbgrader_server.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=jupyter_env, encoding="utf-8", **pipes) as process:
        yield process
