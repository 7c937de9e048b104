"""The `audiosim` command of the wheel."""

from __future__ import annotations

import os
import sys

from . import node


def main() -> None:
    command = [*node.command_for("bin/audiosim.js"), *sys.argv[1:]]
    os.execvpe(command[0], command, node.environment())
