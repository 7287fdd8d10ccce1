#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export DEBIAN_FRONTEND=noninteractive

new_python() {
    for python in python3 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    return 1
}

if ! command -v g++ >/dev/null || ! new_python >/dev/null; then
    apt-get update
    apt-get install -y g++ python3-venv
    # Ubuntu 22.04's own Python is 3.10.
    new_python >/dev/null || apt-get install -y python3.11 python3.11-venv
fi
python=$(new_python) || { echo "Choose a base image with Python 3.11 or newer." >&2; exit 1; }

"$python" -m venv "$here/venv"
"$here/venv/bin/python" -m pip install --quiet -r "$here/requirements.txt"
"$here/venv/bin/python" -m compileall -q "$here/packages" || true
