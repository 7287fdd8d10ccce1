#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export DEBIAN_FRONTEND=noninteractive

# Ubuntu 22.04 has Python 3.10, and its python3.11 is only a release candidate.
is_new='import sys, ensurepip; v = sys.version_info; sys.exit(v < (3, 11) or v.releaselevel != "final")'

new_python() {
    for python in python3 python3.13 python3.12 python3.11; do
        if "$python" -c "$is_new" 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    return 1
}

if ! command -v g++ >/dev/null || ! new_python >/dev/null; then
    apt-get update
    apt-get install -y g++ python3-venv
fi
if ! new_python >/dev/null; then
    apt-get install -y software-properties-common &&
        add-apt-repository -y ppa:deadsnakes/ppa &&
        apt-get install -y python3.12 python3.12-venv || true
fi
python=$(new_python) || { echo "Choose a base image with Python 3.11 or newer." >&2; exit 1; }

"$python" -m venv "$here/venv"
"$here/venv/bin/python" -m pip install --quiet -r "$here/requirements.txt"
"$here/venv/bin/python" -m compileall -q "$here/packages" || true
