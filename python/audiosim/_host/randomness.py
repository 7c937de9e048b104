"""Seeds `random`, NumPy and `uuid4`. Sources of key material, such as `os.urandom`, stay real."""

from __future__ import annotations

import random
import sys
import uuid

_uuids = random.Random()


def patch_uuids() -> None:
    uuid.uuid4 = lambda: uuid.UUID(int=_uuids.getrandbits(128), version=4)


def seed(number: int | None) -> None:
    """None draws from the system, as on the wall clock."""
    random.seed(number)
    _uuids.seed(None if number is None else f"uuid {number}")
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(number)
