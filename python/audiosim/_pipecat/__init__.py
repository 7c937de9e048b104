"""Pipecat on the line."""

# Refuses an SDK that it cannot drive, before any other file leans on it.
from . import internals  # noqa: F401
