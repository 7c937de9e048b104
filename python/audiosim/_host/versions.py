"""Which release of an SDK is installed, and which the conformance suite passes on."""

from __future__ import annotations

import functools
import importlib.metadata
import json
import re
from pathlib import Path


@functools.cache
def version_of(package: str) -> str:
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:
        return "unknown"


def tested_versions(package: str) -> list[str]:
    """Oldest first."""
    table: dict[str, list[str]] = json.loads((Path(__file__).parents[1] / "versions.json").read_bytes())
    return table[package]


def is_older(package: str, than: str) -> bool:
    """A copy with no metadata counts as new."""
    installed, other = ([*map(int, re.findall(r"\d+", each)[:3])] for each in (version_of(package), than))
    return bool(installed) and installed < other
