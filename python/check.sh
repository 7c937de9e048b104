#!/usr/bin/env bash
# Checks the Python files' format, lint and types: check.sh BIN, the bin folder of an environment
# that has test/python/requirements.txt installed.
set -euo pipefail
bin=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

files=(python bench examples/frontdesk examples/pipecat self-check)
"$bin/ruff" format --check --config python/ruff.toml "${files[@]}"
"$bin/ruff" check --config python/ruff.toml "${files[@]}"
"$bin/mypy" --config-file python/mypy.ini python/audiosim python/build_hook.py bench/*.py examples/frontdesk
# On its own, since both examples have an agent_sim.py.
"$bin/mypy" --config-file python/mypy.ini examples/pipecat
