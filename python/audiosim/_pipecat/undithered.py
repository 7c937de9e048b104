"""A realtime service's audio is resampled both ways. At 16 bits soxr adds noise that never repeats."""

from __future__ import annotations

from typing import Any

import numpy
import soxr  # type: ignore[import-untyped]

from .._host.call import Call


def keep_resampling_exact(call: Call) -> None:
    if soxr.ResampleStream is not _Undithered:
        call.patch(soxr, "ResampleStream", _Undithered)


class _Undithered(soxr.ResampleStream):  # type: ignore[misc]
    def __init__(self, *args: Any, dtype: Any = "float32", **options: Any) -> None:
        self._is_whole = numpy.dtype(dtype) == numpy.int16
        super().__init__(*args, dtype="float32" if self._is_whole else dtype, **options)

    def resample_chunk(self, x: Any, last: bool = False) -> Any:
        if not self._is_whole:
            return super().resample_chunk(x, last)
        resampled = super().resample_chunk(x.astype(numpy.float32), last)
        return resampled.round().clip(-32768, 32767).astype(numpy.int16)
