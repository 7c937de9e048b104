#!/bin/sh
# Writes the Python wheel for this platform to wheelhouse/, or to the folder given.
set -eu
cd "$(dirname "$0")/.."
tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
python3 -m venv "$tools"
"$tools/bin/pip" wheel --disable-pip-version-check --no-deps --wheel-dir "${1:-wheelhouse}" .
